"""The paintings that answer a wish, as the museum's search finds them."""

from functools import partial

import numpy as np

from corridors.search.admission import turn_to_search
from corridors.search.colours import colours_named
from corridors.search.ranking import found_by, match_labels
from corridors.visit import Visit
from corridors.wishes.phrases import MOST_PHRASES, Phrase, phrases_of
from corridors.wishes.strengths import strengths
from museum.search.labels import Part
from museum.search.terms import SMALL_WORDS
from museum.text import fold
from recommender.pictures import model_files
from recommender.search.store import published_version
from visitors.hints import Thing


def things_in(visit: Visit, wish: str) -> list[Thing]:
    """Raises TooFast if searches are crowded."""
    with turn_to_search():
        # A whole title or name is one thing, whatever its words: "No Man's Land".
        is_whole = (matches := match_labels(visit.plan, wish)).exact.any() and not matches.corrections
        phrases = [Phrase(wish, False)] if is_whole else phrases_of(wish, partial(_belong_together, visit))
    things = []
    for phrase in phrases:
        things.append(thing := _search(visit, phrase))
        # No label has all of "stormy seas at night", but some may have one of its words.
        if not thing.is_answered and not phrase.avoided and len(words := phrase.text.split()) > 1:
            telling = [Phrase(word, False) for word in words if fold(word) not in SMALL_WORDS][:MOST_PHRASES]
            alone = [_search(visit, word, pictures=bool(colours_named(word.text))) for word in telling]
            things += [thing for thing in alone if thing.is_clear]
    return things[:MOST_PHRASES]


def state_of_search(museum_revision: str, modelled_paintings: int) -> str:
    """It changes when a search may find other paintings."""
    return f"{museum_revision}-{modelled_paintings}-{published_version() if model_files.is_ready() else ''}"


def _belong_together(visit: Visit, first: str, joining: str, second: str) -> bool:
    """As in "black and white", or in a title or a subject such as "Madonna and Child"."""
    if colours_named(first) and colours_named(second):
        return True
    if not fold(joining) or not SMALL_WORDS.isdisjoint({fold(first), fold(second)}):
        return False
    return bool((match_labels(visit.plan, f'"{first} {joining} {second}"').parts >= Part.CATEGORY).any())


def _search(visit: Visit, phrase: Phrase, *, pictures: bool = True) -> Thing:
    with turn_to_search():
        found = found_by(visit, phrase.text, pictures=pictures)
        matches = match_labels(visit.plan, phrase.text)
    hung = ~np.isin(found.paintings, visit.plan.unhung)
    text = found.corrected or phrase.text
    return Thing.found_in(text, phrase.avoided, found.paintings[hung], strengths(found, matches)[hung])
