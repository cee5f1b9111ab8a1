"""Stage 4: finding the paintings that the rows are about."""
