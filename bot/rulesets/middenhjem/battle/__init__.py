"""Reconnaissance and mass battle, played a round at a time."""
