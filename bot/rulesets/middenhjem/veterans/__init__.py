"""What service makes of a merc: battles, training, bynames, scars and an obituary. Each listens to the facts."""
