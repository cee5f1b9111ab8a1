"""Wishes follow the collection, and gain from the image model when it arrives."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from corridors.plan import floor_plan
from corridors.visit import visit_for
from corridors.wishes.finding import state_of_search, things_in
from museum.jobs import Progress, Task, Unfinished
from museum.models import Job, Museum
from recommender.model.store import newest_model
from visitors.giving_hints import renew_wish
from visitors.models import Visitor, Wish

# Each wish costs a search, so those of visitors who have been away longer wait until they are back.
LATELY = timedelta(days=2)
REST = timedelta(minutes=2)
SECONDS_AT_ONCE = 10


def _outdated(state: str) -> QuerySet[Wish]:
    wishes = Wish.objects.present().filter(visitor__seen_at__gte=timezone.localdate() - LATELY)
    return wishes.exclude(text="").exclude(searched=state)


def _is_due(eager: bool) -> bool:
    if not eager and Job.objects.filter(kind="wishes", finished_at__gt=timezone.now() - REST).exists():
        return False
    model = newest_model()
    return _outdated(state_of_search(Museum.load().revision, model.paintings if model else 0)).exists()


@Task("wishes", gettext_lazy("Find paintings for visitors’ wishes"), rank=95, due=_is_due)
def renew_wishes(argument: str, progress: Progress) -> str:
    began, revision, model = time.monotonic(), Museum.load().revision, newest_model()
    state = state_of_search(revision, model.paintings if model else 0)
    wishes = list(_outdated(state).select_related("visitor").defer("strengths").order_by("-visitor__seen_at", "-pk"))
    for done, wish in enumerate(wishes):
        if done and time.monotonic() - began > SECONDS_AT_ONCE:
            raise Unfinished
        progress(done, len(wishes))
        visit = visit_for(floor_plan(revision), model.version if model else "", None)
        with suppress(Visitor.DoesNotExist):
            renew_wish(wish, things_in(visit, wish.text), state)
    return _("Recent visitors’ wishes are up to date.")
