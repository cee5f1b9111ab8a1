"""Names that a person would give a colour corridor."""

from collections.abc import Collection, Sequence

import numpy as np
from django.utils.translation import gettext_noop as _

from museum.text import fold
from recommender.engine.arrays import Floats
from recommender.engine.pictures.palette import distances, to_hex, to_lab

# Browns are the most finely divided, since paintings have most of them.
NAMED_COLOURS = {
    _("Black"): "#121110",
    _("Charcoal"): "#38393a",
    _("Slate"): "#59636b",
    _("Stone grey"): "#85827a",
    _("Silver"): "#b4b7b8",
    _("White"): "#f2f1ed",
    _("Ivory"): "#e9e1cb",
    _("Sand"): "#cdb994",
    _("Straw"): "#d8c47e",
    _("Taupe"): "#8a7a66",
    _("Tan"): "#ad8c60",
    _("Bronze"): "#7d6234",
    _("Walnut"): "#5c4630",
    _("Dark brown"): "#33220f",
    _("Chestnut"): "#6b3d22",
    _("Rust"): "#9e4f26",
    _("Terracotta"): "#c06f4c",
    _("Ochre"): "#b5852f",
    _("Gold"): "#d6a93c",
    _("Yellow"): "#ecd23f",
    _("Orange"): "#e5832b",
    _("Peach"): "#edb48f",
    _("Pink"): "#e3a5ae",
    _("Rose"): "#b8687a",
    _("Red"): "#c22f27",
    _("Burgundy"): "#6b1f28",
    _("Plum"): "#5c3457",
    _("Violet"): "#7657a3",
    _("Lavender"): "#aaa0c6",
    _("Midnight blue"): "#18233f",
    _("Deep blue"): "#27478f",
    _("Dusk blue"): "#5a7496",
    _("Sky blue"): "#86b2d8",
    _("Pale blue"): "#bcd0da",
    _("Teal"): "#2f6f73",
    _("Turquoise"): "#5fb7b4",
    _("Sea green"): "#6c9388",
    _("Sage"): "#98a283",
    _("Leaf green"): "#62903f",
    _("Olive"): "#6f6d39",
    _("Moss green"): "#4a5536",
    _("Forest green"): "#24402c",
}
# A corridor keeps its name until another fits better by this much, in Lab units.
RENAMING_MARGIN = 4


def name_colours(colours: Floats, former: Sequence[str], taken: Collection[str]) -> list[tuple[str, str]]:
    """A distinct name, and a swatch that suits both it and the paintings, for each Lab colour.

    `former` holds the name that each had, and `taken` the names that curators have given.
    """
    from scipy.optimize import linear_sum_assignment

    named = np.array([to_lab(colour) for colour in NAMED_COLOURS.values()])
    names = np.array(list(NAMED_COLOURS))
    misfit = (distances(colours, named) - RENAMING_MARGIN * (np.array(former)[:, None] == names)).clip(0) ** 2
    misfit += 1e6 * np.isin([fold(name) for name in NAMED_COLOURS], [fold(name) for name in taken])
    chosen = linear_sum_assignment(misfit)[1]
    return [(str(names[n]), to_hex((colour + named[n]) / 2)) for colour, n in zip(colours, chosen, strict=True)]
