"""The dashboard's list of things that need a curator's attention."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from enfilade.backups.failures import BACKUP_JOBS, backup_failures
from enfilade.storage.integrity import is_damaged
from enfilade.web.health import storage_state
from museum.admin.display import list_url
from museum.admin.jobs import job_label
from museum.damage import CHECK_JOB, remedy_for_damage
from museum.duplicates import duplicates
from museum.images.originals import remedy_for_missing
from museum.jobs.queue import unresolved_failures
from museum.joint_names import joint_names
from museum.models import Job, Painting, Report
from recommender.admin.suggestions import open_suggestions
from recommender.models import StyleSuggestion, SubjectSuggestion
from recommender.subjects.review import Review
from visitors.accounts import MAIL_FAILED
from visitors.models import Visitor
from visitors.suspects import large_networks, unusual_visitors


@dataclass(frozen=True)
class Notice:
    text: str
    url: str
    tone: str = ""
    # What to do about it, where the link leads to no page that says so.
    advice: str = ""


def _storage_problems() -> Iterator[Notice]:
    def problem(text: str, advice: str) -> Notice:
        return Notice(text, "#jobs-and-backups", "bad", advice)

    if is_damaged():
        yield problem(_("The database is damaged"), remedy_for_damage())
    storage = storage_state()
    if storage == "missing":
        yield problem(_("Original images are missing"), remedy_for_missing())
    elif storage == "unreachable":
        yield problem(_("The storage cannot be reached"), _("No image can be shown or added until it is back."))
    if failures := backup_failures():
        yield problem(_("A backup failed"), " ".join(failures))


def notices() -> Iterator[Notice]:
    yield from _storage_problems()
    # Missing weights are explained beside the model, which works without them.
    for job in unresolved_failures().exclude(kind__in=["embeddings", CHECK_JOB, *BACKUP_JOBS]).order_by("-pk")[:3]:
        yield Notice(_("The job “%s” failed") % job_label(job), list_url(Job, state__exact="failed"), "bad")
    if Report.objects.filter(kind=MAIL_FAILED).exists():
        text = _("The last password reset could not be sent: ask whoever runs the server to check its mail settings")
        yield Notice(text, reverse("password_reset"), "bad")
    if count := large_networks().filter(recent=True).values_list("size", flat=True).first():
        text = ngettext("%d visitor came from one network", "%d visitors came from one network", count)
        yield Notice(text % count, list_url(Visitor), "warning")
    if count := unusual_visitors().count():
        text = ngettext("%d visitor rates in an unusual way", "%d visitors rate in an unusual way", count)
        yield Notice(text % count, list_url(Visitor, show="unusual"), "warning")
    drafts = Painting.objects.filter(status=Painting.Status.DRAFT)
    if count := drafts.filter(picture=None).count():
        text = ngettext("%d draft needs an image", "%d drafts need an image", count)
        yield Notice(text % count, list_url(Painting, status__exact="draft", needs="image"))
    if count := drafts.exclude(picture=None).count():
        text = ngettext("%d draft is ready to publish", "%d drafts are ready to publish", count)
        yield Notice(text % count, list_url(Painting, status__exact="draft"))
    if count := len(duplicates()):
        text = ngettext("%d painting has a lookalike", "%d paintings have a lookalike", count)
        yield Notice(text % count, list_url(Painting, needs="comparing"))
    if count := joint_names().count():
        text = ngettext("%d artist’s name could be split", "%d artists’ names could be split", count)
        yield Notice(text % count, reverse("admin:museum_artist_split"))
    if count := open_suggestions().count():
        text = ngettext("%d style suggestion to look at", "%d style suggestions to look at", count)
        yield Notice(text % count, list_url(StyleSuggestion))
    if SubjectSuggestion.objects.exists() and (count := Review().count()):
        text = ngettext("%d subject suggestion to look at", "%d subject suggestions to look at", count)
        yield Notice(text % count, list_url(SubjectSuggestion))
