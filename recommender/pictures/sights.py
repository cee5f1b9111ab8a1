"""Sights: things and kinds of light that a picture clearly shows, whatever its label says.

The list is short and fixed, since visitors read these names with no curator between. None tells a person's origin,
faith, health or gender. A model holds each as a bit, so changing the list means raising `store.FORMAT`.
"""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from recommender.engine.arrays import Floats, Mask
from recommender.engine.pictures import light

# The least score in the picture index. Scenery is seldom mistaken, and a kind of picture is near to many.
SCENERY, THING, KIND = 2.75, 3.25, 3.5


class Seen(NamedTuple):
    """What the image model sees. Its words are among `USUAL_WORDS`, whose vectors are stored."""

    # To begin a sentence, and to follow "You love".
    name: StrOrPromise
    loved: StrOrPromise
    word: str
    least: float
    # What it is mistaken for. It must score higher than these.
    rivals: tuple[str, ...] = ()


class Measured(NamedTuple):
    """What a colour histogram shows."""

    name: StrOrPromise
    loved: StrOrPromise
    test: Callable[[Floats], Mask]


_ANIMALS = ("Horses", "Cattle", "Sheep", "Dogs", "Lions", "Deer")
SEEN = [
    Seen(
        _("The sea"), _("the sea"), "Seascapes", SCENERY, ("Landscapes", "Fields", "Trees", "Rivers", "pond", "house")
    ),
    Seen(_("The shore"), _("the shore"), "Beaches", SCENERY),
    Seen(_("Cliffs"), _("cliffs"), "Cliffs", THING),
    Seen(_("Boats"), _("boats"), "Boats", SCENERY),
    Seen(_("A river"), _("rivers"), "Rivers", SCENERY, ("Seascapes", "pond")),
    Seen(_("A landscape"), _("landscapes"), "Landscapes", SCENERY, ("Seascapes", "Abstraction", "pond")),
    Seen(_("Mountains"), _("mountains"), "Mountains", SCENERY),
    Seen(_("Trees"), _("trees"), "Trees", SCENERY),
    Seen(_("Fields"), _("fields"), "Fields", SCENERY),
    Seen(_("A garden"), _("gardens"), "Gardens", SCENERY),
    Seen(_("Flowers"), _("flowers"), "Flowers", THING),
    Seen(_("Fruit"), _("fruit"), "Fruit", THING),
    Seen(
        pgettext_lazy("in a picture", "Still life"),
        _("still lifes"),
        "Still life",
        KIND + 0.5,
        ("Portraits", "Interiors"),
    ),
    Seen(_("The city"), _("the city"), "Cityscapes", SCENERY, ("Villages", "Landscapes", "Night")),
    Seen(_("A bridge"), _("bridges"), "Bridges", THING),
    Seen(_("A portrait"), _("portraits"), "Portraits", KIND),
    Seen(_("Children"), _("paintings of children"), "Children", THING),
    Seen(_("A crowd"), _("crowded scenes"), "Crowds", THING),
    Seen(pgettext_lazy("in a picture", "Dancing"), _("dancing"), "Dancing", KIND, ("Musicians", "Bathing")),
    Seen(_("Music"), _("scenes of music"), "Musical instruments", THING),
    Seen(pgettext_lazy("in a picture", "Reading"), _("scenes of reading"), "Reading", THING),
    Seen(_("Horses"), _("horses"), "Horses", THING, _ANIMALS),
    Seen(_("Cattle"), _("cattle"), "Cattle", THING, _ANIMALS),
    Seen(_("Sheep"), _("sheep"), "Sheep", THING, _ANIMALS),
    Seen(_("A dog"), _("dogs"), "Dogs", THING, _ANIMALS),
    Seen(_("Birds"), _("birds"), "Birds", THING),
    Seen(_("Snow"), _("snow"), "Snow", SCENERY),
    Seen(_("A sky full of cloud"), _("cloudy skies"), "Clouds", SCENERY),
    Seen(_("Mist"), _("mist"), "Fog", SCENERY),
    Seen(_("A low sun"), _("the light of a low sun"), "Sunsets", SCENERY),
    Seen(_("Night"), _("the night"), "Night", THING),
    Seen(_("Moonlight"), _("moonlight"), "Moon", THING),
]
MEASURED = [
    Measured(_("Deep shadow"), _("deep shadow"), light.is_dark),
    Measured(_("Pale, airy tones"), _("pale, airy pictures"), light.is_pale),
    Measured(_("Strong colour"), _("strong colour"), light.is_vivid),
    Measured(_("All that blue"), _("blue"), light.is_blue),
]
SIGHTS: list[Seen | Measured] = [*SEEN, *MEASURED]
