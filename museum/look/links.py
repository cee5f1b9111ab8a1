"""A museum's own links, which a curator types one to a line: the label, then the address.

They are one text, so that a translation can change an address as well as a label.
"""

import re
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST_LABEL = 40
MOST_IN_MENU, MOST_IN_FOOTER = 4, 10
# A second slash, or a backslash, would make a path another site's address.
_ADDRESS = re.compile(r"(?:(?ai:https?://)\w|(?ai:mailto:)[^@]+@\w|/(?!/))[^\\\x00-\x1f]*")


class Link(NamedTuple):
    label: str
    address: str


def links_in(text: str) -> list[Link]:
    """A line that is no link is left out."""
    return [link for line in text.splitlines() if (link := _link(line))]


def validate_menu(text: str) -> None:
    _validate(text, MOST_IN_MENU)


def validate_footer(text: str) -> None:
    _validate(text, MOST_IN_FOOTER)


def _validate(text: str, most: int) -> None:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > most:
        raise ValidationError(_("Too many links. The limit is %(limit)d.") % {"limit": most})
    for line in lines:
        if not (link := _link(line)):
            message = _("“%(line)s” needs a label, then an address that begins with https://, http://, mailto: or /.")
            raise ValidationError(message % {"line": line})
        if len(link.label) > LONGEST_LABEL:
            message = _("“%(text)s” is too long. The limit is %(limit)d characters.")
            raise ValidationError(message % {"text": link.label, "limit": LONGEST_LABEL})


def _link(line: str) -> Link | None:
    *words, address = line.split() or [""]
    label = " ".join(words).rstrip(" :|,=–-")
    return Link(label, address) if label and _ADDRESS.fullmatch(address) else None
