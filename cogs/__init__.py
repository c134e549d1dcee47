"""Slash commands, one file a family. A cog names an action; it holds no rule and no SQL."""
