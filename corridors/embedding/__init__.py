"""Showing the training, a corridor or an exhibition in a frame on a site that the curator lists."""
