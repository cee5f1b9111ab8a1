"""Files of ratings: reading them, and moving them into and out of the museum."""
