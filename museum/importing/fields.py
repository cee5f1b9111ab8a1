"""The fields that an import reads: the catalogue fields of `museum.models.fields`, and a few of its own."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from museum.models.fields import CATALOGUE_FIELDS

# Values by the name of their field.
Values = dict[str, Any]

# Everything that a record can say of a painting. An artist's dates are stored with the artist.
RECORD_FIELDS = [field.name for field in CATALOGUE_FIELDS]
RECORD_FIELDS.insert(RECORD_FIELDS.index("artist") + 1, "artist_dates")
NUMBER_FIELDS = [field.name for field in CATALOGUE_FIELDS if field.is_number]
# Each of these holds a list of names.
LIST_FIELDS = [field.name for field in CATALOGUE_FIELDS if field.several]
FLAG_FIELDS = [field.name for field in CATALOGUE_FIELDS if field.is_flag]
TEXT_FIELDS = [name for name in RECORD_FIELDS if name not in NUMBER_FIELDS + LIST_FIELDS + FLAG_FIELDS]
# Each of these names a row of another table, which paintings share.
NAME_FIELDS = [field.name for field in CATALOGUE_FIELDS if field.model_field.many_to_one]
WORDS_ONLY = {field.name for field in CATALOGUE_FIELDS if field.words_only}
DERIVED = {field.name: field.derives for field in CATALOGUE_FIELDS if field.derives}
LONGEST = {field.name: field.longest or field.model_field.max_length for field in CATALOGUE_FIELDS}
LONGEST["artist_dates"] = LONGEST["artist"]
# A painting's own limit. Only an export has this column.
PUBLIC_SIZE = "largest_public_size"
# What a record says of one maker, in the order of an export's columns.
MAKER_PARTS = ("name", "dates", "qualifier", "role", "sort_name", "biography", "link")
# These are stored with the artist, for all of their paintings.
SHARED_MAKER_PARTS = ("dates", "sort_name", "biography", "link")

_LABELS = {field.name: field.label for field in CATALOGUE_FIELDS} | {
    "ref": _("Identifier"),
    "image": _("Image"),
    "status": _("Public or not"),
    "artist_dates": _("Artist's dates"),
    # Their columns may be in any unit.
    "height_cm": _("Height"),
    "width_cm": _("Width"),
}
_FIRST = ("title", "artist", "date", "ref", "image", "status")
_LAST = ("artist_dates", *NUMBER_FIELDS)
# The fields that a curator can give a column, in the order in which they are asked for.
COLUMN_LABELS = {
    name: _LABELS[name] for name in (*_FIRST, *(name for name in RECORD_FIELDS if name not in _FIRST + _LAST), *_LAST)
}
