"""The admin's first page: how the museum is doing."""
