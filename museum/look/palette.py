"""Every colour of the visitor's pages, worked out from three so that all text and controls can be read."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import pgettext_lazy

from museum.look.colours import BLACK, CONTROL, TEXT, WHITE, contrast, is_dark, mix, opposite, readable, shade


class Colours(NamedTuple):
    """What a curator chooses. The defaults are those of base.css and lobby.css."""

    page: str = "#f5f2eb"
    lobby: str = "#1d2b29"
    accent: str = "#a3301f"


STANDARD = Colours()
SCHEMES = {
    "": (pgettext_lazy("colour scheme", "Green and cream"), STANDARD),
    "white": (pgettext_lazy("colour scheme", "White and red"), Colours("#ffffff", "#ffffff", "#c8102e")),
    "blue": (pgettext_lazy("colour scheme", "Cobalt blue"), Colours("#f7f9fc", "#12308f", "#1a44c2")),
    "red": (pgettext_lazy("colour scheme", "Wine red"), Colours("#fbf5f0", "#5c1626", "#96233f")),
    "yellow": (pgettext_lazy("colour scheme", "Yellow and black"), Colours("#fffdf6", "#f7cf3d", "#1c1c1c")),
    "pink": (pgettext_lazy("colour scheme", "Pink and green"), Colours("#fdf8f6", "#f3d3cb", "#1e5b48")),
    "night": (pgettext_lazy("colour scheme", "Black and gold"), Colours("#141416", "#000000", "#d9b45f")),
}
# The deep paint of each corridor, and the standard accent where it lies on a dark ground, as in base.css.
TONES = {
    "stone": "#3a3c3b",
    "red": "#5a2826",
    "ochre": "#5b472a",
    "green": "#39452f",
    "teal": "#23403e",
    "blue": "#2b3a4e",
    "plum": "#46303f",
}
GOLD = "#ecc98a"
# A page has this contrast with black or with white, which leaves room for tinted walls, quiet text and an accent.
PAGE_CONTRAST = 13
# Likewise for deep paint, which is lit by up to this share of white in a door.
DEEP_CONTRAST, DOOR_LIGHT = 8.5, 0.16
# With less contrast than this, an accent has to change so much that buttons are better in ink.
STANDS_OUT = 2
# The shares of ink in a rule or a row under the pointer, and in a notice.
LINE, NOTICE = 0.15, 0.07


class Surface(NamedTuple):
    """The colours on one kind of background. Each is the CSS variable of its name."""

    paper: str
    ink: str
    soft: str
    line: str
    edge: str
    accent: str
    button: str
    button_hover: str


@dataclass(frozen=True)
class Palette:
    page: Surface
    lobby: Surface
    # On the deep paint of doors, the corridor's floor and the portrait.
    deep: Surface
    # A corridor's wall and deep paint, by its tone.
    tones: dict[str, tuple[str, str]]
    # The lobby's doorways from the outermost, then the edge and the middle of the lit wall behind them.
    doorways: tuple[str, ...]


@lru_cache(64)
def palette(chosen: Colours, plain_walls: bool, night: bool) -> Palette:
    """`night` is for visitors whose device asks for dark pages."""
    paper, lobby = readable(chosen.page, [opposite(chosen.page)], PAGE_CONTRAST), chosen.lobby
    if night:
        paper = paper if is_dark(paper) else shade(paper, 0.085, 0.08)
        lobby = mix(lobby, BLACK, 0.25) if is_dark(lobby) else shade(lobby, 0.13, 0.2)
    deeps = dict.fromkeys(TONES, _deep_paint(chosen)) if plain_walls else TONES
    tones = {name: (mix(paper, deep, 0.35 if is_dark(paper) else 0.06), deep) for name, deep in deeps.items()}
    walls = [paper, *(wall for wall, _deep in tones.values())]
    lit_deeps = [each for deep in deeps.values() for each in (deep, mix(deep, WHITE, DOOR_LIGHT))]
    return Palette(
        page=_surface(walls, chosen.accent, tinted=True),
        lobby=_surface([lobby], chosen.accent),
        deep=_surface(lit_deeps, chosen.accent),
        tones=tones,
        doorways=_doorways(lobby, chosen.accent, night),
    )


def _deep_paint(chosen: Colours) -> str:
    """The lobby's colour if that is dark, and otherwise one that sets off a painting."""
    paint = mix(chosen.lobby, WHITE, 0.1) if is_dark(chosen.lobby) else shade(chosen.accent, 0.19, 0.12)
    return readable(paint, [WHITE], DEEP_CONTRAST)


def _surface(grounds: list[str], chosen_accent: str, *, tinted: bool = False) -> Surface:
    """`grounds` are all that its text may lie on. On a page, they may also be `tinted` with ink."""
    paper, dark = grounds[0], is_dark(grounds[0])
    ink = readable(shade(paper, 0.95 if dark else 0.1, 0.15), grounds, 7)

    def under(share: float) -> list[str]:
        return [*grounds, *(mix(ground, ink, share) for ground in grounds if tinted)]

    is_standard = chosen_accent == STANDARD.accent
    wanted = GOLD if is_standard and dark else chosen_accent
    # Black would become a middling grey on a dark ground, and no longer stand out.
    is_lost_grey = shade(wanted, 0.5) == shade(wanted, 0.5, 0.1) and contrast(wanted, paper) < TEXT
    accent = ink if is_lost_grey else readable(wanted, under(NOTICE))
    has_coloured_buttons = not is_standard and (tinted or contrast(chosen_accent, paper) >= STANDS_OUT)
    soft = readable(mix(ink, paper, 0.22), under(LINE))
    return Surface(
        paper=paper,
        ink=ink,
        soft=soft,
        line=f"{ink}{round(LINE * 255):02x}",
        edge=readable(mix(ink, paper, 0.55), grounds, CONTROL),
        accent=accent,
        button=accent if has_coloured_buttons else ink,
        button_hover=soft if has_coloured_buttons or accent == ink else accent,
    )


def _doorways(lobby: str, accent: str, night: bool) -> tuple[str, ...]:
    """They grow lighter from a dark wall. From a light one they grow darker, and the last has the accent."""
    if is_dark(lobby):
        frames = [mix(lobby, shade(lobby, 0.8, 0.6), share) for share in (0.12, 0.3, 0.62)]
    else:
        frames = [mix(lobby, BLACK, 0.02), mix(lobby, BLACK, 0.08), accent]
    return *frames, *(mix(lobby, WHITE, share) for share in ((0.74, 0.88) if night else (0.87, 0.97)))
