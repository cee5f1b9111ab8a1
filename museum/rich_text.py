"""Descriptions, biographies and wall texts: *italics*, [links](https://example.org) and paragraphs, and no more."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(["emphasis", "link", "newline"])


def as_html(text: str) -> SafeString:
    return SafeString(_MARKDOWN.render(text))


def as_plain(text: str) -> str:
    """Without its marks. Paragraphs stay parted by an empty line."""
    paragraphs = (block.children or [] for block in _MARKDOWN.parse(text) if block.type == "inline")
    return "\n\n".join(
        "".join("\n" if "break" in part.type else part.content for part in parts) for parts in paragraphs
    )
