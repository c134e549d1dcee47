"""What a Middenhjem campaign remembers, where more than one folder reads it."""
