"""Counts what is searched for. A count has a day and a text, and nothing of who asked."""

import logging
import threading
from collections import Counter
from contextlib import closing
from datetime import timedelta

from django.db import Error, connection, transaction
from django.db.models import F
from django.utils import timezone

from corridors.models import SearchCount
from museum.search.query import required, words_of

logger = logging.getLogger(__name__)

# Counts wait so long in memory, so that no search waits for the disk or for another writer.
SAVE_AFTER_SECONDS = 1.0
MOST_TEXTS_A_DAY = 5000
KEPT = timedelta(days=365)

_lock = threading.Lock()
_waiting: Counter[tuple[str, bool]] = Counter()


def count_search(query: str, *, matched: bool) -> None:
    """`matched` says whether any label had its words. What may be an email address is not kept."""
    if "@" in query or not required(words_of(query)):
        return
    with _lock:
        if not _waiting:
            timer = threading.Timer(SAVE_AFTER_SECONDS, _save_in_thread)
            timer.daemon = True
            timer.start()
        _waiting[query.lower()[: SearchCount.LONGEST], matched] += 1


def take_counts() -> Counter[tuple[str, bool]]:
    with _lock:
        taken = _waiting.copy()
        _waiting.clear()
    return taken


def save_counts() -> None:
    if not (counts := take_counts()):
        return
    today = timezone.localdate()
    with transaction.atomic():
        rows = SearchCount.objects.filter(day=today)
        # In one order in every process, so that two cannot wait for each other.
        texts = sorted({text for text, _matched in counts})
        new = texts[: max(0, MOST_TEXTS_A_DAY - rows.count())]
        SearchCount.objects.bulk_create([SearchCount(day=today, text=text) for text in new], ignore_conflicts=True)
        for text in texts:
            missed = counts[text, False]
            rows.filter(text=text).update(times=F("times") + counts[text, True] + missed, missed=F("missed") + missed)
        SearchCount.objects.filter(day__lt=today - KEPT).delete()


def _save_in_thread() -> None:
    try:
        with closing(connection):
            save_counts()
    except Error as error:
        logger.warning("Some searches were not counted: %s", error)
