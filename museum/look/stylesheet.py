"""The stylesheet that lays a museum's choices over static/css/.

Its address spells the choices out. So it needs no query, a preview has one before anything is saved, and a page that
was opened before a change still finds its own.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.templatetags.static import static
from django.urls import reverse

from museum.look.colours import BLACK, is_dark, mix
from museum.look.palette import STANDARD, Colours, Palette, Surface, palette
from museum.look.typefaces import PAIRINGS, SUBSETS, Face, Pairing

_NAME = re.compile(r"([0-9a-f]{6})-([0-9a-f]{6})-([0-9a-f]{6})-([01])([01])([a-z]*)")
# What stands in while a typeface loads: the names of fonts that devices have, and the mean width of their letters.
_STAND_INS = {True: (("Times New Roman", "Liberation Serif"), 0.3952), False: (("Arial", "Liberation Sans"), 0.4258)}


class Design(NamedTuple):
    colours: Colours = STANDARD
    plain_walls: bool = False
    square: bool = False
    typefaces: str = ""

    @classmethod
    def named(cls, name: str) -> "Design | None":
        if not (found := _NAME.fullmatch(name)) or found[6] not in PAIRINGS:
            return None
        return cls(Colours(*(f"#{code}" for code in found.groups()[:3])), found[4] == "1", found[5] == "1", found[6])

    @property
    def url(self) -> str:
        """Empty for the standard design, which needs no stylesheet."""
        name = "-".join([*(code[1:] for code in self.colours), f"{self.plain_walls:d}{self.square:d}{self.typefaces}"])
        return reverse("look", args=[name, self.version]) if stylesheet(self) else ""

    @property
    def version(self) -> str:
        """Another release may make other rules of the same choices."""
        return hashlib.sha256(stylesheet(self).encode()).hexdigest()[:12]

    def palette(self, *, night: bool = False) -> Palette:
        return palette(self.colours, self.plain_walls, night)


@lru_cache(64)
def stylesheet(design: Design) -> str:
    """Each selector is more specific than the one that it overrides, so the order of the sheets does not matter."""
    rules: list[str] = []
    if design.colours != STANDARD or design.plain_walls:
        rules += _colour_rules(design.palette())
        rules += ["@media (prefers-color-scheme: dark) {", *_colour_rules(design.palette(night=True)), "}"]
    if design.typefaces:
        rules += _type_rules(PAIRINGS[design.typefaces])
    if design.square:
        rules.append(_rule("html:root", {"--round": "0"}))
    return "\n".join(rules)


def _colour_rules(colours: Palette) -> Iterator[str]:
    dark = is_dark(colours.page.paper)
    page = {
        "color-scheme": "dark" if dark else "light",
        "--shadow": BLACK if dark else mix(colours.page.ink, BLACK, 0.3),
    }
    yield _rule("html:root", _variables(colours.page) | page)
    for tone, (wall, deep) in colours.tones.items():
        yield _rule(f":root .tone-{tone}", {"--wall": wall, "--deep": deep})
    yield _rule(":root .deep, :root .as-wall .toolbar", _variables(colours.deep))
    yield _rule(":root .hall, :root .lobby .masthead", _variables(colours.lobby))
    doorways = {f"--doorway-{n}": colour for n, colour in enumerate(colours.doorways, 1)}
    floor = {"--floor": f"{mix(colours.doorways[3], colours.doorways[1], 0.45)}, {colours.doorways[1]} 55%"}
    yield _rule(":root .lobby", {"--hall": colours.lobby.paper} | doorways | floor)


def _variables(surface: Surface) -> dict[str, str]:
    return {f"--{name.replace('_', '-')}": colour for name, colour in surface._asdict().items()}


def _type_rules(pairing: Pairing) -> Iterator[str]:
    yield from _font_faces("Heading", pairing.heading, "normal", serifs=pairing.has_serifs)
    yield from _font_faces("Heading", pairing.italic, "italic", serifs=pairing.has_serifs)
    yield from _font_faces("Text", pairing.text, "normal", serifs=False)
    serif = f'Heading, "Heading stand-in", {"serif" if pairing.has_serifs else "sans-serif"}'
    yield _rule("html:root", {"--serif": serif, "--sans": 'Text, "Text stand-in", sans-serif', "--serif-drop": "0"})
    yield _rule(":is(h1, h2, .lettering)", {"word-spacing": "0.08em"})


def _font_faces(family: str, face: Face, style: str, *, serifs: bool) -> Iterator[str]:
    for subset, letters in SUBSETS.items():
        source = {"src": f'url("{static(face.file(subset))}")', "unicode-range": letters, "font-display": "swap"}
        form = {"font-style": style, "font-weight": face.weight, "size-adjust": f"{face.scale:.0%}"}
        yield _rule("@font-face", {"font-family": family} | form | source)
    # It is given the same width, so that lines break in the same places and nothing moves.
    names, width = _STAND_INS[serifs]
    source = {"src": ", ".join(f'local("{name}")' for name in names)}
    form = {"font-style": style, "size-adjust": f"{face.scale * face.width / width:.1%}"}
    yield _rule("@font-face", {"font-family": f'"{family} stand-in"'} | form | source)


def _rule(selector: str, declarations: Mapping[str, str]) -> str:
    return f"{selector} {{ {' '.join(f'{name}: {value};' for name, value in declarations.items())} }}"
