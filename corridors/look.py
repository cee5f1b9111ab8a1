"""The museum's look, as the visitor's pages print it."""

import re
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.urls import is_valid_path
from django.utils.html import escape
from django.utils.safestring import SafeString

from corridors import cache
from corridors.plan import FloorPlan
from museum.images import logos
from museum.languages import active_code
from museum.look.links import Link, links_in
from museum.look.scale import in_sentence
from museum.look.typefaces import PAIRINGS
from museum.models import Look

# In letters, on a phone: what fits under one of five equal buttons, under two, in two lines under one, and under all.
ONE_BUTTON, TWO_BUTTONS, TWO_LINES, ALL_BUTTONS = 9, 14, 16, 44
# In pixels, about: the room beside the menu on a small phone, the height of a logo, and the width of the standard one.
BESIDE_MENU, LOGO_HEIGHT, MARK_WIDTH = 120, 36, 32
# A name of more letters is set smaller, in two lines. The width that a letter then takes, and otherwise.
SHORT_NAME, SMALL_LETTER, LETTER = 12, 4, 11


class Logos(NamedTuple):
    day: logos.Logo
    night: logos.Logo


class ShownLook:
    """In one language."""

    def __init__(self, plan: FloorPlan) -> None:
        self._plan = plan
        look = Look.of(plan.museum)
        texts, design = look.translated(plan.languages), look.design
        self.stylesheet = design.url
        self.fonts = [static(file) for file in PAIRINGS[look.typefaces].files]
        self.icons = {use: logos.address(look.icon, use) for use in ("tab", "home")} if look.icon else {}
        day, night = design.palette(), design.palette(night=True)
        self.page_logos = _logos(look, day.page.paper, night.page.paper)
        self.lobby_logos = _logos(look, day.lobby.paper, night.lobby.paper)
        self.hides_name = bool(look.hide_name and self.page_logos)
        self.headline, self.menu_text, self.footer_text = texts.headline, texts.menu_links, texts.footer_links
        self.headline_markup = _emphasised(self.headline)
        self.menu_links, self.footer_links = self._links(self.menu_text), self._links(self.footer_text)
        self.covers: list[int] = look.covers
        # The scale's words by rating, for buttons and for sentences.
        self.words = dict(enumerate(look.words(plan.languages), 1))
        self.words_in_sentences = {value: in_sentence(value, word) for value, word in self.words.items()}
        self.scale_classes = _scale_classes(list(self.words.values()))
        self.has_long_name = len(plan.museum.name) > SHORT_NAME
        self.has_wide_name = bool(plan.languages.further) or self._name_width() > BESIDE_MENU

    def _name_width(self) -> float:
        shown = [*(self.page_logos or ()), *(self.lobby_logos or ())]
        logo = max((LOGO_HEIGHT * each.width / each.height for each in shown), default=MARK_WIDTH)
        letters = 0 if self.hides_name else len(self._plan.museum.name)
        return logo + letters * (SMALL_LETTER if self.has_long_name else LETTER)

    def _links(self, text: str) -> list[Link]:
        """A path to one of the museum's pages stays in the visitor's language."""
        prefix = self._plan.languages.prefix(active_code())

        def in_language(address: str) -> str:
            is_page = prefix and address.startswith("/") and is_valid_path(prefix + urlsplit(address).path)
            return prefix + address if is_page else address

        return [Link(label, in_language(address)) for label, address in links_in(text)]


def _scale_classes(words: list[str]) -> str:
    """See hanging.css."""
    longest, unbroken = max(map(len, words)), sum(max(map(len, word.split()), default=0) for word in words)
    if longest > TWO_LINES or unbroken > ALL_BUTTONS:
        return " wordy staggered"
    widest_pair = max(len(one + other) for one, other in pairwise(words))
    return " wordy" if longest > ONE_BUTTON or widest_pair > TWO_BUTTONS else ""


def _emphasised(text: str) -> SafeString:
    return SafeString(re.sub(r"\*([^*]+)\*", r"<em>\1</em>", escape(text)))


def _logos(look: Look, by_day: str, by_night: str) -> Logos | None:
    day, night = logos.logo_on(look, by_day), logos.logo_on(look, by_night)
    return Logos(day, night) if day and night else None


@cache.cached(cache.looks, worded=True)
def look_of(plan: FloorPlan) -> ShownLook:
    return ShownLook(plan)
