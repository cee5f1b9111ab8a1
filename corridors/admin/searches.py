"""What visitors search for."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corridors.middleware import plan_of
from corridors.models import SearchCount
from corridors.search.address import Search
from corridors.search.counting import save_counts
from corridors.search.ranking import match_labels
from museum.admin.base import Context, FixedRowsAdmin, require
from museum.search.query import respell
from recommender.search.store import published_version

PERIODS = {"7": _("Last 7 days"), "30": _("Last 30 days"), "365": _("Last year")}
LISTED = 50


@admin.register(SearchCount)
class SearchCountAdmin(FixedRowsAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.changelist_view), name="corridors_searchcount_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        require(self.has_view_permission(request))
        save_counts()
        days = request.GET.get("days", "") if request.GET.get("days") in PERIODS else "30"
        counts = SearchCount.objects.filter(day__gt=timezone.localdate() - timedelta(days=int(days)))
        by_text = counts.values("text").annotate(total=Sum("times"), unmatched=Sum("missed")).order_by("-total", "text")
        # Those that the curator has mended since drop out, so some more are read than are listed.
        missed = (self._row(request, row) for row in by_text.filter(unmatched__gt=0)[: 2 * LISTED])
        return self.page(
            request,
            "admin/corridors/searches.html",
            title=_("Searches"),
            periods=PERIODS,
            days=days,
            pictures_studied=bool(published_version()),
            totals=counts.aggregate(times=Sum("times"), missed=Sum("missed")),
            commonest=[self._row(request, row) for row in by_text[:LISTED]],
            unmatched=[row for row in missed if not row["labels"]][:LISTED],
        )

    def _row(self, request: HttpRequest, row: Any) -> Context:
        """With what the labels give for it today."""
        matches = match_labels(plan_of(request), row["text"])
        corrected = respell(row["text"], matches.corrections) if matches.corrections else ""
        return {**row, "labels": len(matches.paintings), "corrected": corrected, "url": Search(row["text"]).url()}
