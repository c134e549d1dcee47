"""The action runner, and all that turns reports into Discord messages."""
