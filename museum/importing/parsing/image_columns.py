"""The columns of a table that name each painting's images, and those that caption them."""

from collections.abc import Collection
from typing import NamedTuple

from museum.importing.parsing.columns import Columns, Sheet
from museum.importing.parsing.contents import holds_images
from museum.importing.parsing.headings import field_named, kind_beside, words_of
from museum.importing.parsing.recognition import is_thumbnail
from museum.importing.parsing.words import WORDS


class ImageColumn(NamedTuple):
    place: int
    # The column of its captions, or else the view that its heading names: "Verso".
    captions: int | None = None
    view: str | None = None


def image_columns(sheet: Sheet, columns: Columns, used: Collection[int]) -> list[ImageColumn]:
    """The image's own column, then those such as "Image 2", "Verso" and "Additional images"."""
    if "image" not in columns:
        return []
    own, spare = sheet.heading(columns["image"]), sheet.spare(used)
    captions = {_number(heading): at for at, heading in reversed(spare) if kind_beside(heading) == "captions"}
    found = [ImageColumn(columns["image"], captions.get(1))]
    for at, heading in spare:
        words = words_of(heading)
        view = next((word for word in heading.replace("_", " ").split() if _is_view(word)), "").strip("()")
        is_numbered = _number(heading) > 1 and field_named(" ".join(w for w in words if not w.isdigit())) == "image"
        is_further = view or heading == own or kind_beside(heading) == "further_images"
        if not is_thumbnail(heading) and (is_numbered or (is_further and holds_images(sheet, at))):
            caption = captions.get(_number(heading)) if is_numbered else None
            found.append(ImageColumn(at, caption, view.capitalize() or None))
    return found


def _is_view(word: str) -> bool:
    return not WORDS["views"].isdisjoint(words_of(word))


def _number(heading: str) -> int:
    return next((int(word) for word in words_of(heading) if word.isascii() and word.isdigit()), 1)
