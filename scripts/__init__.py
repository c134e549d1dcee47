"""Tools that keep the manual current."""
