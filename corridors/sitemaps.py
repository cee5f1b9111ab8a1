"""The sitemap: one file for a small museum, and an index of several for a large one."""

from typing import Any

from django.contrib.sitemaps import Sitemap, views
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from corridors.kinds import Corridor
from corridors.middleware import shared_plan_of
from corridors.plan import FloorPlan
from museum.models import Painting


class MuseumSitemap(Sitemap):  # type: ignore[type-arg]
    """In one language. Django's own `i18n` would read every painting for each file."""

    # Few enough that a crawler does not keep a visitor waiting.
    limit = 500

    def __init__(self, plan: FloorPlan, code: str) -> None:
        self._plan, self._code = plan, code

    def get_urls(self, page: int | str = 1, site: Any = None, protocol: str | None = None) -> list[dict[str, Any]]:
        urls, languages = super().get_urls(page, site, protocol), self._plan.languages
        origin = f"{self.get_protocol(protocol)}://{self.get_domain(site)}"
        for url in urls if languages.further else ():
            addresses = languages.alternates(origin, url["location"].removeprefix(origin))
            url["location"] = addresses[self._code]
            url["alternates"] = [{"lang_code": code, "location": address} for code, address in addresses.items()]
        return urls


class PageSitemap(MuseumSitemap):
    def items(self) -> list[str | Corridor]:
        return ["lobby", "corridors", "artists", "training", "about", "privacy", *self._plan.corridors.values()]

    def location(self, item: str | Corridor) -> str:
        return reverse(item) if isinstance(item, str) else item.url


class PaintingSitemap(MuseumSitemap):
    def items(self) -> QuerySet[Painting]:
        return Painting.objects.published().order_by("pk").only("title")


def _revision(request: HttpRequest, section: str | None = None) -> str:
    return shared_plan_of(request).revision


@require_safe
@cache_control(public=True, no_cache=True)
@etag(_revision)
def sitemap(request: HttpRequest, section: str | None = None) -> HttpResponse:
    plan = shared_plan_of(request)
    languages = plan.languages
    sitemaps = {
        name + languages.prefix(code).replace("/", "-"): kind(plan, code)
        for code in languages.offered
        for name, kind in (("museum", PageSitemap), ("paintings", PaintingSitemap))
    }
    size = (sitemaps["museum"].paginator.count + len(plan.published)) * len(languages.offered)
    if section is None and size > MuseumSitemap.limit:
        return views.index(request, sitemaps, sitemap_url_name="sitemap")
    return views.sitemap(request, sitemaps, section)
