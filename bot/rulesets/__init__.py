"""The games. Each folder here is one, and none imports another."""
