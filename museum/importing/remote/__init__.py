"""Paintings and images that come over the network."""

from museum.importing.remote.errors import RemoteError
from museum.importing.remote.guard import trusting
from museum.importing.remote.transfer import download

__all__ = ["RemoteError", "download", "trusting"]
