"""Wounds, their treatment, and what time does to them."""
