"""Paintings and images that come over the network."""

from museum.importing.sources.http.downloads import download
from museum.importing.sources.http.errors import RemoteError
from museum.importing.sources.http.guard import trusting

__all__ = ["RemoteError", "download", "trusting"]
