"""Paintings as one visitor meets them: with their prediction, their own rating, and why."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from corridors.reasons.choosing import Cause, choose_causes
from corridors.reasons.wording import NO_REASON, Reason, wording_in
from corridors.visit import Visit
from museum.models import Painting


class Recommendation(NamedTuple):
    painting: Painting
    predicted: float
    rating: int | None
    reason: Reason


def recommend(
    visit: Visit, ids: Sequence[int], *, explained: bool = True, shown: Mapping[int, Cause | None] | None = None
) -> list[Recommendation]:
    """By the visitor's present ratings, whichever walk put the paintings in this order.

    Reasons are varied along the list. `shown` has those that an open page gives already.
    """
    plan, wording = visit.plan, wording_in(visit.plan)
    hung = [pk for pk in ids if plan.hangs(pk)]
    array = np.array(hung, np.int64)
    predicted = dict(zip(hung, visit.predictions.predicted(array).tolist(), strict=True))
    ratings = dict(zip(hung, visit.ratings.of(array).tolist(), strict=True))
    unrated = [pk for pk, rating in ratings.items() if not rating] if explained else []
    causes = choose_causes(visit, unrated, [predicted[pk] for pk in unrated], shown or {})
    cited = [cause.earlier for cause in causes.values() if cause.earlier]
    ratings |= zip(cited, visit.ratings.of(np.array(cited, np.int64)).tolist(), strict=True)
    rows = {painting.pk: painting for painting in plan.paintings([*dict.fromkeys(hung + cited)])}

    def reason(pk: int) -> Reason:
        cause = causes.get(pk)
        if cause is None:
            return wording.own.get(ratings[pk], NO_REASON)
        if cause.earlier in rows:
            return wording.likeness(cause, rows[cause.earlier], ratings[cause.earlier])
        if cause.kind == "wish":
            return wording.wish(cause, visit.hints.wished[cause.number])
        return wording.plain.get(cause.kind, NO_REASON)

    return [Recommendation(rows[pk], predicted[pk], ratings[pk] or None, reason(pk)) for pk in hung if pk in rows]
