"""The visitors' background work."""

from visitors import suspects  # noqa: F401
