"""Showing a visitor how their wish was understood."""

from typing import NamedTuple

import numpy as np

from corridors.covers import presentable
from corridors.visit import Visit
from corridors.wishes import wording
from museum.models import Painting
from recommender.engine.arrays import highest
from visitors.hints import Thing


class Answer(NamedTuple):
    thing: Thing
    # How many hung paintings are that thing, and the best few, unless it is to be avoided.
    size: int
    paintings: list[Painting]


def answers_to_wish(visit: Visit, each: int) -> list[Answer]:
    """One for each thing that it names. No painting is shown twice, nor one that is kept out of training."""
    hung, things = visit.plan.hung, visit.hints.things
    predicted, shown, answers = visit.predictions.predicted(hung), ~np.isin(hung, presentable(visit.plan, hung)), []
    for thing in things:
        strengths = thing.strengths(hung)
        fitting = np.flatnonzero((strengths > 0) & ~shown & (not thing.avoided))
        best = fitting[highest((strengths + predicted)[fitting], each)]
        shown[best] = True
        answers.append(Answer(thing, int(np.count_nonzero(strengths)), visit.plan.paintings(hung[best].tolist())))
    return answers


def remarks_on(answers: list[Answer]) -> list[str]:
    """What pictures cannot show: the things that are held back, and those that nothing answers."""
    held_back = [answer.thing for answer in answers if answer.size and answer.thing.avoided]
    unanswered = [answer.thing for answer in answers if not answer.size]
    remarks = [wording.held_back(held_back)] if held_back else []
    return [*remarks, wording.unanswered(unanswered)] if unanswered else remarks
