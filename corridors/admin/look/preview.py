"""A visitor's page as a newcomer would see it, in a look that is not saved."""

import re
from copy import copy

from django.http import HttpRequest, QueryDict
from django.utils import translation
from django.utils.translation import gettext as _

from corridors.kinds import FOR_YOU
from corridors.middleware import shared_plan_of, use_plan
from corridors.plan import FloorPlan
from corridors.views.corridor import corridor
from corridors.views.lobby import lobby
from museum.languages import tag_of
from museum.models import Look, Painting

# Text is escaped as it is rendered, so these are all the templates' own.
_SCRIPTS = re.compile(r'<script\b.*?</script>|<link rel="modulepreload"[^>]*>')


class PreviewPlan(FloorPlan):
    """A plan of its own, so that nothing that is cached for it reaches a visitor."""

    def __init__(self, plan: FloorPlan, look: Look) -> None:
        vars(self).update(vars(plan))
        self._museum, self._translated = look.museum, {}


def preview_page(request: HttpRequest, look: Look, page: str, language: str) -> str:
    """It is only to be looked at: it has no scripts, and its links and buttons do nothing."""
    newcomer = copy(request)
    vars(newcomer).pop("state", None)
    newcomer.method, newcomer.GET, newcomer.COOKIES = "GET", QueryDict(), {}
    newcomer.META = {name: value for name, value in request.META.items() if name != "HTTP_AUTHORIZATION"}
    plan = PreviewPlan(shared_plan_of(request), look)
    use_plan(newcomer, plan)
    with translation.override(tag_of(language if language in plan.languages.offered else plan.languages.main)):
        response = corridor(newcomer, FOR_YOU) if page == "corridor" else lobby(newcomer)
    # A script would mark the painting in view, whose rating words then show.
    html = response.content.decode().replace('class="work"', 'class="work current"')
    return _SCRIPTS.sub("", html).replace("<body ", "<body inert ", 1)


def remarks_on(look: Look) -> list[str]:
    """Where visitors will not get just what was chosen."""
    chosen, shown = look.design.colours, look.design.palette().page
    remarks = []
    if shown.paper != chosen.page:
        message = _("So that text can be read on it, the page background is %(shown)s in place of %(chosen)s.")
        remarks.append(message % {"shown": shown.paper, "chosen": chosen.page})
    if shown.accent != chosen.accent:
        message = _("So that it can be read on the page, the accent is %(shown)s in place of %(chosen)s.")
        remarks.append(message % {"shown": shown.accent, "chosen": chosen.accent})
    for painting in Painting.objects.filter(pk__in=look.covers, kept_out=True).only("title"):
        message = _("“%(title)s” is kept out of training and covers, so it will not be the cover.")
        remarks.append(message % {"title": painting.title})
    return remarks
