"""What an image file says of itself, in XMP, IPTC and EXIF."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element

from PIL import ExifTags, Image, IptcImagePlugin

from museum.images.decoding import DECODER_ERRORS, open_header
from museum.images.limits import ImageError
from museum.importing.parsing.rights_columns import signed
from museum.importing.records import ImportRefused
from museum.importing.tables.cells import tidy
from museum.importing.tables.encodings import OF_CAPTIONS, Encoding, decode
from museum.importing.tables.xml.parsing import text_of, tree_of
from museum.text import fold

LONGEST_XMP = 2_000_000
# Each field's names, the surest first. Those that begin with AO describe an artwork, and not its photograph.
_XMP = {
    "title": ("AOTitle", "title", "Headline"),
    "artist": ("AOCreator", "creator"),
    "date": ("AOCircaDateCreated", "AODateCreated", "DateCreated", "date"),
    "rights": ("AOCopyrightNotice", "rights", "UsageTerms", "license"),
    "description": ("AOContentDescription", "description"),
    "medium": ("AOPhysicalDescription",),
    "inventory_number": ("AOSourceInvNo",),
    "credit": ("AOSource", "Credit"),
    "alt_text": ("AltTextAccessibility",),
    "subjects": ("subject",),
}
_IPTC = {
    "title": (5, 105),
    "artist": (80,),
    "date": (55,),
    "rights": (116,),
    "description": (120,),
    "credit": (110,),
    "subjects": (25,),
}
_TAGS = ExifTags.Base
_EXIF = {
    "title": (_TAGS.XPTitle,),
    "artist": (_TAGS.Artist, _TAGS.XPAuthor),
    "rights": (_TAGS.Copyright,),
    "description": (_TAGS.ImageDescription, _TAGS.XPComment),
    "subjects": (_TAGS.XPKeywords,),
}
_PNG = {"title": "Title", "artist": "Author", "rights": "Copyright", "description": "Description"}
# What cameras and programs write when nobody has written anything.
_BOILERPLATE = re.compile(
    r".*\b(digital camera|dsc)|default|picasa|unknown|user|admin|owner|screenshot"
    r"|(created|processed|edited) with .*|\W*",
    re.IGNORECASE,
)
# A photographer's email address or telephone number.
_CONTACT = re.compile(
    r"[ ,;(]{0,3}(\b(e-?mail|tel|phone)\W{1,3})?([\w.+-]{1,64}@[\w.-]{1,100}\w|\+\d[\d ()./-]{7,18}\d)\)?",
    re.IGNORECASE,
)
_PHOTOGRAPHER = re.compile(r"\b(ph|f)oto", re.IGNORECASE)
_DAY = re.compile(r"(\d{4})[-:]?(\d\d)[-:]?(\d\d)(.*)")

# Texts by the name of their field. Several values are parted by semicolons.
Facts = dict[str, str]


class Embedded(NamedTuple):
    facts: Facts
    # Nought if the file cannot be opened, which is reported when it is imported.
    long_side: int = 0
    # That of its text, unless it is Unicode.
    encoding: Encoding | None = None
    # The fields that are expressly of an artwork, and not of its photograph.
    of_artwork: frozenset[str] = frozenset()


def read_embedded(file: IO[bytes], sidecar: bytes, chosen: str) -> Embedded:
    """Reads no pixels. `sidecar` is the .xmp file that lies beside it, and `chosen` a curator's encoding."""
    try:
        image = open_header(file)[0]
    except (*DECODER_ERRORS, ImageError, Image.DecompressionBombError):
        return Embedded({})
    facts: Facts = {field: image.info[key] for field, key in _PNG.items() if isinstance(image.info.get(key), str)}
    exif, taken, xmp = Image.Exif(), "", {}
    legacy: list[Encoding] = []

    def read(data: bytes) -> str:
        text, encoding = decode(data.replace(b"\0", b""), "", chosen, OF_CAPTIONS)
        legacy.extend([encoding] if encoding.legacy else [])
        return text

    with suppress(*DECODER_ERRORS, ImportRefused):
        # Without this test, a PNG is decoded in search of it.
        exif = image.getexif() if image.format != "PNG" or "exif" in image.info else exif
        taken = str(exif.get_ifd(ExifTags.IFD.Exif).get(_TAGS.DateTimeOriginal, ""))
        facts |= _of_exif(exif, read)
    with suppress(*DECODER_ERRORS, ImportRefused):
        facts |= _of_iptc(image, read)
    with suppress(*DECODER_ERRORS, ImportRefused):
        xmp = _xmp_properties(sidecar or image.info.get("xmp", b""))
    facts |= {field: text for field, names in _XMP.items() if (text := next(filter(None, map(xmp.get, names)), ""))}
    facts = {field: tidy(text) for field, text in facts.items() if not _BOILERPLATE.fullmatch(tidy(text)[:200])}
    facts |= {
        field: _CONTACT.sub("", facts[field]).strip() for field in ("artist", "rights", "credit") if field in facts
    }
    of_artwork = frozenset(field for field, names in _XMP.items() if any(n[:2] == "AO" and xmp.get(n) for n in names))
    has_camera, says_so = (
        _TAGS.Make in exif,
        _PHOTOGRAPHER.search(f"{xmp.get('AuthorsPosition')} {facts.get('artist')}"),
    )
    if "artist" not in of_artwork and (says_so or _is_by_photographer(facts, has_camera=has_camera)):
        facts.pop("artist", None)
    facts["rights"] = signed(facts.get("rights", ""))
    # A camera dates everything by its clock.
    if day := _DAY.fullmatch(facts.get("date", "")):
        is_this_day = taken.startswith(":".join(day.groups()[:3])) or (has_camera and not taken and day[1] > "1999")
        is_clock = day[4].strip("T0:Z+ ") or is_this_day
        facts["date"] = "" if is_clock and "date" not in of_artwork else day[1]
    facts = {field: text for field, text in facts.items() if text}
    return Embedded(facts, max(image.size), next(iter(legacy), None), of_artwork)


def _is_by_photographer(facts: Facts, *, has_camera: bool) -> bool:
    """A camera signs everything with its owner's name, and a museum's studio gives the rights to the museum."""
    is_staff = "rights" in facts and not set(fold(facts.get("artist", "")).split()) <= set(
        fold(facts["rights"]).split()
    )
    return "title" not in facts and (is_staff or (has_camera and "description" not in facts))


def _of_exif(exif: Image.Exif, read: Callable[[bytes], str]) -> Facts:
    def text(tag: int) -> str:
        value = exif.get(tag, "")
        # Windows writes its own tags in UTF-16. Pillow reads the others as Latin-1, whatever they are.
        if isinstance(value, str):
            return read(value.encode("latin-1"))
        return decode(bytes(value), "EXIF", "utf-16-le")[0].strip("\0") if isinstance(value, bytes | tuple) else ""

    return {field: found for field, tags in _EXIF.items() if (found := next(filter(None, map(text, tags)), ""))}


def _of_iptc(image: Image.Image, read: Callable[[bytes], str]) -> Facts:
    info = IptcImagePlugin.getiptcinfo(image) or {}  # type: ignore[arg-type]
    given = {field: next(filter(None, (info.get((2, key)) for key in keys)), b"") for field, keys in _IPTC.items()}
    return {field: read(b"; ".join(data) if isinstance(data, list) else data) for field, data in given.items() if data}


def _xmp_properties(packet: bytes | str) -> dict[str, str]:
    text = packet if isinstance(packet, str) else decode(packet.rstrip(b"\0"), "XMP", "utf-8")[0]
    found: dict[str, str] = {}
    if 0 < len(text) <= LONGEST_XMP:
        root = tree_of(text, "XMP")
        # Not all elements: the layers and the history of a file have titles too.
        for each in [
            *root.findall(".//RDF/Description"),
            *root.findall("Description"),
            *root.findall(".//ArtworkOrObject//*"),
        ]:
            found = {child.tag: _xmp_value(child) for child in each} | each.attrib | found
    return found


def _xmp_value(element: Element) -> str:
    if alternatives := element.findall("Alt/li"):
        return text_of(min(alternatives, key=lambda each: each.get("lang") != "x-default"))
    return "; ".join(map(text_of, element.findall("*/li"))) or text_of(element) or element.get("resource", "")
