"""Users' files to typed values, and back."""
