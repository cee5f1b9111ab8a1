from museum.models.aliases import ArtistAlias, StyleAlias
from museum.models.imports import Import, ImportedChange, Source
from museum.models.jobs import Job
from museum.models.museum import Museum, MuseumKey
from museum.models.names import Artist, Style
from museum.models.paintings import Painting
from museum.models.pictures import DeletedPicture, Picture, Pyramid
from museum.models.receipts import Receipt
from museum.models.reports import Report

__all__ = [
    "Artist",
    "ArtistAlias",
    "DeletedPicture",
    "Import",
    "ImportedChange",
    "Job",
    "Museum",
    "MuseumKey",
    "Painting",
    "Picture",
    "Pyramid",
    "Receipt",
    "Report",
    "Source",
    "Style",
    "StyleAlias",
]
