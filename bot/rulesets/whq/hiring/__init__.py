"""Finding a mercenary: the Alehouse, the potions that help, and what sets a new one apart."""
