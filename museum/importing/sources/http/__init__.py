"""Fetching images and JSON from other people's servers.

`downloads` chooses among an image's addresses, and `transfer` fetches one, over a connection that `guard` allows.
"""

from museum.importing.sources.http.downloads import download
from museum.importing.sources.http.failures import RemoteError
from museum.importing.sources.http.guard import trusting
