from museum.models.aliases import ArtistAlias
from museum.models.house import Museum
from museum.models.imports import Import, ImportedChange, Source
from museum.models.jobs import Job
from museum.models.names import Artist, Style
from museum.models.paintings import Painting
from museum.models.pictures import Picture, Pyramid
from museum.models.reports import Report

__all__ = [
    "Artist",
    "ArtistAlias",
    "Import",
    "ImportedChange",
    "Job",
    "Museum",
    "Painting",
    "Picture",
    "Pyramid",
    "Report",
    "Source",
    "Style",
]
