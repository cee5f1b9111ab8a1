"""Which paintings have a colour, and which words ask for one."""

import re
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from numpy.typing import NDArray

from corridors import cache
from museum.search.query import required, words_of
from museum.text import fold
from recommender.engine.pictures.palette import colour_shares
from recommender.model.predictions import Ids
from recommender.model.store import Model

# A painting has a colour if it covers this share of it, or half as much as in the painting that has most.
LEAST_SHARE = 0.06


class Colour(NamedTuple):
    name: StrOrPromise
    # What people type for it, in English, French, German, Dutch, Spanish and Italian.
    words: str = ""


PALETTE = {
    "#b3312a": Colour(_("Red"), "red rouge rot rote rood rode rojo roja rosso rossa"),
    "#d9772e": Colour(_("Orange"), "orange oranje naranja arancione"),
    "#e0b93f": Colour(_("Yellow"), "yellow jaune gelb gelbe geel gele amarillo amarilla giallo gialla"),
    "#7d9447": Colour(_("Leaf green"), "green vert verte grun grune groen groene verde"),
    "#2f5a40": Colour(_("Forest green")),
    "#4f9c9a": Colour(_("Turquoise"), "turquoise turkis turkoois turquesa turchese"),
    "#8db4d6": Colour(_("Sky blue"), "azzurro celeste"),
    "#2b4a8f": Colour(_("Deep blue"), "blue bleu bleue blau blaue blauw blauwe azul blu"),
    "#7c62a0": Colour(_("Violet"), "purple violet violett lila paars morado violeta viola"),
    "#dfa1a6": Colour(_("Pink"), "pink roze"),
    "#ede7d8": Colour(_("Ivory"), "white blanc blanche weiss weisse wit witte blanco blanca bianco bianca"),
    "#161514": Colour(_("Black"), "black noir noire schwarz schwarze zwart zwarte negro nero"),
}
_BY_WORD = {word: code for code, colour in PALETTE.items() for word in colour.words.split()}


def colour_named(text: str) -> str:
    """As "#rrggbb", for that or for a text such as "red paintings". Empty for anything else."""
    if re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        return text.lower()
    words = [word.text for word in required(words_of(text))]
    return _BY_WORD.get(fold(" ".join(words)), "")


def richest_in(model: Model, colour: str) -> Ids:
    """The paintings that have the colour "#rrggbb", those with most of it first. Some may no longer hang."""

    def find(keys: list[tuple[str, str]]) -> dict[tuple[str, str], Ids]:
        shares = colour_shares(model.palettes, colour) if model.palettes.size else np.zeros(0)
        enough = np.flatnonzero(shares >= np.clip(shares.max(initial=0) / 2, LEAST_SHARE / 10, LEAST_SHARE))
        return {keys[0]: model.painting_ids[enough[np.argsort(-shares[enough], kind="stable")]]}

    # Counting the palette's twelve colours afresh takes 20 ms at 50,000 paintings.
    return cache.get_many(cache.colours, [(model.version, colour)], find)[0]


def colour_counts(model: Model, among: NDArray[np.bool_]) -> dict[str, int]:
    """For each colour of the palette. `among` is by painting id, and ends in False."""
    return {code: int(np.count_nonzero(among.take(richest_in(model, code), mode="clip"))) for code in PALETTE}
