"""Stage 3: fetching images, merging the rows into the collection, and undoing that."""
