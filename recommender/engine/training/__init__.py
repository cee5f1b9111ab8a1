"""Choosing the paintings that a newcomer is asked to rate."""
