"""The sitemap: one file for a small museum, and an index of several for a large one."""

from django.contrib.sitemaps import Sitemap, views
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from corridors.plan import FloorPlan
from corridors.visit import visit_of
from museum.models import Painting

STANDING = ("/", "/corridors/", "/artists/", "/training/", "/about/", "/privacy/")
Entry = str | tuple[int, str]


class MuseumSitemap(Sitemap):  # type: ignore[type-arg]
    limit = 5000

    def __init__(self, plan: FloorPlan) -> None:
        self._plan = plan

    def items(self) -> list[Entry]:
        paintings = Painting.objects.hung().order_by("pk").values_list("pk", "title")
        return [*STANDING, *(corridor.url for corridor in self._plan.corridors.values()), *paintings]

    def location(self, item: Entry) -> str:
        return item if isinstance(item, str) else Painting(pk=item[0], title=item[1]).get_absolute_url()


@require_safe
def sitemap(request: HttpRequest, section: str | None = None) -> HttpResponse:
    plan = visit_of(request).plan
    sitemaps = {"museum": MuseumSitemap(plan)}
    if section is None and len(STANDING) + len(plan.corridors) + len(plan.hung) > MuseumSitemap.limit:
        return views.index(request, sitemaps, sitemap_url_name="sitemap")
    return views.sitemap(request, sitemaps, section)
