"""Markup that is the same for everyone is rendered once per floor plan, with holes for what is personal."""

import re
from collections.abc import Callable, Hashable
from functools import wraps
from html import escape
from typing import Any, Concatenate, ParamSpec, TypeVar, cast
from weakref import WeakKeyDictionary

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from corridors.plan import FloorPlan

P = ParamSpec("P")
T = TypeVar("T")

# For each function. A card is about 3 kB.
MOST_KEPT = 10_000
# Text is escaped before it reaches a fragment, so no title can forge a hole.
_HOLE = re.compile(r"<hole (\w+)>")
_INDENT = re.compile(r"\n\s+")


def per_plan(make: Callable[Concatenate[FloorPlan, P], T]) -> Callable[Concatenate[FloorPlan, P], T]:
    """Remember `make(plan, *arguments)` until the museum changes. It must depend on no visitor."""
    plans: WeakKeyDictionary[FloorPlan, dict[Hashable, T]] = WeakKeyDictionary()

    @wraps(make)
    def remembered(plan: FloorPlan, /, *arguments: Any) -> T:
        kept = plans.get(plan)
        if kept is None or len(kept) > MOST_KEPT:
            kept = plans[plan] = {}
        made = kept.get(arguments)
        if made is None:
            made = kept[arguments] = cast(Callable[..., T], make)(plan, *arguments)
        return made

    return cast(Callable[Concatenate[FloorPlan, P], T], remembered)


class _Holes:
    def __getitem__(self, name: str) -> SafeString:
        return SafeString(f"<hole {name}>")


class Fragment:
    """A template rendered but for its holes, which it writes as `{{ hole.name }}`."""

    def __init__(self, template: str, **context: object) -> None:
        self._parts = _HOLE.split(_INDENT.sub("\n", render_to_string(template, {**context, "hole": _Holes()})))
        self._holes = list(enumerate(self._parts))[1::2]

    def fill(self, **values: str) -> SafeString:
        """Values are escaped unless they are marked safe."""
        parts = self._parts.copy()
        for place, hole in self._holes:
            value = values[hole]
            parts[place] = value if type(value) is SafeString else escape(value)
        return SafeString("".join(parts))
