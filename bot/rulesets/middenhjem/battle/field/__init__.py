"""The rules of the field: who stands in it, what they know, and what a contest comes to. Nothing here is an action."""
