"""The home folder, the database and the media: creating them, and noticing when they are in trouble."""
