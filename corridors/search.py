"""Finding paintings by their words, blind to case and accents, or by a colour."""

import re

import numpy as np

from corridors.plan import FloorPlan
from corridors.visit import Visit
from museum.models import Painting
from museum.search import filter_paintings, words_of
from recommender.engine.pictures.palette import colour_shares

# A painting has a colour if it covers this share of it, or half as much as in the painting that has most.
LEAST_SHARE = 0.06
MOST_BY_COLOUR = 240


def search_paintings(plan: FloorPlan, query: str) -> list[int]:
    """Hung paintings that have every word of the query: first those with it on the label, then the rest."""
    words = words_of(query)
    if not words:
        return [] if query.strip() else plan.hung.tolist()
    found = filter_paintings(Painting.objects.hung(), query)
    rows = found.values_list("pk", "search_text", "artist__key", "style__key")
    return [pk for _, pk in sorted((-_relevance(words, *texts), pk) for pk, *texts in rows)]


def _relevance(words: list[str], text: str, artist: str | None, style: str | None) -> int:
    """Whole words beat beginnings of words, which beat their middles; names beat titles, which beat descriptions."""
    names = f" {artist or ''} {style or ''} "
    title = text.partition("\n")[0] + " "
    return sum(
        8 * (f" {word} " in names)
        + 4 * (f" {word} " in title)
        + 2 * (f" {word}" in names + title)
        + (f" {word}" in text)
        for word in words
    )


def search_colour(visit: Visit, colour: str) -> list[int]:
    """The hung paintings with the most of the colour "#rrggbb", richest first."""
    model = visit.model
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour) or not model.palettes.size:
        return []
    shares = colour_shares(model.palettes, colour)
    best = np.argsort(-shares, kind="stable")[:MOST_BY_COLOUR]
    enough = best[shares[best] >= max(min(LEAST_SHARE, shares.max() / 2), LEAST_SHARE / 10)]
    return [pk for pk in model.painting_ids[enough].tolist() if visit.plan.hangs(pk)]
