"""Migration 0001 names this path, and a released migration is never edited."""

from museum.models.museum import new_revision as new_revision
