"""Finding paintings by what their pictures show."""
