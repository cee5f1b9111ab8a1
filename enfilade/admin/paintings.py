"""The paintings' screens, with their ratings and exhibitions."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from corridors.admin.exhibitions import exhibit
from corridors.models import Exhibition
from museum import bulk_edits
from museum.admin.base import Context, CustomDeleteAdmin, TableFilter, confirmed_data
from museum.admin.display import log_paintings
from museum.admin.kept_out import keep_out
from museum.admin.paintings import PaintingAdmin
from museum.changes import changing_collection
from museum.models import Painting
from museum.models.paintings import is_hung
from visitors.admin.spreads import spread_bar
from visitors.counts import spreads_by_painting
from visitors.models import Rating

IS_RATED = Exists(Rating.objects.filter(painting=OuterRef("pk"), visitor__simulated=False))


def _consequences(paintings: QuerySet[Painting]) -> Context:
    """What deleting them would do, and a summary by which to tell whether that still holds."""
    rated = paintings.filter(IS_RATED).count()
    unrated = paintings.count() - rated
    chosen, hung = (Q(exhibits__painting__in=paintings.values("pk")), is_hung("exhibits__painting__"))
    counted = Exhibition.objects.annotate(
        lost=Count("exhibits", filter=chosen),
        shown=Count("exhibits", filter=hung),
        shown_lost=Count("exhibits", filter=hung & chosen),
    )
    exhibitions = list(counted.filter(lost__gt=0).order_by("-published", "title", "pk"))
    summary = f"{rated} {unrated} {[(show.pk, show.lost, show.published) for show in exhibitions]}"
    return {"rated": rated, "unrated": unrated, "exhibitions": exhibitions, "summary": summary}


def _with_a_rating(paintings: Any) -> Any:
    """Not `Exists`, for which PostgreSQL would read every rating instead of one for each painting."""
    return paintings.alias(one=Subquery(Rating.objects.filter(painting=OuterRef("pk")).counted().values("value")[:1]))


class RatedFilter(TableFilter):
    title, parameter_name = _("rated"), "rated"
    OPTIONS = {
        "yes": (_("Yes"), lambda rows: _with_a_rating(rows).filter(one__isnull=False)),
        "never": (_("Never"), lambda rows: _with_a_rating(rows).filter(one__isnull=True)),
    }


@admin.register(Painting)
class RatedPaintingAdmin(PaintingAdmin, CustomDeleteAdmin):
    list_display = ["work", "style_name", "ratings", "status_badge"]
    list_filter = [*PaintingAdmin.list_filter, RatedFilter]
    actions = [
        "publish",
        "withdraw",
        "set_style",
        "set_subjects",
        "set_image_use",
        keep_out,
        exhibit,
        "export",
        "delete_selected",
    ]

    def has_exhibit_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("corridors.change_exhibition")

    def annotate_page(self, rows: Sequence[Any]) -> None:
        super().annotate_page(rows)
        spreads = spreads_by_painting([row.pk for row in rows])
        for row in rows:
            row.spread = spreads[row.pk]

    @admin.display(description=_("ratings"))
    def ratings(self, painting: Any) -> str | None:
        return spread_bar(painting.spread)

    @admin.action(description=_("Delete…"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, paintings: QuerySet[Painting]) -> HttpResponse | None:
        """Deletes those that no visitor has rated, and withdraws the rest."""
        facts = _consequences(paintings)
        outdated = request.POST.get("summary", facts["summary"]) != facts["summary"]
        if not facts["rated"] + facts["unrated"]:
            messages.success(request, _("Those paintings have been deleted already."))
            return None
        if confirmed_data(request) is None or outdated:
            facts |= self.preview(paintings) | {"outdated": outdated}
            return self.confirmation(request, "admin/museum/delete_paintings.html", title=_("Delete"), **facts)
        with changing_collection():
            # Locked, so that no rating arrives between looking for one and deleting.
            chosen = list(paintings.order_by("pk").select_for_update(of=["self"]).values_list("pk", flat=True))
            deleted = 0
            for batch in bulk_edits.in_batches(chosen):
                log_paintings(request, bulk_edits.withdraw(batch.filter(IS_RATED)), _("Withdrawn."))
                self.log_deletions(request, batch.exclude(IS_RATED).only("title"))
                deleted += bulk_edits.delete(batch.exclude(IS_RATED))
        if deleted:
            messages.success(request, ngettext("Deleted %d painting.", "Deleted %d paintings.", deleted) % deleted)
        if kept := len(chosen) - deleted:
            self.report_withdrawn(request, kept)
        return None
