"""Where a corridor has gone, once its artist or style was merged or its exhibition got another address."""

from django.core.validators import slug_re
from django.http import HttpRequest, HttpResponsePermanentRedirect

from corridors.models import Exhibition
from corridors.plan import Corridor, FloorPlan
from museum.models import Artist, Style

_FORMER_SLUGS = {
    "artist": (Artist, "aliases__slug"),
    "style": (Style, "aliases__slug"),
    "exhibition": (Exhibition, "former_addresses__slug"),
}


def corridor_at(plan: FloorPlan, slug: str) -> Corridor | None:
    """The corridor that has this slug, or had it. It comes from the floor plan, which holds no drafts."""
    if corridor := plan.corridors.get(slug):
        return corridor
    kind, _, former = slug.partition("-")
    if kind not in _FORMER_SLUGS or not slug_re.match(former):
        return None
    model, lookup = _FORMER_SLUGS[kind]
    present = model._default_manager.filter(**{lookup: former}).values_list("slug", flat=True).first()
    return plan.corridors.get(f"{kind}-{present}") if present else None


def redirect_if_moved(request: HttpRequest, plan: FloorPlan, slug: str) -> HttpResponsePermanentRedirect | None:
    """To the request's own address and query, with the present slug in place of a former one."""
    corridor = corridor_at(plan, slug)
    if corridor is None or corridor.slug == slug:
        return None
    return HttpResponsePermanentRedirect(request.get_full_path().replace(f"/{slug}", f"/{corridor.slug}", 1))
