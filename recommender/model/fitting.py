"""Fitting and publishing a model, and retiring old ones."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from django.core.files.storage import default_storage
from django.utils import timezone

from museum.images.files import names_in
from recommender.engine import predictors
from recommender.engine.lobby import choose_cover
from recommender.engine.network_weights import weigh_networks
from recommender.engine.pictures.palette import to_palettes
from recommender.engine.ratings import Ratings
from recommender.engine.training.selectors import training_sequence
from recommender.model.snapshot import take_snapshot, visitor_networks
from recommender.model.store import FOLDER, Model, newest_model, path_of, read_model, write_model
from recommender.models import RecommenderSettings, TasteModel
from recommender.search.sights import find_sights
from visitors.models import Visitor

# How long a walk can go on after its model is replaced.
MODEL_KEPT = timedelta(hours=2)
# After a refit, the next waits this many times as long as it took. That bounds the load, and the disk that models fill.
REST_FACTOR = 40
SHORTEST_REST, LONGEST_REST = timedelta(seconds=30), timedelta(minutes=30)


def publish_model() -> TasteModel:
    """Fit a model to the museum as it is, and make it the one in use."""
    began_at = timezone.now()
    chosen = RecommenderSettings.load()
    snapshot = take_snapshot()
    snapshot = replace(snapshot, content=snapshot.content.lightened())
    networks = visitor_networks(snapshot.visitor_ids)
    weighted = weigh_networks(snapshot.ratings, networks)
    # While one network alone has rated, it outweighs nobody, and a museum tried from one machine can learn.
    ratings = weighted if len(set(networks.tolist())) > 1 else snapshot.ratings
    last = newest_model()
    # Tuned hyperparameters carry over, but only within one predictor.
    previous = read_model(last.version).predictor if last and last.predictor == chosen.predictor else None
    predictor = predictors.fit(chosen.predictor, ratings, snapshot.content, previous)
    sequence = snapshot.painting_ids[:0]
    if chosen.selector in (chosen.Selector.VARIANCE, chosen.Selector.ENTROPY):
        asked = training_sequence(chosen.selector, ratings, chosen.decorrelate, chosen.training_length)
        sequence = snapshot.painting_ids[asked]
    palettes = to_palettes(snapshot.content.colour)
    sights = find_sights(snapshot.painting_ids, snapshot.content.colour)
    version = secrets.token_hex(6)
    ids = snapshot.painting_ids, snapshot.visitor_ids
    write_model(Model(version, chosen.predictor, predictor, *ids, sequence, palettes, sights))
    # The row follows the whole file, so no reader meets half of one.
    return TasteModel.objects.create(
        version=version,
        predictor=chosen.predictor,
        began_at=began_at,
        paintings=snapshot.ratings.paintings,
        embedded=int(snapshot.content.embedding.any(axis=1).sum()),
        visitors=snapshot.ratings.visitors,
        ratings=len(snapshot.ratings),
        cover=_cover(weighted, snapshot.painting_ids.tolist(), last.cover if last else None),
    )


def _cover(ratings: Ratings, painting_ids: list[int], current: int | None) -> int | None:
    position = choose_cover(ratings, painting_ids.index(current) if current in painting_ids else None)
    return None if position is None else painting_ids[position]


def refit_is_due(eager: bool) -> bool:
    """Whether anyone has rated since the last refit. `eager` skips the rest, and also notices a damaged file."""
    last = newest_model()
    now = timezone.now()
    # After the clock is set back, times no longer say which ratings the model has seen.
    if last is None or not last.began_at <= last.published_at <= now:
        return True
    rest = min(max(SHORTEST_REST, REST_FACTOR * (last.published_at - last.began_at)), LONGEST_REST)
    if not eager and now < last.published_at + rest:
        return False
    rated_since = Visitor.objects.filter(active_at__range=(last.began_at, now)).exists()
    return rated_since or (eager and read_model(last.version).predictor is None)


def retire_models() -> None:
    """Delete the models that were replaced more than MODEL_KEPT ago."""
    cutoff = timezone.now() - MODEL_KEPT
    for model, successor in pairwise(TasteModel.objects.order_by("pk")):
        if successor.published_at < cutoff:
            default_storage.delete(path_of(model.version))
            model.delete()


def sweep_model_files() -> None:
    """Delete the files that killed refits left unpublished."""
    published = {path_of(version) for version in TasteModel.objects.values_list("version", flat=True)}
    with suppress(FileNotFoundError):
        for path in set(names_in(FOLDER)) - published:
            if default_storage.get_modified_time(path) < timezone.now() - MODEL_KEPT:
                default_storage.delete(path)
