"""The manners in which the studies are painted, and the words for their labels."""

from collections.abc import Callable
from dataclasses import dataclass

from enfilade.sample.brushes import DOTS, FLAT, LEVEL, LOOSE, Brush
from enfilade.sample.canvas import Canvas, Colour
from enfilade.sample.palettes import DAYLIGHTS, INKS, NIGHTS, PIGMENTS, Palette
from enfilade.sample.series import abstract, land, still_lifes, water

# Width against height.
WIDE = (1.25, 1.5, 1.33, 1.8, 1.2)
UPRIGHT = (0.8, 0.72, 0.85)
ANY = (1.0, 0.78, 1.3, 0.85, 1.2)


@dataclass(frozen=True)
class Series:
    name: str
    genre: str
    studio: str
    about: str
    # Takes a palette's colours and the subject's place in `subjects`.
    paint: Callable[[Canvas, list[Colour], int], None]
    # Titles, and what each shows.
    subjects: dict[str, str]
    palettes: tuple[Palette, ...]
    proportions: tuple[float, ...]
    # None for a work on paper.
    brush: Brush | None
    # Hard edges are drawn large and shrunk, which smooths them.
    enlargement: float = 1


SERIES = (
    Series(
        "Seascape",
        "Marine",
        "Harbour",
        "Sky and water are laid in with long, level strokes.",
        water.seascape,
        {
            "Sails Offshore": "Sailing boats on open water under a wide sky",
            "The Headland": "A headland and one sailing boat on a calm sea",
            "Breakers": "Three lines of surf rolling in under clouds",
        },
        DAYLIGHTS,
        WIDE,
        LEVEL,
    ),
    Series(
        "Colour field",
        "Abstract",
        "Prism",
        "Thin veils of colour float on a stained ground.",
        abstract.colour_field,
        {
            "Two Fields": "Two soft-edged blocks of colour, one above the other",
            "Three Fields": "Three soft-edged blocks of colour in a stack",
            "Threshold": "A narrow band between two hazy blocks of colour",
        },
        PIGMENTS,
        UPRIGHT,
        FLAT,
    ),
    Series(
        "Pointillist",
        "Landscape",
        "Meadow",
        "Dots of unmixed colour blend in the eye.",
        land.lakeside,
        {
            "Tree by the Lake": "A broad tree on the bank of a lake, painted in dots",
            "Poplars": "A row of poplars mirrored in a river, painted in dots",
            "The Far Shore": "Slim trees before a lake and high hills, painted in dots",
        },
        DAYLIGHTS,
        WIDE,
        DOTS,
    ),
    Series(
        "Cut-out",
        "Botanical",
        "Paper",
        "Leaf shapes seem cut from painted paper and pasted down.",
        abstract.cut_outs,
        {
            "Great Frond": "One large frond over discs on a coloured panel",
            "Herbarium": "Two rows of coloured panels, each holding a leaf",
            "Sea Garden": "Tall fronds side by side on coloured panels",
        },
        PIGMENTS,
        ANY,
        None,
        2,
    ),
    Series(
        "Nocturne",
        "Marine",
        "Harbour",
        "A few close tones describe water after dark.",
        water.nocturne,
        {
            "Night Sail": "A lone boat on moonlit water",
            "Harbour Lights": "A town's lamps and the moon reflected in a harbour",
            "The Bridge": "An arched bridge with lamps under the moon",
        },
        NIGHTS,
        (1.3, 1.0, 1.5, 0.85),
        LEVEL,
    ),
    Series(
        "Still life",
        "Still life",
        "Window",
        "Plain things stand in a light that falls from the left.",
        still_lifes.still_life,
        {
            "Five Vessels": "Five bottles and jars grouped on a table",
            "Fruit and Bottles": "Four round fruits and two bottles against a dark wall",
            "The Pale Bowl": "A pale bowl in front of three tall vessels",
        },
        PIGMENTS,
        (1.2, 1.0, 1.3),
        FLAT,
        1.5,
    ),
    Series(
        "Ink wash",
        "Landscape",
        "Paper",
        "Each ridge is one wash of ink, fading into bare paper.",
        land.mountains,
        {
            "Sun over Peaks": "A red sun above misty mountain ridges",
            "Pine Ridge": "Pines on a dark crag before ranges lost in mist",
            "Birds Returning": "A flock of birds above misty mountains",
        },
        INKS,
        (0.62, 1.6, 0.75, 0.55, 2.0),
        None,
    ),
    Series(
        "Grid",
        "Abstract",
        "Compass",
        "An uneven grid holds small changes of colour.",
        abstract.grid,
        {
            "Lantern": "A patchwork of squares, bright at the centre and dark at the edges",
            "Tesserae": "Rows of small uneven tiles on a pale ground",
            "Little Town": "A patchwork of squares, triangles and circles",
        },
        PIGMENTS,
        ANY,
        FLAT,
        2,
    ),
    Series(
        "Water garden",
        "Botanical",
        "Window",
        "There is no horizon, only leaves and what the water reflects.",
        water.pond,
        {
            "Lilies in Flower": "Rafts of flowering water lilies on a pond",
            "Sky in the Pond": "Lily pads drifting over a reflected sky",
            "Under the Willow": "Willow branches hanging over a lily pond",
        },
        DAYLIGHTS,
        (1.0, 1.3, 1.9, 1.1),
        LOOSE,
    ),
    Series(
        "Concentric",
        "Abstract",
        "Compass",
        "Rings are divided so that each colour meets its contrast.",
        abstract.discs,
        {
            "Disc": "One large disc of quartered rings",
            "Carousel": "Five overlapping discs of quartered rings",
            "Rhythm": "Three discs of halved rings along one line",
        },
        PIGMENTS,
        ANY,
        FLAT,
        2,
    ),
    Series(
        "Open air",
        "Landscape",
        "Meadow",
        "Short, thick strokes follow the wind over farmland.",
        land.fields,
        {
            "Wheat and Cypresses": "Two slim trees at the edge of a wheat field",
            "Poppy Field": "Red poppies in a meadow with two round trees",
            "Wild Lavender": "Purple flowers before fields, slim trees and low hills",
        },
        DAYLIGHTS,
        WIDE,
        LOOSE,
    ),
    Series(
        "Ribbon",
        "Abstract",
        "Prism",
        "Bands of colour run side by side and never cross.",
        abstract.currents,
        {
            "Current": "Wavy bands flowing from side to side",
            "Eddy": "Wavy rings spreading from one point",
            "Cascade": "Wavy bands falling from top to bottom",
        },
        PIGMENTS,
        ANY,
        None,
        2,
    ),
    Series(
        "Woodland",
        "Landscape",
        "Meadow",
        "Pale trunks keep time across a dappled floor.",
        land.birches,
        {
            "Birches in Leaf": "White birch trunks under green leaves",
            "Falling Leaves": "White birch trunks on a carpet of orange leaves",
            "Birches in Snow": "Bare birch trunks standing in snow",
        },
        DAYLIGHTS,
        (1.0, 0.8, 1.35),
        LOOSE,
    ),
)
