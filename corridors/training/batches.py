"""The guided training: a batch of paintings chosen to learn a newcomer's taste."""

from contextlib import suppress
from functools import cached_property

import numpy as np
from django.db.models import F

from corridors.covers import presentable
from corridors.visit import Visit, model_at
from museum.models import Painting
from recommender.engine.taste import Hints
from recommender.engine.training.informed import next_informed
from recommender.model.predictions import Ids, by_position, shuffled
from recommender.model.store import Model
from recommender.models import RecommenderSettings
from visitors import sql
from visitors.identity import Identity
from visitors.models import Rating, Visitor


class Training:
    """Where a visitor stands. Any rating counts towards the batch, wherever it was given; a skip does not."""

    def __init__(self, identity: Identity, visit: Visit, length: int) -> None:
        self._visit = visit
        self._visitor = visitor = identity.visitor
        self._own = visit.ratings
        self._seed = identity.seed
        hung = presentable(visit.plan, visit.plan.hung)
        self._unasked = hung[self._own.of(hung) == 0]
        if visitor and (skipped := sql.skipped_by(visitor.pk)):
            self._unasked = self._unasked[~np.isin(self._unasked, skipped)]
        given = visitor.batch_ratings().count() if visitor and visitor.training_from else len(self._own.values)
        self.answered = min(given, length)
        self.total = min(length, self.answered + len(self._unasked))

    @property
    def can_continue(self) -> bool:
        return len(self._unasked) > 0

    @cached_property
    def painting(self) -> Painting | None:
        """The one to ask about now, or None at the end of the batch."""
        if self.answered >= self.total:
            return None
        asked = self._choose(self._own.paintings, self._own.values, self._unasked)
        return next(iter(self._visit.plan.paintings([asked])), None)

    def upcoming(self) -> list[Painting]:
        """The paintings likely to follow this one, for preloading. Which it is may depend on the answer."""
        if self.painting is None or self.answered + 1 >= self.total:
            return []
        rated = np.append(self._own.paintings, self.painting.pk)
        rest = self._unasked[self._unasked != self.painting.pk]
        following = {self._choose(rated, np.append(self._own.values, value), rest) for value in Rating.Value.values}
        return self._visit.plan.paintings(sorted(following))

    def _choose(self, rated: Ids, values: Ids, unasked: Ids) -> int:
        model, hints = self._model, self._visit.hints
        # They have had their say on those of the grids, so those come last.
        if hints and len(fresh := unasked[~np.isin(unasked, hints.shown)]):
            unasked = fresh
        if model.predictor and self._visit.plan.settings.selector == RecommenderSettings.Selector.INFORMED:
            known = model.positions(rated)
            available = np.zeros(len(model.painting_ids) + 1, bool)
            available[model.positions(unasked)] = True
            given = values[known >= 0].astype(np.float32)
            best = next_informed(model.predictor, known[known >= 0], given, available[:-1], self._seed, self._hints)
            if best is not None:
                return int(model.painting_ids[best])
        elif len(in_sequence := model.sequence[np.isin(model.sequence, unasked)]):
            return int(in_sequence[0])
        return int(unasked[shuffled(unasked, self._seed).argmin()])

    @cached_property
    def _model(self) -> Model:
        return training_model(self._visitor, self._visit)

    @cached_property
    def _hints(self) -> Hints:
        return by_position(self._visit.hints, self._model)


def training_model(visitor: Visitor | None, visit: Visit) -> Model:
    """The model at their last answer, so that a refit does not swap the paintings before their eyes."""
    if visitor and visitor.model_version:
        with suppress(LookupError):
            return model_at(visitor.model_version)
    return visit.model


def continue_training(visitor: Visitor | None, order: int | None = None) -> None:
    """Begin another batch, unless they have answered since `order`."""
    if visitor:
        row = Visitor.objects.filter(pk=visitor.pk)
        (row.filter(last_order__lt=order) if order else row).update(training_from=F("revision") + 1)
        visitor.refresh_from_db(fields=["training_from"])


def last_answered(visitor: Visitor | None) -> int | None:
    """The painting of the batch's latest rating or skip given in training."""
    if visitor is None:
        return None
    rated = visitor.batch_ratings().filter(corridor=Rating.TRAINING).values_list("first_revision", "painting")
    answers = [*rated, *visitor.batch_skips().values_list("revision", "painting")]
    return max(answers)[1] if answers else None
