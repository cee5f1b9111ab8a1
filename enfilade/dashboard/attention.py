"""What the curator may want to see to."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from museum.admin.base import list_url
from museum.admin.jobs import job_label, standing_failures
from museum.models import Job, Painting
from museum.twins import twins
from recommender.admin.learning import open_suggestions
from recommender.models import StyleSuggestion, Visitor
from recommender.stuffing import suspects


@dataclass(frozen=True)
class Matter:
    text: str
    url: str
    tone: str = ""


def matters() -> Iterator[Matter]:
    # Missing weights are explained beside the model, which works without them.
    for job in standing_failures().exclude(kind="embeddings").order_by("-pk")[:3]:
        yield Matter(_("The job “%s” failed") % job_label(job), list_url(Job, state__exact="failed"), "bad")
    if count := Visitor.objects.filter(pk__in=suspects(), excluded=False).count():
        said = ngettext("%d visitor rates in an unusual way", "%d visitors rate in an unusual way", count)
        yield Matter(said % count, list_url(Visitor, show="unusual"), "warning")
    drafts = Painting.objects.filter(status=Painting.Status.DRAFT)
    if count := drafts.filter(picture=None).count():
        said = ngettext("%d draft needs an image", "%d drafts need an image", count)
        yield Matter(said % count, list_url(Painting, status__exact="draft", needs="image"))
    if count := drafts.exclude(picture=None).count():
        said = ngettext("%d draft is ready to publish", "%d drafts are ready to publish", count)
        yield Matter(said % count, list_url(Painting, status__exact="draft"))
    if count := len(twins()):
        said = ngettext("%d painting has a lookalike", "%d paintings have a lookalike", count)
        yield Matter(said % count, list_url(Painting, needs="comparing"))
    if count := open_suggestions().count():
        said = ngettext("%d style suggestion to look at", "%d style suggestions to look at", count)
        yield Matter(said % count, list_url(StyleSuggestion))
