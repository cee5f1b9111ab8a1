"""Stage 3: what a table's headings and cells mean."""
