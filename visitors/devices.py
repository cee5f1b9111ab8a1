"""Changing whose gallery a browser shows. The one that it had is put aside, and comes back at signing out."""

from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase

from visitors.giving_hints import add_hints, hints_to_add
from visitors.identity import EARLIER_COOKIE, EARLIER_OWNERS_COOKIE, Identity, owner_name, set_cookie
from visitors.models import FavouritesLink, Ticket, Visitor
from visitors.ratings import add_answers, ratings_to_add
from visitors.tokens import digest_of, issue_token, revoke_token

MOST_PUT_ASIDE = 20


class EarlierGalleries:
    """The visitors that a browser was before its present one, the latest first, each with its token."""

    def __init__(self, request: HttpRequest, identity: Identity) -> None:
        self._identity = identity
        tokens = request.COOKIES.get(EARLIER_COOKIE, "").split(".")[:MOST_PUT_ASIDE]
        found = ((visitor_of(token).first(), token) for token in tokens if token)
        self.tokens = {visitor: token for visitor, token in found if visitor and visitor != identity.visitor}

    @property
    def latest(self) -> Visitor | None:
        return next(iter(self.tokens), None)

    @transaction.atomic
    def switch_to(self, visitor: Visitor, occasion: str, *, signed_in: bool) -> Visitor | None:
        """Give the browser its own token for `visitor`, the same for one `occasion`. Returns whom it put aside."""
        identity = self._identity
        # An account is not left open behind the next person.
        former = None if identity.signed_in or identity.visitor == visitor else identity.visitor
        if former:
            self.tokens = {former: identity.token} | self.tokens
        else:
            revoke_token(identity.token)
        token = self.tokens.pop(visitor, "")
        if signed_in or not token:
            revoke_token(token)
            token = issue_token(visitor, f"{identity.token} {occasion}", signed_in=signed_in)
        identity.become(visitor, token)
        return former

    def switch_back(self) -> Visitor | None:
        """Give up the browser's token, for the one that it had before or none. Returns whom it went back to."""
        revoke_token(self._identity.token)
        former = self.latest
        self._identity.become(former, self.tokens.pop(former) if former else "")
        return former

    @transaction.atomic
    def add_to(self, visitor: Visitor, former: Visitor) -> None:
        """`former` stays as it is for as long as another device, a ticket or a link leads to it."""
        _add(visitor, former)
        shared = any(model.objects.filter(visitor=former).exists() for model in (Ticket, FavouritesLink))
        if not shared and not can_leave(former):
            del self.tokens[former]
            Visitor.objects.filter(pk=former.pk).delete()

    def save(self, response: HttpResponseBase) -> None:
        days = settings.VISITOR_IDLE_DAYS if self.tokens else 0
        set_cookie(response, EARLIER_COOKIE, ".".join(self.tokens.values()), days)
        set_cookie(response, EARLIER_OWNERS_COOKIE, ".".join(map(owner_name, self.tokens.values())), days)


@transaction.atomic
def take_over(identity: Identity, token: str) -> None:
    """Give the browser the answers that this token leads to. The token then leads to nothing, so it reads no more.

    A newcomer becomes its visitor, and so goes on with the same training and the same walk.
    """
    Visitor.objects.filter(Q(pk__in=visitor_of(token)) | Q(pk=identity.visitor and identity.visitor.pk)).lock()
    if (other := visitor_of(token).first()) is None:  # Another tab was quicker.
        return
    if identity.visitor:
        _add(identity.visitor, other)
        other.delete()
    else:
        other.tokens.update(digest=digest_of(identity.token))
        identity.become(other, identity.token)


def visitor_of(token: str) -> QuerySet[Visitor]:
    return Visitor.objects.filter(tokens=digest_of(token))


def _add(visitor: Visitor, other: Visitor) -> None:
    Visitor.objects.filter(pk__in=[visitor.pk, other.pk]).lock()
    add_answers(visitor, other)
    add_hints(visitor, other)


class Additions(NamedTuple):
    ratings: int
    taps: int
    wish: bool


def what_to_add(visitor: Visitor, former: Visitor) -> Additions:
    """What adding `former`'s gallery would bring."""
    picks, wish = hints_to_add(visitor, former)
    return Additions(ratings_to_add(visitor, former).count(), sum(bool(pick.picked) for pick in picks), bool(wish))


def can_leave(visitor: Visitor) -> bool:
    """Whether a browser can give up its token without the ratings being lost."""
    return visitor.account_id is not None or visitor.tokens.count() > 1
