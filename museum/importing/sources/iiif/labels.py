"""Telling a work's name from that of a page or a view."""

import re

from museum.text import fold

_FILE_NAME = re.compile(r"\.(jpe?g|png|tiff?|jp2)$", re.IGNORECASE)
# Wherever these stand in a folded label, the image is not the work as it hangs.
_SECONDARY = re.compile(
    r"\b(verso|reverse|revers|ruckseite|achterzijde|keerzijde|reverso|details?|detalle|dettaglio|particolare"
    r"|ausschnitt|close ?up|signature|framed|with frame|x ?rays?|(x ?)?radiogra\w+|rontgen\w*|infra ?red|infraro\w+"
    r"|reflectogra\w+|irr|ultra ?violet|uv|(raking|transmitted|specular) light|streiflicht|photomicrograph"
    r"|(before|during) (treatment|cleaning|conservation|restoration)|(installation|alternate|alternative) view)\b"
)
# Not "Nude Seen from the Back".
_BACK = re.compile(r"[,:(\[–—-]\s*(back|rear)( view)?\W*$", re.IGNORECASE)
# Words that may be part of a title, but make none by themselves.
_VIEW_WORDS = """
    recto front back rear obverse side view overall overview full whole main primary unframed frame cropped
    left right central centre center top bottom upper lower corner edge panel wing open closed normal visible light
    after treatment cleaning conservation restoration vue face ansicht gesamtansicht vorderseite voorzijde anverso
"""
_PAGE_WORDS = """
    p pp pg f ff r v fol page folio leaf sheet plate pl fig part section seq sequence image img canvas scan photo no
    cover inside spine binding flyleaf endpaper title blank seite blatt tafel bild pagina planche of the and
"""
_VIEWS = frozenset(_VIEW_WORDS.split())
_NO_NAMES = _VIEWS.union(_PAGE_WORDS.split())
_NUMBER = re.compile(r".*\d.*|x{0,3}(ix|iv|v?i{0,3})")
_PAGE_NUMBER = re.compile(r"\b(seq|sequence|p|page|f|fol|folio|image|img|canvas|scan|view|seite|bild|pagina) ?\d+")


def is_file_name(label: str) -> bool:
    return bool(_FILE_NAME.search(label))


def is_secondary(label: str) -> bool:
    """A back, a detail or a technical photograph."""
    return bool(_SECONDARY.search(fold(label)) or _BACK.search(label))


def is_view(label: str) -> bool:
    """Whether it plainly names one view of a work, as opposed to a page or something unknown."""
    words = {word for word in fold(label).split() if not _NUMBER.fullmatch(word)}
    return is_secondary(label) or (bool(words) and words <= _VIEWS)


def subject_of(label: str) -> str:
    """What is left without numbers and words for pages and views: "mill" of "The Mill, verso (seq. 2)"."""
    words = [] if is_file_name(label) else _SECONDARY.sub(" ", fold(label)).split()
    return " ".join(word for word in words if word not in _NO_NAMES and not _NUMBER.fullmatch(word))


def name_of(label: str) -> str:
    """The subject with the numbers that are part of its name: those of "Composition 7", but not of "Mill, p. 7"."""
    return " ".join([subject_of(label), *re.findall(r"\d+", _PAGE_NUMBER.sub("", fold(label)))])
