"""The portrait of a visitor's taste. It claims only what their own answers show."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
from django.urls import reverse

from corridors import cache
from corridors.covers import presentable
from corridors.foreign_text import marked_within
from corridors.kinds import FOR_YOU, Corridor
from corridors.look import look_of
from corridors.training import portrait_wording as wording
from corridors.traits import Trait, trait_at, traits_in
from corridors.visit import Visit
from museum.models import Painting
from recommender.engine.arrays import Mask
from recommender.engine.likings import FEWEST, Answers, Liking, find_likings
from recommender.model.predictions import Ids
from recommender.pictures.sights import Seen
from visitors.hints import CLEAR, Thing

PICTURES, FAVOURITES = 4, 5
# Only the commonest among the visitor's paintings are looked at, so that thousands of ratings stay quick.
MOST_TRAITS = 300
# Two traits rest on the same paintings if this share of those with either have both.
SAME_PAINTINGS = 0.8
MOST_ALIKE = 3


@dataclass(frozen=True)
class Statement:
    sentence: str
    evidence: list[str]
    paintings: list[Painting]
    # Where there is more of it.
    url: str = ""
    # Corridors that the same answers would speak for as well.
    alike: tuple[Corridor, ...] = ()
    seen_by_machine: bool = False


@dataclass(frozen=True)
class Portrait:
    rated: int
    picked: int
    loves: list[Statement]
    avoids: list[Statement]
    wishes: list[Statement]
    # Where no love is clear: why not, the paintings that they liked best, and those that the museum would try next.
    excuse: str
    favourites: list[Painting]
    guesses: list[Painting]

    @property
    def statements(self) -> list[Statement]:
        return self.loves + self.wishes + self.avoids


def portrait_of(visit: Visit) -> Portrait:
    found = _evidence(visit)
    stated = [(liking.loved, found.statement(visit, liking, turn)) for turn, liking in enumerate(found.likings)]
    loves = [statement for loved, statement in stated if loved]
    favourites = [] if loves else found.paintings_among(found.answers.liked, loved=True)[:FAVOURITES]
    wishes = _wishes(visit)
    guessing = favourites and not any(wish.paintings for wish in wishes)
    return Portrait(
        rated=int(np.count_nonzero(found.answers.ratings)),
        picked=int(found.answers.picked.sum()),
        loves=loves,
        avoids=[statement for loved, statement in stated if not loved],
        wishes=wishes,
        excuse="" if loves else wording.excuse(found.answers, wished=bool(visit.hints.wished)),
        favourites=visit.plan.paintings(favourites),
        guesses=visit.plan.paintings(_guesses(visit) if guessing else []),
    )


class _Evidence:
    """The visitor's answers about paintings that hang, and the traits of those."""

    def __init__(self, visit: Visit) -> None:
        traits, hints = traits_in(visit.plan, visit.model), visit.hints
        answered = np.unique(np.concatenate([visit.ratings.paintings, hints.picked, hints.passed]))
        self.paintings: Ids = answered[np.isin(answered, visit.plan.hung)]
        self.answers = Answers(visit.ratings.of(self.paintings).astype(float), np.isin(self.paintings, hints.picked))
        each = [traits.of(painting) for painting in self.paintings.tolist()]
        counts = Counter(trait for own in each for trait in own)
        self.traits = sorted(trait for trait, count in counts.most_common(MOST_TRAITS) if count >= FEWEST)
        rows = {trait: row for row, trait in enumerate(self.traits)}
        self.has = np.zeros((len(rows), len(each)), bool)
        for column, own in enumerate(each):
            self.has[[rows[trait] for trait in own if trait in rows], column] = True
        self.likings = find_likings(self.has, np.array([traits.worth[trait] for trait in self.traits]), self.answers)

    def paintings_among(self, among: Mask, *, loved: bool) -> list[int]:
        """The best liked first, or the least. A pick comes between the excellent and the good."""
        strengths = np.where(self.answers.ratings > 0, self.answers.ratings, 4.5)[among]
        ids: list[int] = self.paintings[among][np.argsort(-strengths if loved else strengths, kind="stable")].tolist()
        return ids

    def statement(self, visit: Visit, liking: Liking, turn: int) -> Statement:
        trait, members = trait_at(visit.plan, self.traits[liking.trait]), self.has[liking.trait]
        earlier = self.likings[:turn]
        unshown = members & ~self.has[[each.trait for each in earlier]].any(axis=0)
        bearing = unshown & (self.answers.liked if liking.loved else self.answers.disliked)
        same = (self.has & members).sum(axis=1) >= SAME_PAINTINGS * (self.has | members).sum(axis=1)
        alike = [trait_at(visit.plan, self.traits[row]) for row in np.flatnonzero(same) if row != liking.trait]
        corridors = [each for each in alike if isinstance(each, Corridor)]
        loves = sum(each.loved for each in earlier)
        return Statement(
            marked_within(wording.love(trait, loves) if liking.loved else wording.avoidance(trait), str(trait.name)),
            wording.evidence(self.answers, members, look_of(visit.plan).words_in_sentences, loved=liking.loved),
            visit.plan.paintings(self.paintings_among(bearing, loved=liking.loved)[:PICTURES]),
            _address(trait) if liking.loved else "",
            tuple(sorted(corridors, key=lambda each: -each.kind.worth)[:MOST_ALIKE]),
            isinstance(trait, Seen),
        )


@cache.cached_on_visit
def _evidence(visit: Visit) -> _Evidence:
    return _Evidence(visit)


def _address(trait: Trait) -> str:
    if isinstance(trait, Corridor):
        return trait.url
    return reverse("search", query={"q": str(trait.loved)}) if isinstance(trait, Seen) else ""


def _wishes(visit: Visit) -> list[Statement]:
    """What they said themselves: one statement for what they wish for, and one for what they would avoid."""
    statements = []
    for avoided in (False, True):
        if things := [thing for thing in visit.hints.things if thing.avoided == avoided]:
            paintings = [] if avoided else visit.plan.paintings(_answering(visit, things))
            statements.append(Statement(*wording.wish(things, shown=bool(paintings)), paintings))
    return statements


def _answering(visit: Visit, things: list[Thing]) -> list[int]:
    """Paintings that they have not yet met: the best for each thing in turn."""
    unmet = _unmet(visit, visit.plan.hung)
    unmet = unmet[np.argsort(-visit.predictions.predicted(unmet))]
    best = [unmet[thing.strengths(unmet) >= CLEAR][:PICTURES].tolist() for thing in things]
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*best)))))[:PICTURES]


def _guesses(visit: Visit) -> list[int]:
    first = visit.walk.page(visit.plan.corridors[FOR_YOU], 6 * PICTURES).paintings
    ids: list[int] = _unmet(visit, np.array(first, np.int64))[:PICTURES].tolist()
    return ids


def _unmet(visit: Visit, paintings: Ids) -> Ids:
    paintings = presentable(visit.plan, paintings)
    shown = np.isin(paintings, np.append(visit.hints.picked, visit.hints.passed))
    return np.asarray(paintings[(visit.ratings.of(paintings) == 0) & ~shown])
