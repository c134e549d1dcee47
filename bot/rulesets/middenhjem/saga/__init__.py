"""The saga: a war of two Jarls over the crown, which listens to the facts of the world below it."""
