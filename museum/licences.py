"""The standard address of a rights statement, which IIIF wants in place of words."""

import re

from museum.text import fold

_COMMONS = "http://creativecommons.org"
_ADDRESS = re.compile(
    r"https?://(?:www\.)?(creativecommons\.org/(?:licenses|publicdomain)/[a-z-]+/\d\.\d(?:/[a-z]{2,3}(?=/|$))?"
    r"|rightsstatements\.org/(?:vocab|page)/[A-Za-z-]+/\d\.\d)(?:/[\w.?=-]*)?"
)
_LICENCE = re.compile(r"cc (by(?: nc)?(?: sa| nd)?) (\d) (\d)(?: international)?")
_DEDICATIONS = {
    "cc0": f"{_COMMONS}/publicdomain/zero/1.0/",
    "cc0 1 0": f"{_COMMONS}/publicdomain/zero/1.0/",
    "public domain": f"{_COMMONS}/publicdomain/mark/1.0/",
}


def is_copyright(rights: str) -> bool:
    """Whether a rights text says that somebody holds rights which no open licence grants."""
    return not licence_address(rights) and bool(re.search(r"©|(?<!no )copyright|not public domain", rights, re.I))


def licence_address(rights: str) -> str:
    """Empty unless the whole text is one known statement: "not public domain" must not grant anything."""
    if address := _ADDRESS.fullmatch(rights.strip()):
        return f"http://{address[1].replace('/page/', '/vocab/')}/"
    if "?" in rights:
        return ""
    if licence := _LICENCE.fullmatch(fold(rights)):
        return f"{_COMMONS}/licenses/{licence[1].replace(' ', '-')}/{licence[2]}.{licence[3]}/"
    return _DEDICATIONS.get(fold(rights), "")
