"""What the curator may want to see to."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from enfilade.backups.failures import JOBS, backup_failures
from enfilade.storage.integrity import is_damaged
from enfilade.web.health import storage_state
from museum.admin.base import list_url
from museum.admin.jobs import job_label, standing_failures
from museum.damage import CHECK, remedy_for_damage
from museum.duplicates import duplicates
from museum.images.originals import remedy_for_missing
from museum.models import Job, Painting, Report
from recommender.admin.learning import open_suggestions
from recommender.models import StyleSuggestion
from visitors.models import Visitor
from visitors.suspects import unusual_visitors, visitors_in_recent_bursts
from visitors.views.password_reset import MAIL_FAILED


@dataclass(frozen=True)
class Matter:
    text: str
    url: str
    tone: str = ""
    # What to do about it, where the link leads to no page that says so.
    advice: str = ""


def _threats_to_what_is_stored() -> Iterator[Matter]:
    def threat(text: str, advice: str) -> Matter:
        return Matter(text, "#safekeeping", "bad", advice)

    if is_damaged():
        yield threat(_("The database is damaged"), remedy_for_damage())
    storage = storage_state()
    if storage == "missing":
        yield threat(_("Original images are missing"), remedy_for_missing())
    elif storage == "unreachable":
        yield threat(_("The storage cannot be reached"), _("No image can be shown or added until it is back."))
    if failures := backup_failures():
        yield threat(_("A backup failed"), " ".join(failures))


def matters() -> Iterator[Matter]:
    yield from _threats_to_what_is_stored()
    # Missing weights are explained beside the model, which works without them.
    for job in standing_failures().exclude(kind__in=["embeddings", CHECK, *JOBS]).order_by("-pk")[:3]:
        yield Matter(_("The job “%s” failed") % job_label(job), list_url(Job, state__exact="failed"), "bad")
    if Report.objects.filter(kind=MAIL_FAILED).exists():
        said = _("The last password reset could not be sent: ask whoever runs the server to check its mail settings")
        yield Matter(said, reverse("password_reset"), "bad")
    if count := max(visitors_in_recent_bursts(), default=0):
        said = ngettext("%d visitor came from one network", "%d visitors came from one network", count)
        yield Matter(said % count, list_url(Visitor), "warning")
    if count := unusual_visitors().count():
        said = ngettext("%d visitor rates in an unusual way", "%d visitors rate in an unusual way", count)
        yield Matter(said % count, list_url(Visitor, show="unusual"), "warning")
    drafts = Painting.objects.filter(status=Painting.Status.DRAFT)
    if count := drafts.filter(picture=None).count():
        said = ngettext("%d draft needs an image", "%d drafts need an image", count)
        yield Matter(said % count, list_url(Painting, status__exact="draft", needs="image"))
    if count := drafts.exclude(picture=None).count():
        said = ngettext("%d draft is ready to publish", "%d drafts are ready to publish", count)
        yield Matter(said % count, list_url(Painting, status__exact="draft"))
    if count := len(duplicates()):
        said = ngettext("%d painting has a lookalike", "%d paintings have a lookalike", count)
        yield Matter(said % count, list_url(Painting, needs="comparing"))
    if count := open_suggestions().count():
        said = ngettext("%d style suggestion to look at", "%d style suggestions to look at", count)
        yield Matter(said % count, list_url(StyleSuggestion))
