"""What a curator can choose to frame, and the markup that frames it."""

from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext as _

from corridors.kinds import KINDS
from corridors.plan import FloorPlan
from museum.languages import interface_codes, tag_of

TRAINING = "training"
HEIGHT = 640


class Snippet(NamedTuple):
    path: str
    markup: str


def choices(plan: FloorPlan) -> list[Any]:
    """The training, and then the corridors by kind, exhibitions first."""
    kinds = sorted(KINDS.values(), key=lambda kind: (kind.name != "exhibition", kind.directory_place))
    by_kind: dict[Any, list[Any]] = {kind: [] for kind in kinds}
    for corridor in plan.listed[1:]:
        by_kind[corridor.kind].append(corridor)
    groups: list[Any] = [(TRAINING, _("The first minute of training")), (plan.listed[0].slug, plan.listed[0].name)]
    for kind, corridors in by_kind.items():
        if corridors:
            ordered = sorted(corridors, key=kind.filed_as) if kind.alphabetical else corridors
            groups.append((kind.plural, [(each.slug, each.name) for each in ordered]))
    return groups


def snippet_of(request: HttpRequest, plan: FloorPlan, shown: str, language: str) -> Snippet:
    """Among several languages it names even the main one, which may not always be that."""
    path = reverse("frame_training") if shown == TRAINING else reverse("frame_corridor", args=[shown])
    path = f"/{language}{path}" if plan.languages.further and language in interface_codes() else path
    with translation.override(tag_of(language)):
        name = _("Find your taste") if shown == TRAINING else plan.corridors[shown].name
        title = f"{name} · {plan.museum.name}"
    # The attributes serve where an editor strips the style.
    markup = format_html(
        '<iframe src="{}" title="{}" width="100%" height="{}" loading="lazy" '
        'style="border: 0; max-height: 90vh; min-height: 480px"></iframe>',
        settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path),
        title,
        HEIGHT,
    )
    return Snippet(path, str.__str__(markup))
