"""A campaign's own changes to the tables."""
