"""Suggested subjects as a curator meets them, and what the curator decides."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from museum import bulk_edits
from museum.jobs import enqueue
from museum.models import Museum, Painting, PaintingSubject, Subject
from museum.models.paintings import is_hung
from museum.name_edits import subject_called
from recommender.models import RefusedSubject, SubjectSuggestion, VocabularyChange
from recommender.search.vocabulary import VOCABULARY
from recommender.subjects.names import Meaning, SubjectNames, translations_of
from recommender.subjects.sensitive import has_sensitive_phrase


class Review:
    """Words and decisions are stored by name and resolved here, so a merge, renaming or deletion counts at once."""

    def __init__(self) -> None:
        self.meaning_of = cache(SubjectNames().meaning_of)
        changes = VocabularyChange.objects.order_by("word").values_list("word", "suggested")
        self._changes = [word for word, _suggested in changes]
        stopped = (self.meaning_of(word) for word, suggested in changes if not suggested)
        self.stopped = [meaning for meaning in dict.fromkeys(stopped) if not meaning.deleted]
        # A curator's word lasts as long as its subject.
        own = [word for word, suggested in changes if suggested and self.meaning_of(word).subject]
        meanings = {word: self.meaning_of(word) for word in [*VOCABULARY, *own]}
        self._words = {
            word: meaning
            for word, meaning in meanings.items()
            # A merge or a new name can make a harmless word say who someone is.
            if not (meaning.deleted or meaning in self.stopped or has_sensitive_phrase(meaning.name))
        }

    def is_suggested(self, meaning: Meaning) -> bool:
        return meaning in self._words.values()

    def suggested_like(self, meaning: Meaning) -> Meaning | None:
        """As the vocabulary spells it."""
        return next((each for each in self._words.values() if each == meaning), None)

    def waiting(self) -> dict[Meaning, list[int]]:
        """The hung paintings to decide on, the likeliest first. Subjects are in alphabetical order."""
        return self._waiting(self._words)

    def count(self) -> int:
        return sum(map(len, self.waiting().values()))

    def waiting_for(self, meaning: Meaning) -> list[int]:
        return self._waiting({word: each for word, each in self._words.items() if each == meaning}).get(meaning, [])

    def decided(self, meanings: Collection[Meaning]) -> dict[Meaning, set[int]]:
        """For each, the paintings that have it or are not to be offered it."""
        decided = defaultdict(set)
        subjects = {meaning.subject: meaning for meaning in meanings if meaning.subject}
        for subject, painting in PaintingSubject.objects.filter(subject__in=subjects).values_list(
            "subject", "painting"
        ):
            decided[subjects[subject]].add(painting)
        names = RefusedSubject.objects.values_list("name", flat=True).distinct()
        refused = RefusedSubject.objects.filter(name__in=[name for name in names if self.meaning_of(name) in meanings])
        for name, painting in refused.values_list("name", "painting"):
            decided[self.meaning_of(name)].add(painting)
        return decided

    def set_suggested(self, meaning: Meaning, *, suggested: bool) -> None:
        """Put a subject in the vocabulary, or take it out."""
        words = [word for word in self._changes if self.meaning_of(word) == meaning]
        VocabularyChange.objects.filter(word__in=words).delete()
        if not suggested or meaning not in map(self.meaning_of, VOCABULARY):
            VocabularyChange.objects.update_or_create(word=meaning.name, defaults={"suggested": suggested})
        enqueue("subjects")

    def _waiting(self, words: dict[str, Meaning]) -> dict[Meaning, list[int]]:
        # With a join, SQLite tries every word for every painting: 1.4 s at 50,000.
        hidden = Painting.objects.exclude(is_hung())
        rows = SubjectSuggestion.objects.filter(word__in=words).exclude(painting__in=hidden)
        by_word = defaultdict(list)
        for word, score, painting in rows.values_list("word", "score", "painting"):
            by_word[word].append((-score, painting))
        scored: dict[Meaning, list[tuple[float, int]]] = defaultdict(list)
        for word, found in by_word.items():
            scored[words[word]] += found
        decided, waiting = self.decided(scored), {}
        for meaning in sorted(scored, key=lambda each: each.form):
            skipped = decided[meaning]
            if paintings := [painting for _, painting in sorted(scored[meaning]) if painting not in skipped]:
                waiting[meaning] = list(dict.fromkeys(paintings))
        return waiting


def accept(name: str, paintings: Collection[int]) -> list[int]:
    """Gives the paintings that lacked the subject. It is not suggested for them again, however they may lose it."""
    if not paintings:
        return []
    refuse([name], paintings)
    subject, languages = subject_called(name), Museum.load().languages
    if not subject.translations and not subject.paintings.exists():
        subject.translations = translations_of(subject.name, set(languages.offered) - {languages.catalogue})
        subject.save(update_fields=["translations"])
    return bulk_edits.set_subject(Painting.objects.filter(pk__in=paintings), subject)


def refuse(names: Iterable[str], paintings: Collection[int]) -> None:
    rows = [RefusedSubject(name=name, painting_id=painting) for name in names for painting in paintings]
    RefusedSubject.objects.bulk_create(rows, bulk_edits.BATCH, ignore_conflicts=True)


@receiver(m2m_changed, sender=PaintingSubject)
def _subjects_changed(instance: Painting | Subject, action: str, pk_set: set[int], **signal_arguments: Any) -> None:
    if action != "post_remove":
        return
    if isinstance(instance, Subject):
        refuse([instance.name], pk_set)
    else:
        refuse(Subject.objects.filter(pk__in=pk_set).values_list("name", flat=True), [instance.pk])
