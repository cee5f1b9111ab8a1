"""Which paintings are put before a visitor who has not asked for them: in training, on a cover or in a door."""

import numpy as np

from corridors.kinds import FOR_YOU, Corridor
from corridors.look import look_of
from corridors.plan import FloorPlan
from corridors.visit import Visit
from corridors.walks import first_of
from recommender.engine.hybrid.prior import GUESS
from recommender.model.predictions import Ids, shuffled


def presentable(plan: FloorPlan, paintings: Ids) -> Ids:
    """Without those that a curator keeps out of training and covers."""
    return paintings[~np.isin(paintings, list(plan.kept_out))] if plan.kept_out else paintings


def presentable_list(plan: FloorPlan, paintings: list[int]) -> list[int]:
    return [pk for pk in paintings if pk not in plan.kept_out]


def glimpses(visit: Visit, corridor: Corridor, count: int) -> list[int]:
    """The first so many of its paintings that a door may show."""
    first = visit.walk.page(corridor, count).paintings
    if len(shown := presentable_list(visit.plan, first)) == len(first):
        return first
    others = first_of(corridor.order or visit.walk.order, presentable(visit.plan, corridor.paintings), count)
    return list(dict.fromkeys(shown + others.tolist()))[:count]


def poster(plan: FloorPlan, corridor: Corridor) -> list[int]:
    """The painting above its wall text, if any."""
    return next(([pk] for pk in map(int, corridor.paintings) if pk not in plan.kept_out), [])


def chosen_covers(plan: FloorPlan) -> list[int]:
    """Those of the curator's list that can be the cover now, in its order."""
    return presentable_list(plan, [pk for pk in look_of(plan).covers if plan.hangs(pk)])


def personal_cover(visit: Visit, elsewhere: list[int]) -> list[int]:
    """The one that they are likeliest to love, if possible among those that are not `elsewhere` on the page."""
    if chosen := chosen_covers(visit.plan):
        best = first_of(visit.walk.order, np.array(chosen), len(elsewhere) + 1).tolist()
    else:
        best = glimpses(visit, visit.plan.corridors[FOR_YOU], len(elsewhere) + 1)
    return sorted(best, key=elsewhere.__contains__)[:1]


def newcomers_cover(visit: Visit) -> list[int]:
    """The curator's first, or else the one that many like, or else the image model's guess. Empty if there is none."""
    plan, model = visit.plan, visit.model
    liked = [model.cover] if model.cover and plan.hangs(model.cover) else []
    if first := chosen_covers(plan) or presentable_list(plan, liked):
        return first[:1]
    hung = presentable(plan, plan.hung)
    if model.predictor and len(hung):
        guess = np.append(model.predictor.prior.loadings[:, GUESS], 0).take(model.positions(hung))
        hung = hung[guess == guess.max()]
    return [int(hung[shuffled(hung).argmin()])] if len(hung) else []
