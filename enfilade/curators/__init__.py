"""The people who run the museum: their roles, and the one-time links that let them in."""
