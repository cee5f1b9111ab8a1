"""Visitors, by number only: a curator sees how they rate, never who they are."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db import transaction
from django.db.models import Count, Max, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy
from django.views.decorators.http import require_POST

from museum.admin.base import Context, FixedRowsAdmin, TableFilter, require
from museum.admin.display import badge, list_url, painting_label, painting_url
from museum.admin.resubmission import once
from museum.jobs import enqueue
from museum.models import Painting
from museum.reports import refresh_reports
from museum.text import number_in
from visitors.admin.spreads import spread_bar
from visitors.counts import spreads_by_visitor
from visitors.models import Network, Rating, Visitor, VisitorQuerySet
from visitors.suspects import SIGNS, large_networks, suspects, unusual_visitors

RATINGS_SHOWN = 50
# Besides the excluded ones, which are all shown so that each can be included again.
NETWORKS_SHOWN = 20


class KindFilter(TableFilter):
    title, parameter_name = _("show"), "show"
    OPTIONS = {
        "unusual": (_("Unusual, not yet excluded"), lambda rows: rows & unusual_visitors()),
        "excluded": (pgettext_lazy("visitors", "Excluded"), VisitorQuerySet.excluded),
        "imported": (pgettext_lazy("visitors", "Imported"), VisitorQuerySet.imported),
        "simulated": (pgettext_lazy("visitors", "Simulated"), lambda rows: rows.filter(simulated=True)),
    }


class NetworkFilter(admin.SimpleListFilter):
    """Offers only the network that a link chose."""

    title = _("network")
    parameter_name = "network"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(chosen, Network(pk=number_in(chosen) or 0))] if (chosen := self.value()) else []

    def queryset(self, request: HttpRequest, visitors: Any) -> Any:
        return visitors.filter(membership__network=number_in(chosen) or 0) if (chosen := self.value()) else visitors


@admin.register(Visitor)
class VisitorAdmin(FixedRowsAdmin):
    change_list_template = "admin/visitors/visitors.html"
    change_form_template = "admin/visitors/visitor.html"
    lede = _(
        "Everyone who has rated a painting. If someone is stuffing the ballot, exclude them: their ratings then "
        "order their own corridors and nobody else’s."
    )
    when_empty = _("Nobody has rated a painting yet.")
    list_display = ["who", "spread", "notes", "last_rated"]
    list_filter = [KindFilter, NetworkFilter]
    search_fields = ["ref"]
    search_help_text = _("Visitor number")
    ordering = ["-active_at"]
    actions = ["exclude_visitors", "include_visitors"]
    fields = ["spread", "notes", "created_at", "active_at", "excluded"]
    readonly_fields = ["spread", "notes", "created_at", "active_at"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(once(self.set_network_excluded)))
        return [path("network/<int:pk>/", view, name="visitors_visitor_network"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        narrowed = request.GET or request.POST
        return super().changelist_view(request, {"large_networks": [] if narrowed else network_rows()})

    def set_network_excluded(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_change_permission(request))
        network, excluded = get_object_or_404(Network, pk=pk), "exclude" in request.POST
        _set_excluded(Network.objects.filter(pk=pk), excluded)
        message = _("%s is excluded. The model is being refitted.") if excluded else _("%s counts again.")
        self.message_user(request, message % network, messages.SUCCESS)
        return redirect(list_url(Visitor))

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        tells_who = lookup.startswith(("account", "tokens", "membership"))
        return not tells_who and super().lookup_allowed(lookup, value, request)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.replace("\0", "").strip()):
            return queryset, False
        return queryset.filter(Q(ref=term) | Q(pk=number_in(term.split()[-1]))), False

    def annotate_page(self, rows: Sequence[Any]) -> None:
        ids = [row.pk for row in rows]
        spreads, signs = spreads_by_visitor(ids), suspects()
        of_excluded_networks = Visitor.objects.of_excluded_networks().in_bulk(ids)
        for row in rows:
            row.network_excluded = row.pk in of_excluded_networks
            row.rating_spread, row.signs = spreads[row.pk], signs.get(row.pk, [])

    def render_change_form(self, request: HttpRequest, context: Context, *args: Any, **kwargs: Any) -> HttpResponse:
        visitor = context["original"]
        self.annotate_page([visitor])
        ratings = visitor.ratings.prefetch_related(
            "painting__picture", "painting__artist", "painting__further_makers__artist"
        )
        context["ratings"] = [
            (rating, painting_url(rating.painting_id), painting_label(rating.painting))
            for rating in ratings.order_by("-rated_at")[:RATINGS_SHOWN]
        ]
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Visitor, form: Any, change: bool) -> None:
        # Not `save`: the visitor may be rating at this moment, and that changes the same row.
        _set_excluded(Visitor.objects.filter(pk=obj.pk), obj.excluded)

    @admin.display(description=_("visitor"), ordering="pk")
    def who(self, visitor: Visitor) -> str:
        return str(visitor)

    @admin.display(description=_("ratings"))
    def spread(self, visitor: Any) -> str:
        return spread_bar(visitor.rating_spread) or "–"

    @admin.display(description=_("notes"))
    def notes(self, visitor: Any) -> str:
        badges = [badge(SIGNS[sign], "warning") for sign in visitor.signs]
        if visitor.excluded:
            badges.append(badge(_("Excluded"), "bad"))
        if visitor.network_excluded:
            badges.append(badge(_("Their network is excluded"), "bad"))
        if visitor.simulated or visitor.ref:
            badges.append(badge(_("Simulated") if visitor.simulated else pgettext_lazy("a visitor", "Imported")))
        return format_html_join(" ", "{}", ((one,) for one in badges)) or "–"

    @admin.display(description=_("last rated"), ordering="active_at")
    def last_rated(self, visitor: Visitor) -> str:
        return str(naturaltime(visitor.active_at))

    @admin.action(description=_("Exclude from the model"), permissions=["change"])
    def exclude_visitors(self, request: HttpRequest, visitors: QuerySet[Visitor]) -> None:
        count = _set_excluded(visitors, True)
        message = ngettext(
            "Excluded %d visitor. The model is being refitted.",
            "Excluded %d visitors. The model is being refitted.",
            count,
        )
        self.message_user(request, message % count, messages.SUCCESS)

    @admin.action(description=_("Include again"), permissions=["change"])
    def include_visitors(self, request: HttpRequest, visitors: VisitorQuerySet) -> None:
        still_excluded = visitors.of_excluded_networks().count()
        count = visitors.filter(excluded=True).exclude(membership__network__excluded=True).count()
        _set_excluded(visitors, False)
        if count or not still_excluded:
            message = ngettext("%d visitor counts again.", "%d visitors count again.", count)
            self.message_user(request, message % count, messages.SUCCESS)
        if still_excluded:
            message = ngettext(
                "%d visitor will count only once their network is included again.",
                "%d visitors will count only once their network is included again.",
                still_excluded,
            )
            self.message_user(request, message % still_excluded, messages.WARNING)


@transaction.atomic
def _set_excluded(rows: QuerySet[Visitor] | QuerySet[Network], excluded: bool) -> int:
    changed = rows.exclude(excluded=excluded).update(excluded=excluded)
    if changed:
        enqueue("refit")
        refresh_reports()
    return changed


def network_rows() -> list[dict[str, Any]]:
    excluded = Network.objects.filter(excluded=True).exclude(members=None).order_by("-last_arrival", "-pk")
    return [_row(network) for network in (*large_networks()[:NETWORKS_SHOWN], *excluded)]


def _row(network: Network) -> dict[str, Any]:
    members = Visitor.objects.filter(membership__network=network)
    row = members.aggregate(visitors=Count("*"), first=Min("created_at"), last=Max("created_at"))
    # The painting that most of them rated excellent, or terrible.
    extreme = Rating.objects.filter(visitor__in=members, value__in=Rating.EXTREMES)
    groups = extreme.values_list("painting", "value").annotate(count=Count("*"))
    if largest := groups.order_by("-count", "-value", "painting").first():
        pk, value, count = largest
        label = painting_label(Painting.objects.get(pk=pk))
        row["agreed"] = {"label": label, "url": painting_url(pk), "rating": Rating.Value(value).label, "count": count}
    return row | {"network": network}
