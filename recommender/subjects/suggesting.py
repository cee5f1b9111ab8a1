"""The job that finds the vocabulary in the pictures."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from django.db import transaction

from museum.bulk_edits import batches
from museum.jobs import Progress
from museum.models import Painting
from recommender.engine.picture_search import PictureIndex
from recommender.models import SubjectSuggestion, VocabularyChange
from recommender.search.phrases import PARALLEL_WORDS
from recommender.search.store import load_index, published_version
from recommender.search.text_vectors import keep_only, read_vectors, store_vectors
from recommender.search.vocabulary import VOCABULARY
from recommender.subjects.sensitive import COMPARED_WITH, is_sensitive

# Below this, a suggestion is more often wrong than right.
LEAST_SCORE = 3

# A painting's id, a word and a score.
Suggestion = tuple[int, str, float]


def suggest(progress: Progress) -> None:
    """Replace the stored suggestions. Curators' decisions are kept apart, and applied when these are read."""
    index = load_index(published_version())
    wanted = _seen(index, [*VOCABULARY, *_own_words(index, progress)]) if index else set()
    rows = SubjectSuggestion.objects.values_list("pk", "painting", "word", "score")
    stored = {(painting, word, score): pk for pk, painting, word, score in rows}
    for outdated in batches([stored[each] for each in stored.keys() - wanted]):
        SubjectSuggestion.objects.filter(pk__in=outdated).delete()
    for new in batches(sorted(wanted - stored.keys())):
        _store(new)


def forget_unused_texts() -> None:
    titles = Painting.objects.values_list("title", flat=True)
    added = VocabularyChange.objects.values_list("word", flat=True)
    phrases = index.glossary.phrases if (index := load_index(published_version())) else []
    keep_only(chain([""], COMPARED_WITH, titles, added, phrases, *PARALLEL_WORDS))


def _own_words(index: PictureIndex, progress: Progress) -> list[str]:
    added = VocabularyChange.objects.filter(suggested=True).exclude(word__in=VOCABULARY)
    words = list(added.values_list("word", flat=True))
    store_vectors([*COMPARED_WITH, *words], progress)
    return [word for word in words if not is_sensitive(word, read_vectors([word])[0], index)]


def _seen(index: PictureIndex, words: list[str]) -> set[Suggestion]:
    scores = index.scores(read_vectors(words))
    places, columns = np.nonzero(scores >= LEAST_SCORE)
    found = zip(index.paintings[places].tolist(), columns.tolist(), scores[places, columns].tolist(), strict=True)
    return {(painting, words[column], round(score, 2)) for painting, column, score in found}


@transaction.atomic
def _store(suggestions: Sequence[Suggestion]) -> None:
    """But for paintings that have been deleted since they were indexed."""
    named = Painting.objects.filter(pk__in=[painting for painting, _word, _score in suggestions])
    remaining = set(named.values_list("pk", flat=True))
    SubjectSuggestion.objects.bulk_create(
        SubjectSuggestion(painting_id=painting, word=word, score=score)
        for painting, word, score in suggestions
        if painting in remaining
    )
