"""Templates that are rendered once for everyone, and only filled in for each request."""

import re
from collections.abc import Hashable
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from corridors import cache

# Text is escaped as it is rendered, so no title can forge one.
_BLANK = re.compile(r"<blank (\w+)>")


def blanks(*names: str) -> dict[str, SafeString]:
    """Variables to be filled in later. A template may print them, but not test or filter them."""
    return {name: SafeString(f"<blank {name}>") for name in names}


class Fragment:
    """Markup that was rendered with `blanks`. One that is filled in with further blanks makes another fragment."""

    def __init__(self, markup: str) -> None:
        # Markup and the names of blanks, in turn.
        self._parts = _BLANK.split(markup)

    def fill(self, **values: str) -> SafeString:
        """Values are escaped unless they are marked safe."""
        parts = self._parts.copy()
        for place in range(1, len(parts), 2):
            value = values[parts[place]]
            parts[place] = value if isinstance(value, SafeString) else escape(value)
        return SafeString("".join(parts))


def render_shared(template: str, shared: dict[str, Hashable], **personal: str) -> SafeString:
    """Like `render_to_string`, through a fragment that is kept for each `shared` context."""
    return _fragment(template, tuple(shared.items()), tuple(personal)).fill(**personal)


def render_once(template: str, shared: dict[str, Hashable], **personal: str) -> SafeString:
    """Like `render_shared`, keeping nothing."""
    return render_to_string(template, shared | personal)


@cache.cached(cache.markup, worded=True)
def _fragment(template: str, shared: tuple[tuple[str, Hashable], ...], personal: tuple[str, ...]) -> Fragment:
    return Fragment(render_to_string(template, dict(shared) | blanks(*personal)))
