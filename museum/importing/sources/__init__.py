"""Stage 1: reading files, IIIF addresses and museums' APIs into records."""
