"""Sights: things and kinds of light that a picture clearly shows, whatever its label says.

The list is short and fixed, since visitors read these names with no curator between. None tells a person's origin,
faith, health or gender. A model holds each as a bit, so changing the list means raising `store.FORMAT`.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from numpy.typing import NDArray

from recommender.engine.arrays import Floats, Mask
from recommender.engine.pictures import light
from recommender.search.store import load_index, published_version
from recommender.search.text_vectors import read_vectors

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
    Seen(_("Still life"), _("still lifes"), "Still life", KIND + 0.5, ("Portraits", "Interiors")),
    Seen(_("The city"), _("the city"), "Cityscapes", SCENERY, ("Villages", "Landscapes", "Night")),
    Seen(_("A bridge"), _("bridges"), "Bridges", THING),
    Seen(_("A portrait"), _("portraits"), "Portraits", KIND),
    Seen(_("Children"), _("paintings of children"), "Children", THING),
    Seen(_("A crowd"), _("crowded scenes"), "Crowds", THING),
    Seen(_("Dancing"), _("dancing"), "Dancing", KIND, ("Musicians", "Bathing")),
    Seen(_("Music"), _("scenes of music"), "Musical instruments", THING),
    Seen(_("Reading"), _("scenes of reading"), "Reading", THING),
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


def find_sights(paintings: NDArray[np.int64], histograms: Floats) -> NDArray[np.int64]:
    """For each of these rising ids, a number in which bit n is set if the picture shows `SIGHTS[n]`."""
    shown = np.zeros((len(paintings), len(SIGHTS)), bool)
    if histograms.size:
        shown[:, len(SEEN) :] = np.column_stack([sight.test(histograms) for sight in MEASURED])
    words = sorted({word for sight in SEEN for word in (sight.word, *sight.rivals)})
    with suppress(KeyError):  # The words' vectors are missing until the index is next published.
        if index := load_index(published_version()):
            _ids, here, there = np.intersect1d(paintings, index.paintings, return_indices=True)
            scores = dict(zip(words, index.scores(read_vectors(words))[there].T, strict=True))
            for place, sight in enumerate(SEEN):
                to_beat = np.max([scores[word] for word in (sight.word, *sight.rivals)], axis=0)
                shown[here, place] = scores[sight.word] >= to_beat.clip(sight.least)
    return np.asarray(shown @ (1 << np.arange(len(SIGHTS))))
