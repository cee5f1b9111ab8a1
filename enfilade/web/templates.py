"""Templates are indented for people to read, and lose their indentation as they are loaded."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENTATION = re.compile(r"^\s+", re.MULTILINE)
# The line before ends in a break of its own, so these lines need none.
_LINE_THAT_PRINTS_NOTHING = re.compile(
    r"^(\{# .* #\}|\{% (?:load|if|elif|else|for|with|end(?:if|for|with))\b[^%]*%\})\n", re.MULTILINE
)


class CompactingLoader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        return _LINE_THAT_PRINTS_NOTHING.sub(r"\1", _INDENTATION.sub("", source)).rstrip()
