"""Turning bytes into text: in the encoding that a curator chose, or else the one that chardet names."""

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

import chardet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from museum.importing.records import ImportRefused

# What a curator can choose, by Python's names.
ENCODINGS = {
    "utf-8": gettext_lazy("Unicode (UTF-8)"),
    "utf-16": gettext_lazy("Unicode (UTF-16)"),
    "cp1252": gettext_lazy("Western European (Windows-1252)"),
    "mac-roman": gettext_lazy("Western European (Mac Roman)"),
    "cp850": gettext_lazy("Western European (DOS 850)"),
    "iso8859-1": gettext_lazy("Western European (ISO 8859-1)"),
    "iso8859-15": gettext_lazy("Western European (ISO 8859-15)"),
    "cp437": gettext_lazy("American (DOS 437)"),
    "cp1250": gettext_lazy("Central European (Windows-1250)"),
    "cp852": gettext_lazy("Central European (DOS 852)"),
    "iso8859-2": gettext_lazy("Central European (ISO 8859-2)"),
    "cp1257": gettext_lazy("Baltic (Windows-1257)"),
    "cp775": gettext_lazy("Baltic (DOS 775)"),
    "cp1251": gettext_lazy("Cyrillic (Windows-1251)"),
    "cp866": gettext_lazy("Cyrillic (DOS 866)"),
    "koi8-r": gettext_lazy("Cyrillic (KOI8-R)"),
    "cp1253": gettext_lazy("Greek (Windows-1253)"),
    "cp737": gettext_lazy("Greek (DOS 737)"),
    "iso8859-7": gettext_lazy("Greek (ISO 8859-7)"),
    "cp1254": gettext_lazy("Turkish (Windows-1254)"),
    "cp857": gettext_lazy("Turkish (DOS 857)"),
    "cp1255": gettext_lazy("Hebrew (Windows-1255)"),
    "cp1256": gettext_lazy("Arabic (Windows-1256)"),
    "cp874": gettext_lazy("Thai (Windows-874)"),
    "cp1258": gettext_lazy("Vietnamese (Windows-1258)"),
    "cp932": gettext_lazy("Japanese (Shift JIS)"),
    "euc_jis_2004": gettext_lazy("Japanese (EUC-JP)"),
    "gb18030": gettext_lazy("Simplified Chinese (GBK)"),
    "big5hkscs": gettext_lazy("Traditional Chinese (Big5)"),
    "cp949": gettext_lazy("Korean (Windows-949)"),
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le")
_EAST_ASIAN = ("cp932", "gb18030", "big5hkscs", "cp949")
_WINDOWS = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256")
# The candidates for each kind of text. Given DOS 850 too, chardet takes a tenth of short Windows-1252 tables for that.
OF_TABLES = (*_UNICODE, *_EAST_ASIAN, *_WINDOWS, "mac-roman")
OF_ZIPS = (*_UNICODE, *_EAST_ASIAN, "cp850", "cp852", "cp866", "cp737")
# Windows has one code page for the names in a zip and, outside East Asia, another for a table.
DOS_PAGES = ("cp437", "cp737", "cp775", "cp850", "cp852", "cp857", "cp866")
# A few words in an image's metadata are too few to tell more apart.
OF_CAPTIONS = ("ascii", "utf-8", "cp1252")
# XML names its own.
OF_XML = (*_UNICODE, *ENCODINGS)
_ACCENTED_LETTER = re.compile(r"[^\W\x00-\x7f]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


class EncodingUnfit(ImportRefused):
    """The file may be readable in another encoding."""


class Encoding(NamedTuple):
    codec: str
    # These are empty where there is nothing for a curator to check: in Unicode, and in plain ASCII.
    legacy: str = ""
    accented_word: str = ""

    def __str__(self) -> str:
        return encoding_name(self.codec.removesuffix("-sig"))


def encoding_name(codec: str) -> str:
    return str(ENCODINGS.get(codec, codec))


def codec_named(name: str) -> str:
    """Python's name for an encoding, however it is spelt. Raises EncodingUnfit."""
    try:
        # Unlike a lookup, this refuses what is no text encoding, such as "zip".
        " ".encode(name)
    except (LookupError, ValueError) as error:
        message = _("There is no encoding called “%(name)s”. These are some: %(all)s.")
        raise EncodingUnfit(message % {"name": name[:40], "all": ", ".join(ENCODINGS)}) from error
    return codecs.lookup(name).name


def decode(data: bytes, name: str, chosen: str = "", among: Iterable[str] = OF_TABLES) -> tuple[str, Encoding]:
    """The text of the file called `name`. Raises EncodingUnfit."""
    found = (
        chosen or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False)["encoding"]
    )
    codec = codec_named(found or "utf-8")
    try:
        text = data.decode(codec).removeprefix("\ufeff")
    except UnicodeError as error:
        message = _("%(name)s cannot be read as %(encoding)s. %(where)s Type it again, or choose the file's encoding.")
        details = {"name": name, "encoding": Encoding(codec), "where": _where(error)}
        raise EncodingUnfit(message % details) from error
    word = "" if codec.startswith("utf") else _accented_word(text)
    return text, Encoding(codec, codec if word else "", word)


def refuse_mixed(data: bytes, name: str) -> None:
    """No one encoding reads UTF-8 that has a few characters of another pasted in. Raises EncodingUnfit."""
    # By whole lines, since single Chinese characters often pass for UTF-8.
    fits = ["\ufffd" not in line.decode(errors="replace") for line in data.splitlines() if not line.isascii()]
    if 2 * sum(fits) >= len(fits):
        decode(data, name, "utf-8")


def _accented_word(text: str) -> str:
    if text.isascii() or not (found := _ACCENTED_LETTER.search(text) or _NOT_ASCII.search(text)):
        return ""
    gap = r"[^\w\x80-\U0010ffff]"
    before, after = text[max(found.start() - 20, 0) : found.start()], text[found.start() : found.start() + 20]
    return "".join(filter(str.isprintable, re.split(gap, before)[-1] + re.split(gap, after)[0])) or "\ufffd"


def _where(error: UnicodeError) -> str:
    before = (
        error.object[: error.start].decode(error.encoding, "replace") if isinstance(error, UnicodeDecodeError) else ""
    )
    # A line break within quotation marks begins no row.
    row = len(re.findall(r"\r\n?|\n", "".join(before.split('"')[::2]))) + 1
    text = "".join(filter(str.isprintable, re.split(r"[\r\n]", before[-30:])[-1]))
    return _("In row %(row)d, the character after “%(text)s” is in another encoding.") % {"row": row, "text": text}
