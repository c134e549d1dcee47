"""Finding a mercenary: the Alehouse, the potions that help, and distinguishing characteristics."""
