"""A ruleset as the manual of 0.1.0 had one written, in `bot/rules/camp/`."""
