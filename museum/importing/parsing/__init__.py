"""Reading what catalogues write: dates, dimensions, names and column headings."""

from museum.importing.parsing.artists import read_artist
from museum.importing.parsing.dates import read_years
from museum.importing.parsing.dimensions import read_dimensions
from museum.importing.parsing.headings import field_named

__all__ = ["field_named", "read_artist", "read_dimensions", "read_years"]
