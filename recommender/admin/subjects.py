"""Reviewing suggested subjects, and finding the paintings for a subject of the curator's own."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from museum.admin.base import Context, FixedRowsAdmin, require
from museum.admin.display import list_url, log_paintings, painting_url, thumbnail
from museum.admin.guards import lock
from museum.admin.resubmission import once
from museum.images import curator_url
from museum.models import Job, Museum, Painting
from museum.search.matching import find
from museum.search.query import clean_query
from museum.text import fold, number_in
from recommender.engine.arrays import Floats
from recommender.engine.picture_search import PictureIndex
from recommender.models import PublishedIndex, SubjectSuggestion
from recommender.pictures import embeddings, model_files
from recommender.pictures.image_model import encode_texts
from recommender.search.nonsense import is_nonsense
from recommender.search.store import load_index, published_version
from recommender.subjects.names import Meaning
from recommender.subjects.review import Review, accept, refuse
from recommender.subjects.sensitive import is_sensitive

PAGE = 48
# A form may have 1,000 fields.
MOST_SHOWN = 10 * PAGE
PREVIEWED = 4


def review_url(meaning: Meaning) -> str:
    return reverse("admin:review_subject", query={"subject": meaning.name})


@admin.register(SubjectSuggestion)
class SubjectSuggestionAdmin(FixedRowsAdmin):
    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name="recommender_subjectsuggestion_changelist"),
            path("review/", guard(once(self.review)), name="review_subject"),
            path("find/", guard(self.find), name="find_subject"),
            path("vocabulary/", guard(require_POST(once(self.change_vocabulary))), name="change_vocabulary"),
        ]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perms(["museum.change_painting", "museum.add_subject"])

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        require(self.has_view_permission(request))
        review = Review()
        waiting = review.waiting()
        first = _by_id([painting for paintings in waiting.values() for painting in paintings[:PREVIEWED]])
        subjects = [
            {
                "name": meaning.name,
                "url": review_url(meaning),
                "count": len(paintings),
                "thumbnails": [thumbnail(first[pk].picture) for pk in paintings[:PREVIEWED] if pk in first],
            }
            for meaning, paintings in waiting.items()
        ]
        context = {"subjects": subjects, "stopped": review.stopped, "can_find": not _why_not_searchable()}
        return self._page(request, "subjects", title=_("Subject suggestions"), note=_progress_note(), **context)

    def review(self, request: HttpRequest) -> HttpResponse:
        require(self.has_view_permission(request))
        if request.method == "POST":
            return self._save_review(request)
        review = Review()
        meaning = review.meaning_of(_typed(request, "subject"))
        if not (waiting := review.waiting_for(meaning)):
            messages.info(request, _("No suggestions of “%s” are waiting.") % meaning.name)
            return redirect(list_url(SubjectSuggestion))
        context = {"meaning": meaning, "count": len(waiting), "cards": _cards(waiting[:PAGE])}
        return self._page(request, "review", title=meaning.name, next_url=_next_url(review, meaning), **context)

    def find(self, request: HttpRequest) -> HttpResponse:
        require(self.has_view_permission(request))
        if not fold(word := _typed(request, "word")):
            messages.warning(request, _("Type a word for what the paintings should show."))
            return redirect(list_url(SubjectSuggestion))
        index, texts = load_index(published_version()), encode_texts([word])
        sensitive = index is not None and texts is not None and _is_sensitive(word, texts[0], index)
        if request.method == "POST" and "more" not in request.POST:
            response: HttpResponse = once(self._save_found)(request, word, sensitive)
            return response
        review = Review()
        meaning = _meaning_of_typed(review, word)
        context: Context = {"title": meaning.name, "word": word, "meaning": meaning}
        if index is None or texts is None:
            return self._page(request, "find", note=_why_not_searchable() or _progress_note(), **context)
        hung = np.array(Painting.objects.hung().values_list("pk", flat=True), np.int64)
        undecided = np.setdiff1d(hung, list(review.decided([meaning])[meaning]))
        if sensitive:
            ranked = find(word, Museum.load().revision, undecided, is_word=lambda typed: True).paintings
            found = len(ranked)
        else:
            ranked, _scores, likely = index.search(texts[0], undecided)
            found = 0 if is_nonsense(word, texts[0], index) else int(likely.sum())
        shown = _ids(request.POST.get("shown", "").split())
        count = min(len(shown) + PAGE, MOST_SHOWN) if request.method == "POST" else min(found, PAGE)
        # What has been shown keeps its place, and so its tick.
        paintings = list(dict.fromkeys([*shown, *ranked.tolist()]))
        return self._page(
            request,
            "find",
            cards=_cards(paintings[:count], _ids(request.POST.getlist("ticked")), first_new=len(shown)),
            has_more=count < min(len(paintings), MOST_SHOWN),
            sensitive=sensitive,
            can_add_word=not sensitive and not review.is_suggested(meaning),
            add_word="add_word" in request.POST or (request.method != "POST" and meaning not in review.stopped),
            **context,
        )

    def change_vocabulary(self, request: HttpRequest) -> HttpResponse:
        review = self._begin_change(request)
        resumed = "resume" in request.POST
        meaning = review.meaning_of(clean_query(request.POST.get("resume" if resumed else "stop", "")))
        if meaning in review.stopped if resumed else review.is_suggested(meaning):
            review.set_suggested(meaning, suggested=resumed)
            message = _("“%s” will be suggested again.") if resumed else _("“%s” is no longer suggested.")
            messages.success(request, message % meaning.name)
        return redirect(list_url(SubjectSuggestion))

    def _save_review(self, request: HttpRequest) -> HttpResponse:
        review = self._begin_change(request)
        meaning = review.meaning_of(_typed(request, "subject"))
        waiting = set(review.waiting_for(meaning))
        accepted, dismissed = _choices(request)
        self._save(request, meaning, accepted & waiting, dismissed & waiting)
        if missed := len((accepted | dismissed) - waiting):
            message = ngettext(
                "%d suggestion had changed since you opened the page, and was left alone.",
                "%d suggestions had changed since you opened the page, and were left alone.",
                missed,
            )
            messages.warning(request, message % missed)
        return redirect(review_url(meaning) if waiting - accepted - dismissed else _next_url(Review(), meaning))

    def _save_found(self, request: HttpRequest, word: str, sensitive: bool) -> HttpResponse:
        meaning = _meaning_of_typed(self._begin_change(request), word)
        accepted, dismissed = _choices(request)
        remaining = set(_by_id([*accepted, *dismissed]))
        self._save(request, meaning, accepted & remaining, dismissed & remaining)
        review = Review()
        meaning = review.meaning_of(meaning.name)
        if "add_word" in request.POST and meaning.subject and not sensitive and not review.is_suggested(meaning):
            review.set_suggested(meaning, suggested=True)
            messages.success(request, _("“%s” will be suggested for other paintings too.") % meaning.name)
        return redirect(request.get_full_path())

    def _begin_change(self, request: HttpRequest) -> Review:
        require(self.has_change_permission(request))
        lock(PublishedIndex(pk=1))  # Or two curators could create the same subject.
        return Review()

    def _save(self, request: HttpRequest, meaning: Meaning, accepted: set[int], dismissed: set[int]) -> None:
        refuse([meaning.name], dismissed)
        log_paintings(request, accept(meaning.name, accepted), _("Changed Subjects."))
        counts = {"subject": meaning.name, "accepted": len(accepted), "dismissed": len(dismissed)}
        if accepted or dismissed:
            messages.success(request, _("%(subject)s: %(accepted)d accepted, %(dismissed)d dismissed.") % counts)
        elif not any(_choices(request)):
            messages.warning(request, _("Tick some paintings first."))

    def _page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        template = f"admin/recommender/{name}.html"
        return self.page(request, template, can_change=self.has_change_permission(request), **context)


def _typed(request: HttpRequest, name: str) -> str:
    return clean_query(request.GET.get(name, ""))


def _meaning_of_typed(review: Review, word: str) -> Meaning:
    """A deleted subject is added again by typing it."""
    meaning = review.meaning_of(word)
    return meaning if meaning.subject else review.suggested_like(meaning) or Meaning(meaning.form, None, capfirst(word))


def _is_sensitive(word: str, vector: Floats, index: PictureIndex) -> bool:
    with suppress(KeyError):  # The job has yet to run, and will judge the word itself.
        return is_sensitive(word, vector, index)
    return False


def _ids(texts: Sequence[str]) -> list[int]:
    return [pk for pk in map(number_in, texts[:MOST_SHOWN]) if pk]


def _choices(request: HttpRequest) -> tuple[set[int], set[int]]:
    """The paintings to accept, and those to dismiss."""
    shown = set(_ids(request.POST.get("shown", "").split()))
    ticked = shown.intersection(_ids(request.POST.getlist("ticked")))
    if "dismiss" in request.POST:
        return set(), ticked
    # Nothing is dismissed without a tick, since a second click may land on the next page.
    return ticked, shown - ticked if ticked and "decide" in request.POST else set()


def _next_url(review: Review, meaning: Meaning) -> str:
    later = (each for each in review.waiting() if each.form > meaning.form)
    return next(map(review_url, later), list_url(SubjectSuggestion))


def _by_id(paintings: Sequence[int]) -> dict[int, Painting]:
    return Painting.objects.select_related("picture").with_makers().in_bulk(paintings)


def _cards(paintings: Sequence[int], ticked: Sequence[int] = (), first_new: int = 0) -> list[Context]:
    rows = _by_id(paintings)
    return [
        {
            "painting": row,
            "image": curator_url(row.picture, 400),
            "url": painting_url(pk),
            "ticked": pk in ticked,
            "focus": 0 < place == first_new,
        }
        for place, pk in enumerate(paintings)
        if (row := rows.get(pk)) and row.picture
    ]


def _why_not_searchable() -> str:
    if not settings.EMBEDDINGS:
        return _("Pictures are not studied, because the image model is switched off by ENFILADE_EMBEDDINGS.")
    if not embeddings.hung_pictures().exists():
        return _("Subjects are suggested once paintings are published.")
    if not model_files.is_ready():
        return _("The image model is not ready yet. The dashboard shows how far it has come.")
    if not load_index(published_version()):
        return _("The pictures are still being studied. The dashboard shows how far that has come.")
    return ""


def _progress_note() -> str:
    busy = Job.objects.open().filter(kind__in=["picture_index", "subjects"]).exists() or embeddings.unstudied().exists()
    return _why_not_searchable() or (_("Some pictures are still being studied, so more may follow.") if busy else "")
