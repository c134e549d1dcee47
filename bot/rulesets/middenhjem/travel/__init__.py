"""The map, and marching on it."""
