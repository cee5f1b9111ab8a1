"""The peer for page speed: a plain Django list page, added to the site so that it runs on the same server."""
