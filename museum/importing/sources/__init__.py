"""Stage 1: opening files, IIIF addresses and museums' APIs, and getting their images."""
