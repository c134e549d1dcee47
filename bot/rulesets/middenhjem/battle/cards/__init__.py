"""The words of a battle. Nothing here changes it, or names an action."""
