"""The guided training, and the portrait of a visitor's taste that ends it."""
