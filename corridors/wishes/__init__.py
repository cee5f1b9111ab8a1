"""A wish is what a visitor types that they love. It is parted into things, and each is searched for once."""
