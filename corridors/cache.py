"""All that a web process remembers between requests, but for the index of words (`museum.search.index`).

Nothing here is ever out of date, since each key names what its value was made from: the museum's revision, a model's
version, a visitor's revision, a language. So processes share nothing, and any of it may be forgotten at any time.
Every cache is bounded. Values are shared between requests, and must not be altered.
"""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import cachetools
from cachetools import FIFOCache, LRUCache
from django.urls import get_urlconf
from django.utils.translation import get_language

Cache = cachetools.Cache[Any, Any]
Function = TypeVar("Function", bound=Callable[..., Any])
Key = TypeVar("Key")
Value = TypeVar("Value")

# A visit or a walk holds arrays as long as the collection. So 500 of each are kept, or fewer if that passes 100 MB.
_ROOM = 10_500_000
_LEAST_SIZE = _ROOM // 500


class _Models(LRUCache[Any, Any]):
    def popitem(self) -> tuple[Any, Any]:
        visits.clear()  # They would keep the model in memory.
        return super().popitem()


languages: Cache = LRUCache(1)
# The origins of the sites that may frame the museum, and the floor plan that frames show.
sites: Cache = LRUCache(1)
framed_plans: Cache = LRUCache(1)
# The floor plan, and its directory of corridors in each language.
plans: Cache = LRUCache(1)
directories: Cache = LRUCache(10)
# The museum's look in each language.
looks: Cache = LRUCache(20)
# What paintings have in common, and reasons in each language: at most about 8 MB and 5 MB each.
traits: Cache = LRUCache(2)
wordings: Cache = LRUCache(10)
# The present taste model, and two that walks and trainings may have begun with.
models: Cache = _Models(3)
# Recent visits, and the earlier walks that visitors are still on.
visits: Cache = LRUCache(_ROOM, lambda visit: max(len(visit.model.painting_ids), _LEAST_SIZE))
walks: Cache = LRUCache(_ROOM, lambda walk: max(len(walk.order.keys), _LEAST_SIZE))
# Visitors' picks and wishes, which change less often than their ratings: at most about 20 MB.
hints: Cache = LRUCache(20_000_000, lambda given: 10_000 + sum(len(thing.by_id) for thing in given.things))
# What recent queries found, and which paintings have each colour: about 20 MB and 10 MB.
searches: Cache = LRUCache(2_000_000, lambda found: max(len(found.paintings), 1000))
colours: Cache = LRUCache(1_000_000, lambda paintings: max(len(paintings), 1000))
# Painting rows, and markup that is the same for everyone: at most about 3 kB each.
paintings: Cache = FIFOCache(10_000)
markup: Cache = FIFOCache(20_000)

# A thread waits on it for a value that another is making.
_lock = threading.Condition()


def wording() -> tuple[str | None, str | None]:
    """What text and links depend on: the active language, and whether addresses begin with it."""
    return get_language(), get_urlconf()


def cached(cache: Cache, *, worded: bool = False) -> Callable[[Function], Function]:
    """Keeps a function's results in one of these caches by its arguments and, if they are `worded`, by language."""

    def decorate(function: Function) -> Function:
        def key(*arguments: Any) -> tuple[Any, ...]:
            return function, arguments, worded and wording()

        return cast(Function, cachetools.cached(cache, key, condition=_lock)(function))

    return decorate


def cached_on_visit(function: Function) -> Function:
    """Keeps the results of `function(visit, ...)` in the visit, by language, so that they are forgotten with it."""

    @wraps(function)
    def remembering(visit: Any, *arguments: Any) -> Any:
        key = function, arguments, wording()
        return get_many(visit.results, [key], lambda missing: {key: function(visit, *arguments)})[0]

    return cast(Function, remembering)


def get_many(cache: Cache, keys: list[Key], make: Callable[[list[Key]], dict[Key, Value]]) -> list[Value]:
    """The values of many keys at once. `make` gives those of the keys that are missing, or leaves them out."""
    with _lock:
        found = {key: cache[key] for key in keys if key in cache}
    if missing := [key for key in keys if key not in found]:
        found |= (made := make(missing))
        with _lock:
            cache.update(made)
    return [found[key] for key in keys if key in found]


def forget(*caches: Cache) -> None:
    with _lock:
        for cache in caches:
            cache.clear()


def forget_museum() -> None:
    """All that was made from a floor plan, and so keeps it in memory."""
    forget(plans, framed_plans, directories, looks, traits, wordings, visits, walks, hints, searches, paintings, markup)


def clear() -> None:
    forget_museum()
    forget(languages, sites, models, colours)
