"""Suggesting subjects, for a curator to accept."""
