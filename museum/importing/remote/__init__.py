"""Paintings and images that come over the network."""

from museum.importing.remote.downloads import download
from museum.importing.remote.errors import RemoteError
from museum.importing.remote.guard import trusting

__all__ = ["RemoteError", "download", "trusting"]
