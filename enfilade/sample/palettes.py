"""The studies' colours. A series decides what each place in a palette is for."""

from dataclasses import dataclass

import numpy as np

from enfilade.sample.canvas import Colour


@dataclass(frozen=True)
class Palette:
    name: str
    # As alt text says it.
    words: str
    codes: str

    @property
    def colours(self) -> list[Colour]:
        return [np.array(list(bytes.fromhex(code)), float) for code in self.codes.split()]


# Light, dark, then four colours, the leading one first.
PIGMENTS = (
    Palette("Ember", "crimson, orange and plum", "f3e2c4 2b1420 b3261e e8702a 6e1f3a f0b040"),
    Palette("Lagoon", "teal, sea green and coral", "eef0e2 10303c 12707c 6db8a4 e9806a e8c878"),
    Palette("Ultramarine", "deep blue, pale blue and yellow", "f2eee0 101a44 1f3f9e 6c9bd2 f0c030 d8503a"),
    Palette("Saffron", "yellow, amber and rust", "faf0d4 45301c eeb422 e07f22 a8452a 7c9a8c"),
    Palette("Orchard", "leaf green, olive and pink", "f1edd8 18291f 2f6b45 93a844 e8a8a0 dcb23c"),
    Palette("Rose", "pink, coral and burgundy", "fbeee4 3c1c2c e2909c e85c50 8c2848 f2c490"),
    Palette("Slate", "grey, charcoal and ochre", "e9e5da 1c1f26 59656f a9b0ae c8923a a4402e"),
    Palette("Iris", "violet, lilac and gold", "f0e8ec 1e1638 55398c a890cc e4a838 c04c7c"),
    Palette("Terracotta", "terracotta, sand and dark teal", "f0e4cc 2c221e b85c38 dcb484 28585c 8c9470"),
)
# High sky, low sky, the light itself, distance, water or foliage, and shadow.
DAYLIGHTS = (
    Palette("Morning", "clear blue and fresh green", "6ea4d8 dcebe8 fff8dc 7f9cc4 5f9a62 1f4a54"),
    Palette("Sunset", "orange, rose and violet", "5c5c9c f49858 ffe498 a06490 8a6c58 302850"),
    Palette("Dawn", "pale pink and lavender", "9cacd4 f8cdb8 fff2d8 a898c4 7c9c98 404c74"),
    Palette("Afternoon", "gold and warm green", "7cb0b8 f8e09c fff6cc b0a078 a8a040 3c5038"),
    Palette("Grey Day", "slate grey and dull green", "44546c c4c8bc f4ecd0 6c808c 50786c 1c2c34"),
    Palette("Noon", "cobalt and turquoise", "2c68c0 a8d8e8 ffffff 5c88c8 2c9c90 123c6c"),
    Palette("Evening", "amber and russet", "8c9ca8 f4d098 fff0c0 a88478 c87830 50282c"),
)
NIGHTS = (
    Palette("Blue and Gold", "deep blue", "0c1838 2c5484 f8dc90 1c3458 183c60 080e20"),
    Palette("Green and Silver", "dark blue-green", "0c2830 407c78 e8f4e0 204c50 1c4848 06161a"),
    Palette("Violet and Rose", "dusky violet", "1c1840 946084 ffdcc0 443060 382c58 100c22"),
    Palette("Grey and Pearl", "smoky grey", "20262e 6c7880 f8f0dc 404a54 38444c 101418"),
    Palette("Black and Copper", "black and coppery brown", "14121c 8c4c2c ffc878 3c2424 2c2024 0c080a"),
)
# Paper, ink, and the sun.
INKS = (
    Palette("Black Ink", "black ink on cream paper", "efe7d4 1a1c20 c8402c"),
    Palette("Indigo", "indigo on white paper", "f0efe8 16305c d86848"),
    Palette("Sepia", "brown ink on tan paper", "e2cba0 3a2618 b8382a"),
    Palette("Jade", "blue-green ink on ivory paper", "ebe6cc 12464a d8782c"),
)
