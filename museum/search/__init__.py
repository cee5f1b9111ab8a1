"""Finding paintings by the words on their labels, for visitors, the API and curators alike."""
