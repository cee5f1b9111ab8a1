"""HTML in a cell, as plain text or as the museum's rich text. Anything else between < and > is text."""

import re
from html import unescape
from html.entities import html5
from html.parser import HTMLParser

from museum.importing.parsing.columns import is_image

_PARAGRAPHS = {"p", "div", "blockquote", "ul", "ol", "table", "h1", "h2", "h3", "h4", "h5", "h6", "hr"}
_LINES = {"br", "li", "tr"}
_ITALICS = {"i", "em", "cite"}
_UNSHOWN = {"script", "style"}
_OTHERS = {"a", "b", "strong", "u", "span", "font", "sup", "sub", "small", "img", "td", "th", "tbody", "html", "body"}
_TAGS = _PARAGRAPHS | _LINES | _ITALICS | _UNSHOWN | _OTHERS
_TAG = re.compile(rf"</?(?:{'|'.join(sorted(_TAGS))}|o:p)(?:\s+[\w:-]+=[^<>]*|\s*/?)>", re.IGNORECASE)
_ANY_OPENING = re.compile(rf"(?P<comment><!--.*?(?:-->|$))|(?P<tag>{_TAG.pattern})|<", re.IGNORECASE | re.DOTALL)
# Only with its semicolon: an address may hold "&copy=1".
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
_SHOWN_OR_LINKED = re.compile(r"""<(a|img)\s[^<>]*?(?<![\w-])(?:href|src)=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.I)


def image_addresses(cell: str) -> list[str]:
    """Those of the images that it links to, which are the larger, or else of those that it shows."""
    found = [(tag.lower(), unescape("".join(address)).strip()) for tag, *address in _SHOWN_OR_LINKED.findall(cell)]
    linked = [address for tag, address in found if tag == "a" and is_image(address)]
    return linked or [address for tag, address in found if tag == "img"]


def without_html(cell: str, *, rich: bool = False) -> str:
    if "<" not in cell and "&" not in cell:
        return cell
    if not _TAG.search(cell):
        return _ENTITY.sub(_character, cell).strip()
    reader = _Reader(rich)
    reader.feed(_ANY_OPENING.sub(lambda found: found["tag"] or ("" if found["comment"] else "&lt;"), cell))
    reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.parts).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _character(entity: re.Match[str]) -> str:
    is_known = entity[1].startswith("#") or entity[1] in html5
    return unescape(f"&{entity[1]}").replace("\xa0", " ") if is_known else entity[0].replace("&amp;", "&")


class _Reader(HTMLParser):
    def __init__(self, rich: bool) -> None:
        super().__init__()
        self.rich = rich
        self.parts: list[str] = []
        # Where the open italics and the open link begin among the parts, with the marks that go round each.
        self._open: dict[str, tuple[int, str, str]] = {}
        self._after_break = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        address = (dict(attrs).get("href") or "").strip().replace(" ", "%20")
        if tag in _PARAGRAPHS | _LINES:
            self._break("\n\n" if tag in _PARAGRAPHS else "\n")
        elif self.rich and tag in _ITALICS:
            self._open.setdefault("i", (len(self.parts), "*", "*"))
        elif self.rich and tag == "a" and address.startswith(("http://", "https://", "mailto:")):
            self._open["a"] = len(self.parts), "[", f"]({address})"

    def handle_endtag(self, tag: str) -> None:
        if tag in _PARAGRAPHS:
            self._break("\n\n")
        elif tag in ("td", "th"):
            self.parts.append(" ")
        elif opened := self._open.pop("i" if tag in _ITALICS else tag, None):
            start, before, after = opened
            text = "".join(self.parts[start:])
            # The marks hold within one line, and only if they touch the words.
            marked = re.sub(r"\S(?:.*\S)?", lambda words: before + words[0] + after, text)
            self.parts[start:] = [marked]

    def handle_data(self, data: str) -> None:
        if self.cdata_elem not in _UNSHOWN:
            data, self._after_break = data.lstrip() if self._after_break else data, False
            self.parts.append(data.replace("*", r"\*") if self.rich else data)

    def _break(self, gap: str) -> None:
        self.parts.append(gap)
        self._after_break = True
