"""One SQLite file a guild. All SQL lives here."""
