"""How far each painting that a search found is the thing wished for, on the recommender's scale of deviations."""

import numpy as np

from corridors.search.ranking import Found
from museum.search.labels import Part
from museum.search.matching import Matches
from recommender.engine.arrays import Floats
from visitors.hints import CLEAR

# Pictures run from the faintest that was found to the one in this place, and a little beyond.
FAINTEST, STRONG, STRONG_PLACE, STRONGEST = 0.75, 3.0, 5, 4.0
# Among 566 real paintings, nonsense and things that none shows mostly leave the best picture's score below this.
# It follows the scale of `recommender.engine.picture_search`.
LIKENESS_BY_CHANCE = 3.1
# By the part of the label that has the words: the strength by words alone, what they add to a picture's, and the
# least that the two then make. An artist, a style or a subject is a fact, and a title may be a figure of speech.
_BY_PART = {
    Part.PRIVATE: (0, 0, 0),
    Part.OTHER: (1.25, 0.25, 0),
    Part.DESCRIPTION: (1.25, 0.25, 0),
    Part.CATEGORY: (STRONG, 1.25, 2.5),
    Part.TITLE: (STRONG, 0.5, CLEAR),
    Part.ARTIST: (STRONG, 1.25, 2.5),
}
_TABLE = np.array([_BY_PART[part] for part in Part])


def strengths(found: Found, matches: Matches) -> Floats:
    """One for each of `found.paintings`. `matches` are those of the same query."""
    parts = np.zeros(found.paintings.max(initial=0) + 2, np.uint8)
    parts.put(matches.paintings, matches.parts, mode="clip")
    alone, added, least = _TABLE[parts[found.paintings]].T
    if found.likeness is None:
        # Equal matches of labels are in no telling order, and the paintings of a colour are.
        by_colour = np.linspace(STRONG, FAINTEST, len(alone))
        return np.asarray(by_colour if found.by_picture.any() else alone)
    return np.asarray((_by_likeness(found.likeness, found.likeness[found.by_picture]) + added).clip(least, STRONGEST))


def _by_likeness(likeness: Floats, of_guesses: Floats) -> Floats:
    falling = -np.sort(-likeness)
    strong, faintest = falling[:STRONG_PLACE][-1], (of_guesses if len(of_guesses) else falling).min()
    scaled = STRONG + (STRONG - FAINTEST) * (likeness - strong) / max(strong - faintest, 1)
    # What may be chance is never a clear answer.
    share = 1 if falling[0] > LIKENESS_BY_CHANCE else 0.9 * CLEAR / STRONGEST
    return np.asarray(share * scaled.clip(FAINTEST, STRONGEST))
