"""The rule tables, one folder a ruleset, and the scenes of the demo."""
