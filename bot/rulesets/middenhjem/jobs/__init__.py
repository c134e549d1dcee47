"""Work: finding it, doing it and being paid for it."""
