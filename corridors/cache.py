"""All that a web process remembers between requests.

Nothing here is ever out of date, since each key names what its value was made from: the museum's revision, a model's
version, a visitor's revision or a language. So processes share nothing, and any of it may be forgotten at any time.
Every cache is bounded. Values are shared between requests, and must not be altered.
"""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import cachetools
from cachetools import Cache, FIFOCache, LRUCache
from django.utils.translation import get_language

Function = TypeVar("Function", bound=Callable[..., Any])
Key = TypeVar("Key")
Value = TypeVar("Value")

# The floor plan, and its directory of corridors in each language.
plans: Cache[Any, Any] = LRUCache(1)
directories: Cache[Any, Any] = LRUCache(10)
# The present taste model, and two that walks and trainings may have begun with.
models: Cache[Any, Any] = LRUCache(3)
# Visits, and the earlier walks that visitors are still on. Both hold a number or two for each painting.
_NUMBERS, _LEAST = 10_000_000, 20_000
visits: Cache[Any, Any] = LRUCache(_NUMBERS, lambda visit: max(len(visit.model.painting_ids), _LEAST))
walks: Cache[Any, Any] = LRUCache(_NUMBERS, lambda walk: max(len(walk.order.keys), _LEAST))
# What a visit shows on one page of a corridor.
pages: Cache[Any, Any] = LRUCache(500)
# Painting rows, and the markup that is the same for everyone: about 3 kB each.
paintings: Cache[Any, Any] = FIFOCache(10_000)
markup: Cache[Any, Any] = FIFOCache(20_000)

# A thread waits for a value that another is making.
lock = threading.Condition()


def cached(cache: Cache[Any, Any], *, worded: bool = False) -> Callable[[Function], Function]:
    """Keeps a function's results in one of these caches by its arguments and, if they are `worded`, by language."""

    def decorate(function: Function) -> Function:
        def key(*arguments: Any) -> tuple[Any, ...]:
            return function, arguments, worded and get_language()

        return cast(Function, cachetools.cached(cache, key, condition=lock)(function))

    return decorate


def get_many(cache: Cache[Any, Any], keys: list[Key], make: Callable[[list[Key]], dict[Key, Value]]) -> list[Value]:
    """The values of many keys at once. `make` gives those of the keys that are missing, or leaves them out."""
    with lock:
        found = {key: cache[key] for key in keys if key in cache}
    if missing := [key for key in keys if key not in found]:
        found |= (made := make(missing))
        with lock:
            cache.update(made)
    return [found[key] for key in keys if key in found]


def forget(*caches: Cache[Any, Any]) -> None:
    with lock:
        for cache in caches:
            cache.clear()


def forget_museum() -> None:
    """All that was made from a floor plan, and so keeps it in memory."""
    forget(plans, directories, visits, walks, pages, paintings, markup)


def clear() -> None:
    forget_museum()
    forget(models)
