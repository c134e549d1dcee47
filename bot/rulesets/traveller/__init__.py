"""Traveller: the recruiting rules of Mercenary, second edition. One module a chapter."""
