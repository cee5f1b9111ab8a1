"""Sorting pictures into colour corridors whose addresses and names outlive each re-clustering."""

import numpy as np
from django.db import transaction
from django.db.models import QuerySet

from museum.bulk_edits import BATCH
from museum.changes import renew_revision
from museum.languages import gettext_in
from museum.models import Museum
from museum.text import fold
from recommender.engine.arrays import Floats, Ints
from recommender.engine.pictures.palette import colour_clusters, nearest_cluster, overlaps, signature_colours
from recommender.models import ColourCorridor, Features, RecommenderSettings, pack, unpack
from recommender.pictures.colour_names import NAMED_COLOURS, name_colours
from recommender.pictures.features import hung_features

# Fresh clusters replace the current ones only if they cut the misfit to this share, so that corridors hold still.
WORTH_MOVING = 0.97


def place_new_pictures() -> None:
    """Put pictures that have no corridor into the nearest one."""
    corridors = _corridors_in_use()
    pictures, histograms = _histograms(Features.objects.filter(colour_corridor=None))
    if corridors and len(pictures):
        with transaction.atomic():
            _assign(pictures, nearest_cluster(histograms, _centres(corridors)), corridors)


def recluster() -> int:
    """Cluster the hung paintings, and return how many corridors they make."""
    pictures, histograms = _histograms(hung_features())
    if not len(pictures):
        return 0
    labels, centres = colour_clusters(histograms, RecommenderSettings.load().colour_corridors)
    current = _centres(_corridors_in_use())
    if len(current) == len(centres) and _misfit(histograms, centres) >= WORTH_MOVING * _misfit(histograms, current):
        current_labels = nearest_cluster(histograms, current)
        if len(set(current_labels.tolist())) == len(current):
            labels, centres = current_labels, current
    with transaction.atomic():
        corridors = _save_corridors(centres)
        _assign(pictures, labels, corridors)
        surplus = ColourCorridor.objects.exclude(pk__in=[corridor.pk for corridor in corridors])
        Features.objects.filter(colour_corridor__in=surplus).update(colour_corridor=None)
        # A corridor that a curator named stays, empty, for when there is room for it again.
        surplus.filter(given_name="", translations={}).delete()
    return len(corridors)


def _save_corridors(centres: Floats) -> list[ColourCorridor]:
    """A corridor for each centre: the most alike of the old ones, or a new one."""
    from scipy.optimize import linear_sum_assignment

    old = list(ColourCorridor.objects.select_for_update().order_by("pk"))
    corridors = [ColourCorridor() for _ in centres]
    if old:
        # Named corridors count double: they are the first to be kept, and get the closest match.
        likeness = overlaps(centres, _centres(old)) * [2 if corridor.is_written else 1 for corridor in old]
        for new, former in zip(*linear_sum_assignment(likeness, maximize=True), strict=True):
            corridors[new] = old[former]
    names = name_colours(signature_colours(centres), [c.suggested_name for c in corridors], _taken(old))
    for corridor, centre, (name, swatch) in zip(corridors, centres, names, strict=True):
        corridor.suggested_name, corridor.swatch, corridor.centre = name, swatch, pack(centre)
    # In bulk, because a single save means a curator's edit and queues this work again.
    ColourCorridor.objects.bulk_update([c for c in corridors if c.pk], ["suggested_name", "swatch", "centre"])
    ColourCorridor.objects.bulk_create([c for c in corridors if not c.pk])
    return corridors


def _taken(corridors: list[ColourCorridor]) -> list[str]:
    """The suggestions that would read, in some language, like a name that a curator has given."""
    given = {fold(c.given_name) for c in corridors}
    given |= {fold(c.translation("given_name", code)) for c in corridors for code in c.translations}
    codes = Museum.load().languages.offered
    return [name for name in NAMED_COLOURS if any(fold(gettext_in(code, name)) in given for code in codes)]


def _assign(pictures: Ints, labels: Ints, corridors: list[ColourCorridor]) -> None:
    placed = dict(Features.objects.values_list("pk", "colour_corridor"))
    for label, corridor in enumerate(corridors):
        moving = [pk for pk in pictures[labels == label].tolist() if placed.get(pk) != corridor.pk]
        for start in range(0, len(moving), BATCH):
            Features.objects.filter(pk__in=moving[start : start + BATCH]).update(colour_corridor=corridor)
    renew_revision()


def _corridors_in_use() -> list[ColourCorridor]:
    return list(ColourCorridor.objects.filter(pk__in=Features.objects.values("colour_corridor")).order_by("pk"))


def _centres(corridors: list[ColourCorridor]) -> Floats:
    return unpack([corridor.centre for corridor in corridors])


def _histograms(features: QuerySet[Features]) -> tuple[Ints, Floats]:
    rows = list(features.order_by("pk").values_list("pk", "colour"))
    return np.array([row[0] for row in rows], np.int64), unpack([row[1] for row in rows])


def _misfit(histograms: Floats, centres: Floats) -> float:
    return float((1 - overlaps(histograms, centres).max(axis=1)).mean())
