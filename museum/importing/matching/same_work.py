"""Whether a row and a stored painting are the same work."""

import re
from difflib import SequenceMatcher
from enum import Enum, auto

from museum.importing.languages import key_of
from museum.importing.matching.readings import READ_IN_FULL, is_joint_text, is_same_text, names_all
from museum.importing.matching.rows import ImportRow
from museum.importing.matching.stored import StoredPainting, noted_images
from museum.importing.matching.translations import WRITTEN_IN
from museum.text import fold

# From here up, one spelling is taken for a correction of the other.
RESEMBLANCE = 0.85
_UNTITLED = {"", "untitled", "no title", "sans titre", "ohne titel", "zonder titel", "sin titulo", "senza titolo"}
_ACCESSION_NUMBER = re.compile(r"\d\D+\d|\d{4}\D|\w{12}")


class Verdict(Enum):
    SAME = auto()
    CLOSE = auto()  # As after a small correction.
    UNSURE = auto()
    RETITLED = auto()  # Another title, and little else to go by.
    OTHER = auto()


def agrees(row: ImportRow, stored: StoredPainting, name: str) -> bool | None:
    """Whether the two have the same text in a field. None if either has none."""
    if row.values.get(name) and row.values[name] == stored.imported.get(name):
        return True
    text, spellings = row.folded(name), stored.spellings(name)
    if not (text and spellings):
        return None
    if text in spellings or (name == "artist" and _shares_makers(row, stored, spellings)):
        return True
    if row.translations and (verdict := _agrees_in_translation(row, stored, name, spellings)) is not False:
        return verdict
    old, new = stored.imported.get(name, ""), row.values[name]
    # A year was once left within its timestamp.
    return READ_IN_FULL not in stored.imported and (is_same_text(old, new) or old.startswith(f"{new}-01-01"))


def _agrees_in_translation(row: ImportRow, stored: StoredPainting, name: str, spellings: set[str]) -> bool | None:
    assert row.translations
    said, texts = stored.imported.get("translations", {}), row.translations.spellings(name)
    if any(fold(text) in spellings or text == said.get(key_of(name, code)) for code, text in texts.items()):
        return True
    # A sheet of nothing but identifiers and translations has no text to compare.
    code = row.translations.written_in.get(name)
    is_foreign = code not in (None, row.translations.catalogue, stored.imported.get(WRITTEN_IN, {}).get(name))
    return None if is_foreign and not (row.makers or row.images or row.record.derived_ref) else False


def _shares_makers(row: ImportRow, stored: StoredPainting, spellings: set[str]) -> bool:
    makers = row.makers or []
    if any(fold(maker["name"]) in spellings for maker in makers):
        return True
    return is_joint_text(stored.imported) and names_all(stored.imported.get("artist", ""), makers)


def same_picture(row: ImportRow, stored: StoredPainting) -> bool | None:
    """None if there is no telling."""
    if row.image_identity and any(row.image_identity == note.get("identity") for note in noted_images(stored.imported)):
        return True
    if stored.original_called(row.record.image_name):
        return True
    if stored.digest and row.image_digest:
        return row.image_digest in stored.known_digests
    # The table and its images may come separately, in either order.
    if (row.record.image_only or stored.imported.get("loose")) and stored.image_key:
        return row.image_key == stored.image_key or None
    return None


def compare(row: ImportRow, stored: StoredPainting) -> Verdict:
    if row.record.image_only:
        return _compare_image(row, stored)
    if agrees(row, stored, "title") is False:
        return _compare_retitled(row, stored)
    titled = row.folded("title") not in _UNTITLED
    artist, date = agrees(row, stored, "artist"), agrees(row, stored, "date")
    # The text usually settles it, which saves reading the image.
    if (titled and artist and date is not False) or (picture := same_picture(row, stored)):
        return Verdict.SAME
    if titled and picture is None:
        return _compare_reattributed(row, stored, date) if artist is False else Verdict.SAME
    differences = [artist, picture, date].count(False)
    if not differences:
        return Verdict.SAME
    return Verdict.UNSURE if differences == 1 or (titled and artist) else Verdict.OTHER


def _compare_image(row: ImportRow, stored: StoredPainting) -> Verdict:
    picture = same_picture(row, stored)
    if picture is None and not stored.digest:
        # "7.jpg" may be anybody's seventh picture.
        return Verdict.UNSURE if len(row.ref) < 5 else Verdict.SAME
    return Verdict.SAME if picture else Verdict.OTHER


def _compare_reattributed(row: ImportRow, stored: StoredPainting, same_date: bool | None) -> Verdict:
    """The same title by another artist. Many artists have a "Self-Portrait", so the title alone proves nothing."""
    if same_date or _resembles(row, stored, "artist"):
        return Verdict.CLOSE
    return Verdict.OTHER if same_date is False and not _same_accession_number(row, stored) else Verdict.UNSURE


def _compare_retitled(row: ImportRow, stored: StoredPainting) -> Verdict:
    picture, artist, date = same_picture(row, stored), agrees(row, stored, "artist"), agrees(row, stored, "date")
    if picture:
        return Verdict.UNSURE if artist is False else Verdict.SAME
    numbered = _same_accession_number(row, stored)
    if picture is False or artist is False:
        return Verdict.UNSURE if numbered and (artist or date) else Verdict.OTHER
    if _resembles(row, stored, "title"):
        return Verdict.UNSURE if date is False and not numbered else Verdict.CLOSE
    return Verdict.UNSURE if numbered or (artist and date) else Verdict.RETITLED


def _resembles(row: ImportRow, stored: StoredPainting, name: str) -> bool:
    text = row.folded(name)[:200]
    return any(
        text in other or other in text or SequenceMatcher(None, text, other[:200]).ratio() > RESEMBLANCE
        for other in stored.spellings(name)
    )


def _same_accession_number(row: ImportRow, stored: StoredPainting) -> bool:
    """Any list has a row 3, so a ref counts only if it is as distinctive as 1962.14."""
    return not row.record.derived_ref and row.ref == stored.ref and bool(_ACCESSION_NUMBER.search(row.ref))
