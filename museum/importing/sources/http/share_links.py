"""From the address of a page that shows a shared image to that of the image."""

import re
from html.parser import HTMLParser

# Each service's address for people, and its address for the file.
_SHARED = (
    (
        r"https://drive\.google\.com/(?:file/(?:u/\d+/)?d/|(?:open|uc)\?(?:.*&)?id=)([\w-]+).*",
        r"https://drive.usercontent.google.com/download?id=\1&export=download",
    ),
    (r"(https://(?:www\.)?dropbox\.com/(?:s|scl/fi)/.*[?&])dl=0(.*)", r"\1dl=1\2"),
    (r"https://github\.com/([^/]+/[^/]+)/blob/([^?]+).*", r"https://raw.githubusercontent.com/\1/\2"),
    (r"(https?://\w+\.wiki[mp]edia\.org/wiki)/(?:File|Image):(.+)", r"\1/Special:FilePath/\2"),
    (r"(https://[\w-]+\.sharepoint\.com/:i:/[^?]+).*", r"\1?download=1"),
    (r"(https?://[^?]+/index\.php/s/\w+)/?", r"\1/download"),
)


def direct_address(url: str) -> str:
    for pattern, direct in _SHARED:
        if found := re.fullmatch(pattern, url):
            return found.expand(direct)
    return url


# A sign-in page, or one with no picture of its own, gives the site's emblem.
_EMBLEM = re.compile(r"logo|icon|placeholder|default[-_]|[-_]default|social|branding", re.IGNORECASE)


class _Page(HTMLParser):
    image = ""
    asks_password = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        meta = dict(attrs)
        self.asks_password |= meta.get("type") == "password"
        if tag == "meta" and "og:image" in (meta.get("property"), meta.get("name")):
            self.image = self.image or meta.get("content") or ""


def image_of_page(page: bytes) -> str:
    """The address that a page gives for its own picture, if any."""
    parser = _Page()
    parser.feed(page.decode(errors="replace"))
    return "" if parser.asks_password or _EMBLEM.search(parser.image) else parser.image
