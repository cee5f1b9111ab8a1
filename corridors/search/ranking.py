"""The paintings that a query finds, in order. They are the same for every visitor."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corridors import cache
from corridors.plan import FloorPlan
from corridors.search import meaning
from corridors.search.admission import turn_to_search
from corridors.search.colours import colours_named, richest_in
from corridors.search.meaning import PictureSearch, Ranking
from corridors.visit import Visit
from museum.search.labels import Part
from museum.search.matching import MOST_CORRECTED, Matches, find
from museum.search.query import respell, words_of
from museum.search.terms import SMALL_WORDS
from recommender.engine.arrays import Floats
from recommender.model.predictions import Ids
from recommender.search.store import load_index, published_version


@dataclass(frozen=True)
class Found:
    paintings: Ids
    by_picture: NDArray[np.bool_]
    likeness: Floats | None = None
    # The query as it was searched for, and the words that changed. Both are empty unless a spelling was corrected.
    corrected: str = ""
    corrections: dict[str, str] = field(default_factory=dict)
    # For each word that was required, the terms that count as it.
    forms: list[set[str]] = field(default_factory=list)
    # If no label has all the words: how many have each.
    each_word: dict[str, int] = field(default_factory=dict)


def match_labels(plan: FloorPlan, query: str, *, unfinished: bool = False) -> Matches:
    is_word = partial(meaning.is_word, query)
    return find(query, plan.revision, plan.published, behind=plan.unhung, unfinished=unfinished, is_word=is_word)


def found_by(visit: Visit, query: str, *, pictures: bool = True) -> Found:
    """Without `pictures`, by the labels alone. With them, an empty query finds everything."""
    if pictures and not query:
        everything = np.append(visit.plan.hung, visit.plan.unhung)
        return Found(everything, np.zeros(len(everything), bool))

    def search(keys: list[Any]) -> dict[Any, Found]:
        with turn_to_search():
            return {keys[0]: _search(visit, query, pictures)}

    key = visit.plan, query, pictures and (visit.model.version, meaning.version())
    return cache.get_many(cache.searches, [key], search)[0]


def _search(visit: Visit, query: str, pictures: bool) -> Found:
    matches = match_labels(visit.plan, query)
    index = load_index(published_version()) if pictures else None
    search = PictureSearch(visit.plan, index) if index else None
    if search and len(matches.words) > 1 and not len(matches.paintings):
        matches = _with_names_corrected(visit.plan, query, matches)
    meant = respell(query, matches.corrections)
    if search and matches.corrections and search.is_miscorrected(query, meant):
        matches, meant = meaning.match_uncorrected(visit.plan, query), query
    if pictures and (colours := colours_named(meant)):
        ranking = _by_colour(visit, colours, matches)
    else:
        ranking = search.rank(meant, matches) if search else Ranking.of_labels(matches)
    counts = {word.text: int(np.count_nonzero(scores)) for word, scores in matches.words.items() if word.is_plain}
    return Found(
        *ranking,
        corrected=meant if matches.corrections else "",
        corrections=matches.corrections,
        forms=matches.forms,
        each_word={} if len(matches.paintings) else {word: count for word, count in counts.items() if count},
    )


def _with_names_corrected(plan: FloorPlan, query: str, matches: Matches) -> Matches:
    """No label need have all of "Rembrant boat", since the name only says whose pictures to look at."""
    names: dict[str, str] = {}
    unknown = [word.text for word, scores in matches.words.items() if word.is_plain and not scores.any()]
    for text in unknown[:MOST_CORRECTED]:
        name = " ".join(word.text for word in words_of(query) if word.text == text or word.text in SMALL_WORDS)
        alone = find(name, plan.revision, plan.published, is_word=partial(meaning.is_word, query))
        if Part.ARTIST in alone.parts:
            names |= alone.corrections
    return replace(meaning.match_uncorrected(plan, respell(query, names)), corrections=names) if names else matches


def _by_colour(visit: Visit, colours: list[str], matches: Matches) -> Ranking:
    """Paintings or artists that are called just that, then those richest in it, then other labels that mention it."""
    coloured = richest_in(visit.model, *colours)
    coloured = coloured[np.isin(coloured, visit.plan.hung)]
    called = matches.paintings[matches.exact | (matches.parts == Part.ARTIST)]
    ranked = np.concatenate([called, coloured, matches.paintings])
    ranked = ranked[np.sort(np.unique(ranked, return_index=True)[1])]
    return Ranking(ranked, ~np.isin(ranked, matches.paintings))
