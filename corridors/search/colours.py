"""Which paintings have a colour, and which words ask for one."""

from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from numpy.typing import NDArray

from corridors import cache
from museum.search.query import required, words_of
from recommender.engine.pictures.palette import colour_shares
from recommender.model.predictions import Ids
from recommender.model.store import Model

# A painting has a colour if it has half as much again as paintings usually do, within these bounds on its share.
LEAST_SHARE, AMPLE_SHARE = 0.04, 0.25


class Colour(NamedTuple):
    name: StrOrPromise
    # What people type for it, in English, French, German, Dutch, Spanish and Italian.
    words: str


_GREEN = "green vert verts verte grun grune groen groene verde"
_BLUE = "blue bleu bleue bleus blau blaue blauw blauwe azul blu azzurro"
PALETTE = {
    "#b3312a": Colour(_("Red"), "red rouge rouges rot rote rood rode rojo roja rosso rossa"),
    "#d9772e": Colour(_("Orange"), "orange oranje naranja arancione"),
    "#e0b93f": Colour(_("Yellow"), "yellow jaune jaunes gelb gelbe geel gele amarillo amarilla giallo gialla"),
    "#7d9447": Colour(_("Leaf green"), _GREEN),
    "#2f5a40": Colour(_("Forest green"), _GREEN),
    "#4f9c9a": Colour(_("Turquoise"), "turquoise turkis turkoois turquesa turchese"),
    "#8db4d6": Colour(_("Sky blue"), _BLUE),
    "#2b4a8f": Colour(_("Deep blue"), _BLUE),
    "#7c62a0": Colour(_("Violet"), "purple violet violett lila paars morado violeta"),
    "#dfa1a6": Colour(_("Pink"), "pink roze"),
    "#ede7d8": Colour(_("Ivory"), "white blanc weiss weisse wit blanco bianco"),
    "#161514": Colour(_("Black"), "black noir noire schwarz schwarze zwart zwarte"),
}


def colours_named(query: str) -> list[str]:
    """Those of the palette, if the query asks for nothing else, as "red paintings" does."""
    asked = " ".join(word.text for word in required(words_of(query)) if not word.exact)
    return [code for code, colour in PALETTE.items() if asked in colour.words.split()]


def colour_name(code: str) -> str:
    return str(PALETTE[code].name if code in PALETTE else _("Your colour"))


def richest_in(model: Model, *colours: str) -> Ids:
    """The paintings that have these, each "#rrggbb". Those with most come first. Some may no longer hang."""
    if not model.palettes.size:
        return model.painting_ids[:0]

    def find(keys: list[Any]) -> dict[Any, Ids]:
        shares = np.add.reduce([colour_shares(model.palettes, colour) for colour in colours])
        enough = np.flatnonzero(shares >= np.clip(1.5 * shares.mean(), LEAST_SHARE, AMPLE_SHARE))
        return {keys[0]: model.painting_ids[enough[np.argsort(-shares[enough], kind="stable")]]}

    # Counting the palette's twelve colours afresh takes 20 ms at 50,000 paintings.
    return cache.get_many(cache.colours, [(model.version, colours)], find)[0]


def colour_counts(model: Model, among: NDArray[np.bool_]) -> dict[str, int]:
    """For each colour of the palette. `among` is by painting id, and ends in False."""
    return {code: int(np.count_nonzero(among.take(richest_in(model, code), mode="clip"))) for code in PALETTE}
