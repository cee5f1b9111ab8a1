"""The `sample` collection: seeded, generated studies and simulated visitors, made with no network."""
