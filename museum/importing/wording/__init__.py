"""Reading what catalogues write: dates, dimensions, names and column headings."""

from museum.importing.wording.artists import read_artist
from museum.importing.wording.dates import read_years
from museum.importing.wording.dimensions import read_dimensions
from museum.importing.wording.headings import field_named

__all__ = ["field_named", "read_artist", "read_dimensions", "read_years"]
