"""Migration 0001 names this path, and a released migration is never edited."""

from museum.models.museum import new_revision

__all__ = ["new_revision"]
