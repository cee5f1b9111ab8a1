"""The index of every corridor, artists included."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from corridors.plan import Corridor, FloorPlan
from corridors.sort_names import sort_name
from corridors.views.doors import doorways
from corridors.views.fragments import per_plan
from corridors.views.pages import page, paginate
from corridors.visit import visit_of
from museum.search import LONGEST_QUERY, words_of
from museum.text import fold

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

HEADINGS = {
    "exhibition": _("Exhibitions"),
    "artist": _("Artists"),
    "style": _("Styles"),
    "genre": _("Subjects"),
    "period": _("Periods"),
    "colour": _("Colours"),
}
OVERVIEW = 12
PAGE = 60
OTHER_LETTERS = "#"


@dataclass(frozen=True)
class Section:
    """All the corridors of one kind."""

    kind: str
    heading: "StrOrPromise"
    corridors: list[Corridor]

    @property
    def url(self) -> str:
        return "/artists/" if self.kind == "artist" else f"/corridors/?kind={self.kind}"

    @cached_property
    def _keys(self) -> list[str]:
        return [" ".join(["", fold(corridor.name), *corridor.aliases]) for corridor in self.corridors]

    @cached_property
    def by_letter(self) -> dict[str, list[Corridor]]:
        letters: dict[str, list[Corridor]] = {}
        for corridor in self.corridors:
            letter = _filed_as(corridor)[:1].upper()
            # An alphabet has cases. Ideographs would make an index as long as the list.
            letters.setdefault(letter if letter.isupper() else OTHER_LETTERS, []).append(corridor)
        return dict(sorted(letters.items()))

    @cached_property
    def largest(self) -> list[Corridor]:
        """The few with most paintings, in the wing's own order."""
        few = set(sorted(self.corridors, key=lambda corridor: -corridor.size)[:OVERVIEW])
        return [corridor for corridor in self.corridors if corridor in few]

    def named(self, query: str) -> list[Corridor]:
        """Those in whose name each word of the query begins a word."""
        found = list(zip(self._keys, self.corridors, strict=True))
        words = [f" {word}" for word in words_of(query)]
        for word in words:
            found = [pair for pair in found if word in pair[0]]
        return [corridor for _key, corridor in found] if words else []


def _filed_as(corridor: Corridor) -> str:
    return sort_name(corridor.name, corridor.note) if corridor.kind == "artist" else fold(corridor.name)


@per_plan
def directory_of(plan: FloorPlan) -> dict[str, Section]:
    wings = {
        kind: Section(kind, heading, [corridor for corridor in plan.corridors.values() if corridor.kind == kind])
        for kind, heading in HEADINGS.items()
    }
    wings["artist"].corridors.sort(key=_filed_as)
    return wings


@require_safe
def corridors(request: HttpRequest) -> HttpResponse:
    if kind := request.GET.get("kind"):
        return wing(request, kind)
    visit = visit_of(request)
    wings = [wing for wing in directory_of(visit.plan).values() if wing.corridors]
    doors = doorways(visit, [corridor for wing in wings for corridor in wing.largest], 1)
    sections = [(wing, [door for door in doors if door.corridor.kind == wing.kind]) for wing in wings]
    return page(request, "visit/directory.html", wings=wings, sections=sections)


@require_safe
def wing(request: HttpRequest, kind: str) -> HttpResponse:
    visit = visit_of(request)
    directory = directory_of(visit.plan)
    if kind not in directory:
        raise Http404
    chosen, query, letter = directory[kind], request.GET.get("q", "").strip(), request.GET.get("letter", "")
    page_obj = paginate(request, chosen.named(query) if query else chosen.by_letter.get(letter, chosen.corridors), PAGE)
    return page(
        request,
        "visit/directory_section.html",
        wings=[wing for wing in directory.values() if wing.corridors],
        wing=chosen,
        query=query[:LONGEST_QUERY],
        letter=letter if letter in chosen.by_letter else "",
        page_obj=page_obj,
        doors=doorways(visit, list(page_obj), 1),
    )
