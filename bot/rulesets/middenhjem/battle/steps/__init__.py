"""The operations that move a battle on. They check no permission, and return what happened as data."""
