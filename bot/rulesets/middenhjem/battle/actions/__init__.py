"""The commands and buttons of a battle: permission, then an operation, then its card."""
