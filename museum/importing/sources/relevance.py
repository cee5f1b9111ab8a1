"""Whether a table that lies among other files is about paintings."""

from pathlib import PurePosixPath

from museum.importing.parsing.columns import Sheet
from museum.importing.parsing.export_keys import KEY_COLUMN
from museum.importing.parsing.headings import WEAK_RANK, ranked_field
from museum.importing.sources.files import image_key, is_image_name, name_key
from museum.text import fold

_OF_PAINTINGS = {"artist", "image", "medium", "dimensions", "style", "inventory_number"}
# In a list of people, "Title" holds Mr and Ms.
_OF_PEOPLE = {
    *("email", "mail", "courriel", "correo", "phone", "telephone", "tel", "telefon", "telefoon", "telefono", "mobile"),
    *("postcode", "zip", "plz", "salutation", "anrede"),
}


def surely_named(headings: list[str]) -> set[str]:
    """The fields that these headings name beyond doubt."""
    return {found[0] for heading in headings if (found := ranked_field(heading)) and found[1] < WEAK_RANK}


def is_about_paintings(sheet: Sheet, images: list[str]) -> bool:
    # Photo libraries write a file beside each image, with the image's name as its title.
    titles = [cell for at, heading in enumerate(sheet.header) if heading == "title" for cell in sheet.values(at)]
    fields = surely_named(sheet.header)
    if titles and all(map(is_image_name, titles)):
        return False
    if fields & _OF_PAINTINGS or KEY_COLUMN in sheet.header:
        return True
    if any(_OF_PEOPLE.intersection(fold(heading).split()) for heading in sheet.header):
        return False
    names = {name_key(part) for path in map(PurePosixPath, images) for part in (path.name, path.stem, path.parent.name)}
    cells = (cell for column in range(sheet.width) for cell in sheet.values(column))
    return "title" in fields or any(image_key(cell) in names for cell in cells)
