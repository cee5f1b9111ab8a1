"""The series that the studies belong to: how each is painted, and the words for its labels."""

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
# The subjects on the labels. A study has one if a word of what it shows begins like one of these.
SUBJECT_WORDS = {
    "Birds": "bird",
    "Boats": "boat",
    "Bottles": "bottle|vessel",
    "Bridges": "bridge",
    "Circles": "disc|ring|circle",
    "Fields": "field|meadow",
    "Flowers": "flower|poppies",
    "Fruit": "fruit",
    "Lakes and ponds": "lake|pond|lily",
    "Leaves": "lea[fv]|frond",
    "Moon": "moon",
    "Mountains": "mountain|crag",
    "Sea": "sea|surf|open water|harbour",
    "Snow": "snow",
    "Squares": "square|tile|block",
    "Trees": "tree|poplar|pine|willow|birch",
    "Waves": "surf|wavy",
}


@dataclass(frozen=True)
class Series:
    name: str
    genre: str
    studio: str
    about: str
    # Takes a palette's colours and the subject's index in `subjects`.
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
        name="Seascape",
        genre="Marine",
        studio="Harbour",
        about="Sky and water are laid in with long, level strokes.",
        paint=water.seascape,
        subjects={
            "Sails Offshore": "Sailing boats on open water under a wide sky",
            "The Headland": "A headland and one sailing boat on a calm sea",
            "Breakers": "Three lines of surf rolling in under clouds",
        },
        palettes=DAYLIGHTS,
        proportions=WIDE,
        brush=LEVEL,
    ),
    Series(
        name="Colour field",
        genre="Abstract",
        studio="Prism",
        about="Thin veils of colour float on a stained ground.",
        paint=abstract.colour_field,
        subjects={
            "Two Fields": "Two soft-edged blocks of colour, one above the other",
            "Three Fields": "Three soft-edged blocks of colour in a stack",
            "Threshold": "A narrow band between two hazy blocks of colour",
        },
        palettes=PIGMENTS,
        proportions=UPRIGHT,
        brush=FLAT,
    ),
    Series(
        name="Pointillist",
        genre="Landscape",
        studio="Meadow",
        about="Dots of unmixed colour blend in the eye.",
        paint=land.lakeside,
        subjects={
            "Tree by the Lake": "A broad tree on the bank of a lake, painted in dots",
            "Poplars": "A row of poplars mirrored in a river, painted in dots",
            "The Far Shore": "Slim trees before a lake and high hills, painted in dots",
        },
        palettes=DAYLIGHTS,
        proportions=WIDE,
        brush=DOTS,
    ),
    Series(
        name="Cut-out",
        genre="Botanical",
        studio="Paper",
        about="Leaf shapes seem cut from painted paper and pasted down.",
        paint=abstract.cut_outs,
        subjects={
            "Great Frond": "One large frond over discs on a coloured panel",
            "Herbarium": "Two rows of coloured panels, each holding a leaf",
            "Sea Garden": "Tall fronds side by side on coloured panels",
        },
        palettes=PIGMENTS,
        proportions=ANY,
        brush=None,
        enlargement=2,
    ),
    Series(
        name="Nocturne",
        genre="Marine",
        studio="Harbour",
        about="A few close tones describe water after dark.",
        paint=water.nocturne,
        subjects={
            "Night Sail": "A lone boat on moonlit water",
            "Harbour Lights": "A town's lamps and the moon reflected in a harbour",
            "The Bridge": "An arched bridge with lamps under the moon",
        },
        palettes=NIGHTS,
        proportions=(1.3, 1.0, 1.5, 0.85),
        brush=LEVEL,
    ),
    Series(
        name="Still life",
        genre="Still life",
        studio="Window",
        about="Plain things stand in a light that falls from the left.",
        paint=still_lifes.still_life,
        subjects={
            "Five Vessels": "Five bottles and jars grouped on a table",
            "Fruit and Bottles": "Four round fruits and two bottles against a dark wall",
            "The Pale Bowl": "A pale bowl in front of three tall vessels",
        },
        palettes=PIGMENTS,
        proportions=(1.2, 1.0, 1.3),
        brush=FLAT,
        enlargement=1.5,
    ),
    Series(
        name="Ink wash",
        genre="Landscape",
        studio="Paper",
        about="Each ridge is one wash of ink, fading into bare paper.",
        paint=land.mountains,
        subjects={
            "Sun over Peaks": "A red sun above misty mountain ridges",
            "Pine Ridge": "Pines on a dark crag before ranges lost in mist",
            "Birds Returning": "A flock of birds above misty mountains",
        },
        palettes=INKS,
        proportions=(0.62, 1.6, 0.75, 0.55, 2.0),
        brush=None,
    ),
    Series(
        name="Grid",
        genre="Abstract",
        studio="Compass",
        about="An uneven grid holds small changes of colour.",
        paint=abstract.grid,
        subjects={
            "Lantern": "A patchwork of squares, bright at the centre and dark at the edges",
            "Tesserae": "Rows of small uneven tiles on a pale ground",
            "Little Town": "A patchwork of squares, triangles and circles",
        },
        palettes=PIGMENTS,
        proportions=ANY,
        brush=FLAT,
        enlargement=2,
    ),
    Series(
        name="Water garden",
        genre="Botanical",
        studio="Window",
        about="There is no horizon, only leaves and what the water reflects.",
        paint=water.pond,
        subjects={
            "Lilies in Flower": "Rafts of flowering water lilies on a pond",
            "Sky in the Pond": "Lily pads drifting over a reflected sky",
            "Under the Willow": "Willow branches hanging over a lily pond",
        },
        palettes=DAYLIGHTS,
        proportions=(1.0, 1.3, 1.9, 1.1),
        brush=LOOSE,
    ),
    Series(
        name="Concentric",
        genre="Abstract",
        studio="Compass",
        about="Rings are divided so that each colour meets its contrast.",
        paint=abstract.discs,
        subjects={
            "Disc": "One large disc of quartered rings",
            "Carousel": "Five overlapping discs of quartered rings",
            "Rhythm": "Three discs of halved rings along one line",
        },
        palettes=PIGMENTS,
        proportions=ANY,
        brush=FLAT,
        enlargement=2,
    ),
    Series(
        name="Open air",
        genre="Landscape",
        studio="Meadow",
        about="Short, thick strokes follow the wind over farmland.",
        paint=land.fields,
        subjects={
            "Wheat and Cypresses": "Two slim trees at the edge of a wheat field",
            "Poppy Field": "Red poppies in a meadow with two round trees",
            "Wild Lavender": "Purple flowers before fields, slim trees and low hills",
        },
        palettes=DAYLIGHTS,
        proportions=WIDE,
        brush=LOOSE,
    ),
    Series(
        name="Ribbon",
        genre="Abstract",
        studio="Prism",
        about="Bands of colour run side by side and never cross.",
        paint=abstract.currents,
        subjects={
            "Current": "Wavy bands flowing from side to side",
            "Eddy": "Wavy rings spreading from one point",
            "Cascade": "Wavy bands falling from top to bottom",
        },
        palettes=PIGMENTS,
        proportions=ANY,
        brush=None,
        enlargement=2,
    ),
    Series(
        name="Woodland",
        genre="Landscape",
        studio="Meadow",
        about="Pale trunks keep time across a dappled floor.",
        paint=land.birches,
        subjects={
            "Birches in Leaf": "White birch trunks under green leaves",
            "Falling Leaves": "White birch trunks on a carpet of orange leaves",
            "Birches in Snow": "Bare birch trunks standing in snow",
        },
        palettes=DAYLIGHTS,
        proportions=(1.0, 0.8, 1.35),
        brush=LOOSE,
    ),
)
