"""Real time: when ticks fall due, and how people say times and zones."""
