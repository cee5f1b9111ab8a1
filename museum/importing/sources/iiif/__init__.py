"""IIIF Presentation manifests and collections, versions 2 and 3."""

from museum.importing.sources.iiif.collections import Unread, is_iiif, read_address, read_document
