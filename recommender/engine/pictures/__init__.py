"""What can be measured in a picture: colour, texture, embeddings and likely style."""
