"""Middenhjem: house rules for GURPS. One module a chapter."""
