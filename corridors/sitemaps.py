"""The sitemap: one file for a small museum, and an index of several for a large one."""

from django.contrib.sitemaps import Sitemap, views
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from corridors.kinds import Corridor
from corridors.plan import FloorPlan, floor_plan
from museum.models import Museum, Painting


class MuseumSitemap(Sitemap):  # type: ignore[type-arg]
    # Few enough that a crawler does not keep a visitor waiting.
    limit = 500


class PageSitemap(MuseumSitemap):
    def __init__(self, plan: FloorPlan) -> None:
        self._plan = plan

    def items(self) -> list[str | Corridor]:
        return ["lobby", "corridors", "artists", "training", "about", "privacy", *self._plan.corridors.values()]

    def location(self, item: str | Corridor) -> str:
        return reverse(item) if isinstance(item, str) else item.url


class PaintingSitemap(MuseumSitemap):
    def items(self) -> QuerySet[Painting]:
        return Painting.objects.published().order_by("pk").only("title")


def _revision(request: HttpRequest, section: str | None = None) -> str:
    return Museum.load().revision


@require_safe
@cache_control(public=True, no_cache=True)
@etag(_revision)
def sitemap(request: HttpRequest, section: str | None = None) -> HttpResponse:
    plan = floor_plan(_revision(request))
    sitemaps = {"museum": PageSitemap(plan), "paintings": PaintingSitemap()}
    if section is None and sitemaps["museum"].paginator.count + len(plan.published) > MuseumSitemap.limit:
        return views.index(request, sitemaps, sitemap_url_name="sitemap")
    return views.sitemap(request, sitemaps, section)
