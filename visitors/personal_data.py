"""All that the museum holds about a visitor, for them to download."""

from typing import Any

from django.contrib.auth.models import User

from visitors.models import FavouritesLink, Ticket, Visitor
from visitors.networks import network_number


def all_about(pk: int, *, with_account: bool) -> dict[str, Any]:
    visitor = Visitor.objects.get(pk=pk)
    account = User.objects.filter(visitor=visitor) if with_account else User.objects.none()
    columns = ("painting", "painting__ref", "painting__title", "value", "rated_at", "corridor", "predicted", "far_back")
    names = ("painting", "ref", "title", "rating", "rated_at", "corridor", "predicted", "far_back")
    return {
        "first_seen": visitor.created_at,
        "last_seen": visitor.seen_at,
        "excluded_from_the_model": Visitor.objects.excluded().contains(visitor),
        "network_number": network_number(visitor),
        "account": account.values("username", "email", "date_joined", "last_login").first(),
        "ratings": [
            dict(zip(names, row, strict=True)) for row in visitor.ratings.order_by("rated_at").values_list(*columns)
        ],
        "earlier_ratings": list(visitor.past_ratings.order_by("ended_at").values("painting", "value", "ended_at")),
        "skipped_paintings": list(visitor.skips.order_by("revision").values_list("painting", flat=True)),
        "order_of_answers": list(visitor.answer_orders.order_by("last_order").values("painting", "last_order")),
        "devices": visitor.tokens.count(),
        "favourites_link": next((link.get_absolute_url() for link in FavouritesLink.objects.filter(visitor=pk)), None),
        "ticket_issued_at": Ticket.objects.filter(visitor=pk).values_list("issued_at", flat=True).first(),
    }
