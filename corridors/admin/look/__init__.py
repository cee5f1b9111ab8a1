"""The screen on which a curator chooses the museum's look."""
