"""Sellsword: a Discord bot that runs mercenary companies."""
