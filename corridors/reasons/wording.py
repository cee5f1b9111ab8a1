"""Reasons in words. Each sentence is translated whole."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from corridors import cache
from corridors.foreign_text import marked_within
from corridors.kinds import Corridor
from corridors.labels import is_plain_name
from corridors.look import look_of
from corridors.plan import FloorPlan
from corridors.reasons.choosing import Cause
from corridors.traits import trait_at
from museum.models import Painting
from museum.models.translations import like
from recommender.engine.ratings import NEUTRAL
from visitors.hints import Thing

# A label has three short lines for its reason.
LONGEST_QUOTED = 32
SMALLEST_IMAGE = 200
KEPT = 5000


class Reason(NamedTuple):
    text: str
    # For a label: with the earlier picture, if any, and a key by which static/js/reasons.js knows it.
    markup: SafeString

    @classmethod
    def of(
        cls, text: str, key: str = "", *, shortened: str = "", picture: str = "", names: Iterable[str] = ()
    ) -> "Reason":
        words = marked_within(shortened or text, *names)
        return cls(text, SafeString(f'<span class="reason" data-key="{key}">{picture}<span>{words}</span></span>'))

    @classmethod
    def fixed(cls, text: str) -> "Reason":
        """One that an open page keeps until its painting is rated."""
        return cls.of(text, "fixed")


NO_REASON = Reason.of("")


class Wording:
    """In one language. Its parts are kept, since translating them would triple the time that a page's reasons take."""

    def __init__(self, plan: FloorPlan) -> None:
        ratings = look_of(plan).words_in_sentences
        own = _("You rated it %(rating)s.")
        self.own = {value: Reason.of(own % {"rating": word}) for value, word in ratings.items()}
        simulated = plan.has_sample
        sentences = {
            "new": _("Newly hung."),
            "picked": _("You picked this one yourself."),
            "neighbours": _("Simulated visitors with your taste liked it.")
            if simulated
            else _("Visitors with your taste liked it."),
            "popular": _("Simulated visitors rate it highly.") if simulated else _("Other visitors rate it highly."),
        }
        self.plain = {kind: Reason.of(text, Cause(kind).key) for kind, text in sentences.items()}
        self._wished = _("It answers your wish for “%(wish)s”.")
        self._avoided = _("Perhaps not for you, since you asked to avoid “%(wish)s”.")
        self.likeness = lru_cache(KEPT)(_Likenesses(plan, ratings).reason)

    def wish(self, cause: Cause, thing: Thing) -> Reason:
        sentence = self._avoided if thing.avoided else self._wished
        return Reason.of(sentence % {"wish": thing.text}, cause.key, shortened=sentence % {"wish": _short(thing.text)})


class _Likenesses:
    """Apart from `Wording`, so that no cache refers to its own owner and keeps a floor plan in memory."""

    def __init__(self, plan: FloorPlan, ratings: dict[int, str]) -> None:
        self._ratings, self._doubt = ratings, _("Perhaps not for you. %(likeness)s")
        self._trait = lru_cache(KEPT)(partial(_name_and_sentences, plan, _sentences()))
        self._picture = lru_cache(KEPT)(partial(_small_picture, plan))

    def reason(self, cause: Cause, earlier: Painting, rating: int) -> Reason:
        """`rating` is 0 for a painting that they picked."""
        name, (rated, picked) = self._trait(cause.number)

        def worded(name: str, title: str) -> str:
            text = (rated if rating else picked) % {"name": name, "title": title, "rating": self._ratings.get(rating)}
            return self._doubt % {"likeness": text} if 0 < rating < NEUTRAL else text

        text, names = worded(name, earlier.title), (_short(name), _short(earlier.title))
        return Reason.of(text, cause.key, shortened=worded(*names), picture=self._picture(earlier), names=names)


def worded_as(corridor: Corridor) -> str:
    """The kind whose sentences suit it."""
    return "label" if corridor.kind.name == "artist" and not is_plain_name(corridor.name) else corridor.kind.name


def _name_and_sentences(
    plan: FloorPlan, by_kind: dict[str, tuple[str, str]], number: int
) -> tuple[str, tuple[str, str]]:
    trait = trait_at(plan, number)
    kind = worded_as(trait) if isinstance(trait, Corridor) else "sight"
    return str(trait.name), by_kind.get(kind, by_kind["label"])


def _small_picture(plan: FloorPlan, painting: Painting) -> str:
    """The sentence beside it says what it is. It has no room for a notice, so an image that needs one is left out."""
    image = plan.image(painting).preview
    return "" if image.notice else f'<img loading="lazy" src="{image.url(SMALLEST_IMAGE)}" alt="">'


@cache.cached(cache.wordings, worded=True)
def wording_in(plan: FloorPlan) -> Wording:
    return Wording(plan)


def _sentences() -> dict[str, tuple[str, str]]:
    """By the kind of trait: the sentence for a painting that was rated, and for one that was picked."""
    return {
        "sight": (
            # Translators: the name is of something that a machine sees in both pictures, such as "The sea".
            _("%(name)s, much as in “%(title)s”, which you rated %(rating)s."),
            _("%(name)s, much as in “%(title)s”, which you picked."),
        ),
        "subject": (
            _("%(name)s, as in “%(title)s”, which you rated %(rating)s."),
            _("%(name)s, as in “%(title)s”, which you picked."),
        ),
        "artist": (
            _("By %(name)s, like “%(title)s”, which you rated %(rating)s."),
            _("By %(name)s, like “%(title)s”, which you picked."),
        ),
        "colour": (
            _("The same family of colours as “%(title)s”, which you rated %(rating)s."),
            _("The same family of colours as “%(title)s”, which you picked."),
        ),
        "period": (
            _("From the same period as “%(title)s”, which you rated %(rating)s."),
            _("From the same period as “%(title)s”, which you picked."),
        ),
        "label": (
            # Translators: the name is such as "Baroque", "Landscape" or "Attributed to Rubens".
            _("%(name)s, like “%(title)s”, which you rated %(rating)s."),
            _("%(name)s, like “%(title)s”, which you picked."),
        ),
    }


def _short(text: str) -> str:
    if len(text) <= LONGEST_QUOTED:
        return text
    whole_words = text[:LONGEST_QUOTED].rpartition(" ")[0].rstrip(",;:( ")
    return like(text, f"{whole_words if len(whole_words) > LONGEST_QUOTED / 2 else text[: LONGEST_QUOTED - 1]}…")
