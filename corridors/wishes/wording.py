"""What the museum says of a wish. However many things it names, no sentence is said twice."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from visitors.hints import Thing


def wished(things: list[Thing]) -> str:
    return _("You wished for %(things)s.") % {"things": _quoted(things, _("and"))}


def avoided(things: list[Thing]) -> str:
    return _("You asked to avoid %(things)s.") % {"things": _quoted(things, _("and"))}


def held_back(things: list[Thing]) -> str:
    return _("You will see less of %(things)s.") % {"things": _quoted(things, _("and"))}


def unanswered(things: list[Thing]) -> str:
    return _("Nothing here answers %(things)s.") % {"things": _quoted(things, _("or"))}


def _quoted(things: list[Thing], last_word: str) -> str:
    return str(get_text_list([_("“%(text)s”") % {"text": thing.text} for thing in things], last_word))
