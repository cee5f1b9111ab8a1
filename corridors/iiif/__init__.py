"""The museum as IIIF manifests and collections."""
