"""Templates that are rendered once for everyone, and only filled in for each request."""

import re
from collections.abc import Hashable
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from corridors import cache

# Text is escaped as it is rendered, so no title can forge one.
_BLANK = re.compile(r"<blank (\w+)>")


class Fragment:
    """A template rendered but for the variables named in `blanks`. It may print those, but not test or filter them."""

    def __init__(self, template: str, context: dict[str, object], blanks: tuple[str, ...]) -> None:
        markup = render_to_string(template, context | {name: SafeString(f"<blank {name}>") for name in blanks})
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
def _fragment(template: str, shared: tuple[tuple[str, Hashable], ...], blanks: tuple[str, ...]) -> Fragment:
    return Fragment(template, dict(shared), blanks)
