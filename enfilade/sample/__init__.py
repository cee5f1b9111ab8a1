"""The `sample` collection: seeded, generated studies and simulated visitors, made with no network.

`studies` lists the studies and paints each in one of the `series`; `source` gives them to the importer; `lifecycle`
says when they and their visitors come and go. Other code tells them from real paintings with
`Painting.objects.sample()` and `.real()`.

Stored museums hold these pictures, so a change must leave them byte for byte the same or raise `source.EDITION`.
"""
