"""Where a corridor has gone, once its artist or style was merged or its exhibition got another address."""

from django.core.validators import slug_re
from django.http import HttpRequest, HttpResponsePermanentRedirect

from corridors.kinds import KINDS, Corridor
from corridors.plan import FloorPlan


def corridor_at(plan: FloorPlan, slug: str) -> Corridor | None:
    """The corridor that has this slug, or had it. It comes from the floor plan, which holds no drafts."""
    if corridor := plan.corridors.get(slug):
        return corridor
    name, _, former = slug.partition("-")
    present = KINDS[name].present_key(former) if name in KINDS and slug_re.match(former) else None
    return plan.corridors.get(KINDS[name].slug(present)) if present else None


def redirect_if_moved(request: HttpRequest, plan: FloorPlan, slug: str) -> HttpResponsePermanentRedirect | None:
    """To the request's own address and query, with the present slug in place of a former one."""
    corridor = corridor_at(plan, slug)
    if corridor is None or corridor.slug == slug:
        return None
    return HttpResponsePermanentRedirect(request.get_full_path().replace(f"/{slug}", f"/{corridor.slug}", 1))
