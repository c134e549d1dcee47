"""A battle as a game that can be solved. NumPy is imported inside the functions, so that start-up does without it."""
