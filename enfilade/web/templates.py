"""Templates are indented for people to read, and compacted once, as they are loaded."""

import re

from django.template import Origin
from django.template.loaders import filesystem

# These print nothing, so on a line of their own they need no space after them.
_SILENT = re.compile(r"\{#.*#\}|\{% (load|block|if|elif|else|for|empty|with|end(if|for|with)|[^%]* as)\b[^%]*%\}")
# Nor does a space show just inside these.
_BLOCKS = r"(?:dd|dt|h[1-6]|li|p|td|th)\b(?:[^<>{]|\{\{[^<>}]*\}\})*>"
_INNER_SPACE = re.compile(rf"(<{_BLOCKS}) | (</{_BLOCKS}|\{{% endblock %\}})")


class CompactingLoader(filesystem.Loader):
    """A line break and its indentation become one space, which HTML reads in the same way."""

    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        lines = filter(None, map(str.strip, source.splitlines()))
        joined = "".join(line if _SILENT.fullmatch(line) else f"{line} " for line in lines)
        return _INNER_SPACE.sub(r"\1\2", joined).rstrip()
