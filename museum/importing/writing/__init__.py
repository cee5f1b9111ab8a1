"""Stage 5: merging the rows into the collection, and taking that back."""
