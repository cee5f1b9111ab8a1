"""Stage 2: finding the paintings that the records are about."""
