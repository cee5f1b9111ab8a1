"""The sentence beside a painting: `choosing.py` says what is true of it and not yet said, and `wording.py` says it."""
