"""Writing a visitor's picks and wish. A change begins a new revision of theirs, and saying the same again does not.

`order` is as in `visitors.ratings`, but an equal one replaces too: it comes from one page, sent again after Back.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from museum.models import Painting
from visitors.hints import Thing, pack
from visitors.models import Pick, Visitor, Wish
from visitors.models.hints import Hint
from visitors.networks import count_answers
from visitors.rate_limits import ANSWERS
from visitors.ratings import next_order

_COUNTERS = ["revision", "hints_revision", "last_order"]


def store_picks(
    visitor: Visitor, answers: Mapping[int, bool | None], order: int | None, *, keep_taps: bool = False
) -> None:
    """By painting: tapped, passed over, or None to take a tap back. See `_replaces` for `keep_taps`."""
    try:
        with _in_turn(visitor):
            ANSWERS.spend(visitor.pk)
            count_answers(visitor, len(answers))
            order = order or next_order(visitor)
            given = [Pick(painting_id=pk, picked=picked, order=order) for pk, picked in answers.items()]
            _store_picks(visitor, given, keep_taps)
    except IntegrityError as error:
        # Their row was locked, so it is a painting that has been deleted meanwhile.
        visitor.refresh_from_db(fields=_COUNTERS)
        raise Painting.DoesNotExist from error


def store_wish(visitor: Visitor, text: str, things: Sequence[Thing], searched: str, order: int | None) -> None:
    """An empty text takes their wish back."""
    with _in_turn(visitor):
        ANSWERS.spend(visitor.pk)
        _store_wish(visitor, Wish(text=text, searched=searched, order=order or next_order(visitor), **pack(things)))


def renew_wish(wish: Wish, things: Sequence[Thing], searched: str) -> None:
    """Store what a later search has found for it, unless they have changed it meanwhile."""
    with _in_turn(wish.visitor):
        if same := Wish.objects.present().filter(pk=wish.pk).first():
            vars(same).update(pack(things), searched=searched)
            _store_wish(wish.visitor, same)


def hints_to_add(visitor: Visitor, other: Visitor) -> tuple[list[Pick], Wish | None]:
    """Those of `other`'s that would change the visitor's."""
    own = {pick.painting_id: pick for pick in Pick.objects.present().filter(visitor=visitor)}
    picks = [
        pick
        for pick in Pick.objects.present().filter(visitor=other).exclude(picked=None)
        if not (old := own.get(pick.painting_id)) or (old.picked != pick.picked and _replaces(pick, old, True))
    ]
    wish, old_wish = _wish_of(other), _wish_of(visitor)
    is_new = wish and wish.text and (not old_wish or (wish.order > old_wish.order and wish.text != old_wish.text))
    return picks, wish if is_new else None


def add_hints(visitor: Visitor, other: Visitor) -> None:
    with _in_turn(visitor):
        picks, wish = hints_to_add(visitor, other)
        _store_picks(visitor, picks, keep_taps=True)
        if wish:
            _store_wish(visitor, wish)


@contextmanager
def _in_turn(visitor: Visitor) -> Iterator[None]:
    """A transaction that holds their row. Raises Visitor.DoesNotExist."""
    with transaction.atomic():
        locked = Visitor.objects.select_for_update()
        visitor.refresh_from_db(fields=_COUNTERS, from_queryset=locked)
        yield


def _wish_of(visitor: Visitor) -> Wish | None:
    return Wish.objects.present().filter(visitor=visitor).first()


def _store_picks(visitor: Visitor, given: list[Pick], keep_taps: bool) -> None:
    rows = Pick.objects.present().filter(visitor=visitor, painting__in=[pick.painting_id for pick in given])
    present = {pick.painting_id: pick for pick in rows}
    changes, repeated = [], []
    for pick in given:
        old = present.get(pick.painting_id)
        if old and old.picked == pick.picked:
            old.order = max(old.order, pick.order)
            repeated.append(old)
        elif not old or _replaces(pick, old, keep_taps):
            changes.append((pick, old))
    Pick.objects.bulk_update(repeated, ["order"])
    _replace(visitor, Pick, changes, max((pick.order for pick in given), default=0))


def _replaces(new: Pick, old: Pick, keep_taps: bool) -> bool:
    """With `keep_taps`, a tap in one tab or on one device stands though the painting was passed over in another."""
    if keep_taps and new.order != old.order and {new.picked, old.picked} == {True, False}:
        return bool(new.picked)
    return new.order >= old.order


def _store_wish(visitor: Visitor, wish: Wish) -> None:
    old = _wish_of(visitor)
    if old and wish.order < old.order:
        return
    same = old and (old.text, old.things, bytes(old.strengths)) == (wish.text, wish.things, bytes(wish.strengths))
    if old and same:
        Wish.objects.filter(pk=old.pk).update(order=wish.order, searched=wish.searched)
    _replace(visitor, Wish, [] if same else [(wish, old)], wish.order)


def _replace(visitor: Visitor, model: Any, changes: Sequence[tuple[Hint, Hint | None]], order: int) -> None:
    """Store each new row in place of its old one, in one revision."""
    visitor.last_order = max(visitor.last_order, order)
    if changes:
        visitor.revision = visitor.hints_revision = visitor.revision + 1
        ended = model.objects.filter(pk__in=[old.pk for _new, old in changes if old])
        ended.update(until_revision=visitor.revision, ended_at=timezone.now())
        for new, _old in changes:
            vars(new).update(id=None, visitor_id=visitor.pk, revision=visitor.revision)
        model.objects.bulk_create([new for new, _old in changes])
    # Not `active_at`: nothing here calls for a refit.
    visitor.save(update_fields=[*_COUNTERS, "model_version"])
