"""The pairings of typefaces. scripts/vendor.js copies their files into static/vendor/."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

# A browser fetches the second only for a page that has such letters.
SUBSETS = {
    "latin-ext": "U+100-2FF,U+1E00-1EFF",
    "latin": "U+0-FF,U+131,U+152-153,U+2BB-2BC,U+2000-206F,U+20AC,U+2122,U+2212",
}


class Face(NamedTuple):
    package: str
    cut: str
    weight: str
    # The mean width of a letter of English text, in ems.
    width: float = 0
    # Makes it look about as large as the standard face that it replaces.
    scale: float = 1

    def file(self, subset: str = "latin") -> str:
        return f"vendor/{self.package}/{self.package}-{subset}-{self.cut}.woff2"


class Pairing(NamedTuple):
    label: StrOrPromise
    heading: Face
    # For paintings' titles, and emphasis in a heading.
    italic: Face
    text: Face
    has_serifs: bool = True

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(face.file() for face in (self.heading, self.text, self.italic)))


PAIRINGS = {
    # Declared in base.css.
    "": Pairing(
        pgettext_lazy("typefaces", "Literary"),
        Face("newsreader", "300-normal", "300"),
        Face("newsreader", "400-italic", "400"),
        Face("instrument-sans", "wght-normal", "400 700"),
    ),
    "classical": Pairing(
        pgettext_lazy("typefaces", "Classical"),
        Face("playfair-display", "500-normal", "500", 0.4416, 0.92),
        Face("playfair-display", "400-italic", "400", 0.4172, 0.92),
        Face("source-sans-3", "wght-normal", "400 700", 0.4009, 1.07),
    ),
    "geometric": Pairing(
        pgettext_lazy("typefaces", "Geometric"),
        Face("jost", "wght-normal", "500", 0.4277, 0.94),
        Face("jost", "wght-italic", "400", 0.4047, 0.96),
        Face("jost", "wght-normal", "400 700", 0.4098, 1.07),
        has_serifs=False,
    ),
    "poster": Pairing(
        pgettext_lazy("typefaces", "Poster"),
        Face("archivo", "wght-normal", "800", 0.4707, 0.87),
        Face("archivo", "wght-italic", "500", 0.426, 0.87),
        Face("archivo", "wght-normal", "400 700", 0.4169, 1.02),
        has_serifs=False,
    ),
    "slab": Pairing(
        pgettext_lazy("typefaces", "Sturdy"),
        Face("zilla-slab", "600-normal", "600", 0.4259, 0.96),
        Face("zilla-slab", "400-italic", "400", 0.3929, 0.98),
        Face("libre-franklin", "wght-normal", "400 700", 0.4451, 0.97),
    ),
}
