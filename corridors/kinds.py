"""The kinds of corridor. To add one, write a class here and list it in KINDS."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from corridors import cache
from corridors.labels import web_address
from corridors.models import Exhibit, Exhibition
from corridors.periods import period_of
from corridors.sort_names import sort_name
from corridors.walks import FixedOrder, Order
from museum.languages import Languages
from museum.models import Artist, FurtherMaker, Painting, Style, Subject
from museum.models.paintings import is_hung
from museum.models.translations import Text, Translations, best_text, like
from museum.rich_text import as_html, as_plain
from museum.text import fold, text_key
from recommender.model.predictions import Ids
from recommender.models import ColourCorridor

_as_plain, _as_html = (cache.cached(cache.markup)(function) for function in (as_plain, as_html))
_lazy_text = lazy(best_text, str)


@dataclass(frozen=True, eq=False)
class Corridor:
    kind: "Kind"
    # Ends its address, and no other of its kind may have it.
    key: str
    # What is `lazy_` may be lazy, and is then worded in the language of each request.
    lazy_name: StrOrPromise
    paintings: Ids
    lazy_note: StrOrPromise = ""
    swatch: str = ""
    # The same for every visitor. Without one, each has their own.
    order: Order | None = None
    # Its names in other languages, and folded spellings that a curator merged or renamed away.
    aliases: Sequence[str] = ()
    # Rich text: an exhibition's wall text, an artist's biography or a style's introduction.
    lazy_text: StrOrPromise = ""
    # An artist's, where a curator gave them.
    link: str = ""
    sort_name: str = ""
    # The paintings that are only "after" its artist, "attributed to" them or the like.
    qualified: Collection[int] = ()
    # The published paintings that would hang here if they had an image for visitors.
    unhung: Ids = field(default_factory=lambda: np.zeros(0, np.int64))

    @property
    def name(self) -> str:
        name = str(self.lazy_name)
        if self.kind.proper_names:
            return str.__str__(name)
        return like(name, capfirst(name)) if self.kind.capitalised else name

    @property
    def note(self) -> str:
        """An artist's dates or a period's years."""
        return str(self.lazy_note)

    @property
    def wall_text(self) -> str:
        return str(self.lazy_text)

    @property
    def plain_text(self) -> str:
        return (text := self.wall_text) and like(text, _as_plain(text))

    @property
    def html_text(self) -> str:
        return (text := self.wall_text) and _as_html(text)

    @property
    def published(self) -> Ids:
        return np.append(self.paintings, self.unhung)

    @property
    def slug(self) -> str:
        return self.kind.slug(self.key)

    @property
    def size(self) -> int:
        return len(self.paintings)

    @property
    def unhung_listed(self) -> int:
        """How many paintings without an image its page lists."""
        return len(self.unhung) if self.kind.lists_unhung else 0

    @property
    def url(self) -> str:
        return reverse("corridor", args=[self.slug])


class Kind:
    # The API's `kind`, and the first word of its corridors' slugs.
    name: str
    label: StrOrPromise
    plural: StrOrPromise
    in_rooms = False
    # Whether its corridors have a page even if nothing hangs in them.
    always_open = False
    # Whether that page lists the paintings that have no image.
    lists_unhung = False
    # False for a corridor that its address describes, such as a search's.
    in_plan = True
    # Whether the lobby lists its largest corridors by name.
    listed_in_lobby = False
    # How much it says that two paintings share one, from 1 to 3. At 0, no reason or portrait names it.
    worth = 0.0
    # The directory shows the kinds by this number, the lowest first.
    directory_place = 99
    # Whether the directory lists its corridors by `filed_as`, and not in the order that `corridors` gives.
    alphabetical = False
    # Whether its names get a capital letter that the catalogue may not give them.
    capitalised = False
    # Whether its names are people's, which are in no language.
    proper_names = False
    # Whether a painting may hang in dozens of its corridors, many of them tiny. Pages then offer doors to a few only.
    numerous = False

    def corridors(self, languages: Languages) -> Iterator[Corridor]:
        """Those that have a published painting. The floor plan sets apart the paintings that do not hang."""
        raise NotImplementedError

    def slug(self, key: str) -> str:
        return f"{self.name}-{key}"

    def present_key(self, former: str) -> str | None:
        """The key of the corridor that once had this one, so that its old address can be redirected."""
        return None

    def filed_as(self, corridor: Corridor) -> str:
        return fold(corridor.name)

    @property
    def url(self) -> str:
        """Its page of the directory."""
        return f"{reverse('corridors')}?kind={self.name}"


def published_by(*fields: str, key: Callable[..., Any] = lambda value: value, hung: bool = False) -> dict[Any, Ids]:
    """The published paintings, grouped by the `key` of their values in these fields. An empty key leaves them out."""
    paintings = Painting.objects.hung() if hung else Painting.objects.published()
    rows = list(paintings.order_by("pk").values_list("pk", *fields))
    keys = {values: key(*values) for values in {row[1:] for row in rows}}
    return {found: np.array(ids) for found, ids in _gather((keys[row[1:]], row[0]) for row in rows).items() if found}


def _gather(pairs: Iterable[tuple[Any, Any]]) -> defaultdict[Any, list[Any]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def _worded(field: str, own: str, code: str, translations: Translations, languages: Languages) -> StrOrPromise:
    """A row's text, which is in the language `code`. Only one that has translations need be lazy."""
    return _lazy_text(field, own, code, translations, languages) if translations else own and Text(own, code)


def _other_names(field: str, translations: Translations) -> list[str]:
    return [texts[field] for texts in translations.values() if field in texts]


class Everything(Kind):
    name, label = "for-you", _("The whole collection")
    in_rooms = always_open = True

    def corridors(self, languages: Languages) -> Iterator[Corridor]:
        rows = Painting.objects.published().annotate(hangs=is_hung()).order_by("pk").values_list("pk", "hangs")
        ids, hangs = np.array(list(rows), np.int64).reshape(-1, 2).T
        yield Corridor(self, "", _("For you"), ids[hangs == 1], unhung=ids[hangs == 0])

    def slug(self, key: str) -> str:
        return self.name


class Exhibitions(Kind):
    name, label, plural = "exhibition", _("Exhibition"), _("Exhibitions")
    directory_place = 1

    def corridors(self, languages: Languages) -> Iterator[Corridor]:
        exhibits = Exhibit.objects.filter(exhibition__published=True)
        # Withdrawn paintings keep their place in the curator's order, so that a walk can go on from one.
        chosen = _gather(exhibits.values_list("exhibition", "painting"))
        hung = _gather(exhibits.filter(is_hung("painting__")).values_list("exhibition", "painting"))
        for row in Exhibition.objects.filter(pk__in=hung).order_by("-pk"):
            order = FixedOrder(chosen[row.pk]) if row.order == Exhibition.Order.CURATOR else None
            stored = row.own_language(languages), row.translations, languages
            title, text = _worded("title", row.title, *stored), _worded("wall_text", row.wall_text, *stored)
            names = [row.title, *_other_names("title", row.translations)]
            yield Corridor(self, row.slug, title, np.array(hung[row.pk]), order=order, aliases=names, lazy_text=text)

    def present_key(self, former: str) -> str | None:
        return Exhibition.objects.filter(former_addresses__slug=former).values_list("slug", flat=True).first()


class ByName(Kind):
    """A corridor for each row of `model`, to which paintings point."""

    model: type[Artist | Style | Subject]
    # The field that holds its corridor's wall text, if any.
    text_field = ""
    alphabetical = True

    def corridors(self, languages: Languages) -> Iterator[Corridor]:
        groups = self.groups()
        aliases = _gather(self.model.objects.filter(aliases__isnull=False).values_list("pk", "aliases__key"))
        for row in self.model.objects.values():
            if (pk := row["id"]) in groups:
                stored = languages.catalogue, row["translations"], languages
                names = _other_names("name", row["translations"])
                yield Corridor(
                    self,
                    row["slug"],
                    _worded("name", row["name"], *stored),
                    aliases=aliases[pk] + ([row["name"], *names] if names else []),
                    lazy_text=_worded(self.text_field, str(row.get(self.text_field, "")), *stored),
                    **groups[pk],
                    **self.described(row),
                )

    def groups(self) -> dict[int, dict[str, Any]]:
        """By each row's id, the fields of its corridor that its paintings give."""
        return {pk: {"paintings": ids} for pk, ids in published_by(self.model.painting_field).items()}

    def described(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Those that the row itself gives."""
        return {}

    def present_key(self, former: str) -> str | None:
        return self.model.objects.filter(aliases__slug=former).values_list("slug", flat=True).first()


class Artists(ByName):
    name, label, plural = "artist", _("Artist"), _("Artists")
    model, text_field = Artist, "biography"
    directory_place, worth = 2, 3
    always_open = lists_unhung = proper_names = True

    def groups(self) -> dict[int, dict[str, Any]]:
        first = Painting.objects.published().values_list("artist", "pk", "artist_qualifier")
        further = FurtherMaker.objects.filter(painting__status=Painting.Status.PUBLISHED)
        plain: dict[int, set[int]] = defaultdict(set)
        qualified: dict[int, set[int]] = defaultdict(set)
        for artist, painting, qualifier in chain(first, further.values_list("artist", "painting", "qualifier")):
            (qualified if qualifier else plain)[artist].add(painting)
        return {
            pk: {"paintings": np.array(sorted(plain[pk] | qualified[pk])), "qualified": qualified[pk] - plain[pk] or ()}
            for pk in {*plain, *qualified}
        }

    def described(self, row: Mapping[str, Any]) -> dict[str, Any]:
        return {"lazy_note": row["dates"], "link": web_address(row["link"]), "sort_name": row["sort_name"]}

    def filed_as(self, corridor: Corridor) -> str:
        return sort_name(corridor.name, corridor.note, corridor.sort_name)

    @property
    def url(self) -> str:
        return reverse("artists")


class Styles(ByName):
    name, label, plural = "style", _("Style"), _("Styles")
    model, text_field = Style, "introduction"
    listed_in_lobby, directory_place, worth = True, 3, 2


class Subjects(ByName):
    name, label, plural = "subject", _("Subject"), _("Subjects")
    model = Subject
    listed_in_lobby, directory_place, worth = True, 4, 3
    capitalised = numerous = True


class ByText(Kind):
    """A corridor for each text in the painting's field of the kind's `name`, however it is spelt."""

    alphabetical = capitalised = True

    def corridors(self, languages: Languages) -> Iterator[Corridor]:
        spellings = Painting.objects.published().values_list(self.name, flat=True).order_by().distinct()
        names, translations = {text_key(text): text for text in sorted(spellings)}, self._translations()
        for key, paintings in sorted(published_by(self.name, key=text_key).items()):
            name = _worded(self.name, names[key], languages.catalogue, translations[key], languages)
            aliases = [names[key], *_other_names(self.name, translations[key])]
            yield Corridor(self, key, name, paintings, aliases=aliases)

    def _translations(self) -> defaultdict[str, Translations]:
        """By a corridor's key: in each language, what most of its paintings say."""
        translated = Painting.objects.published().exclude(translations={}).exclude(**{self.name: ""})
        said = Counter(
            (own, code, texts[self.name])
            for own, translations in translated.order_by("pk").values_list(self.name, "translations")
            for code, texts in translations.items()
            if self.name in texts
        )
        found: defaultdict[str, Translations] = defaultdict(dict)
        for (own, code, text), _count in said.most_common():
            found[text_key(own)].setdefault(code, {self.name: text})
        return found


class Genres(ByText):
    name, label, plural = "genre", _("Genre"), _("Genres")
    listed_in_lobby, directory_place, worth = True, 5, 2


class Periods(Kind):
    name, label, plural = "period", _("Period"), _("Periods")
    listed_in_lobby, directory_place, worth = True, 6, 1

    def corridors(self, languages: Languages) -> Iterator[Corridor]:
        for period, paintings in sorted(published_by("year_from", "year_to", key=period_of).items()):
            name, years = (lazy(getattr, str)(period, words) for words in ("name", "years"))
            yield Corridor(self, period.slug, name, paintings, years)


class Colours(Kind):
    name, label, plural = "colour", _("Colour"), _("Colours")
    worth, directory_place = 1, 7

    def corridors(self, languages: Languages) -> Iterator[Corridor]:
        groups = published_by("picture__features__colour_corridor", hung=True)
        for row in ColourCorridor.objects.filter(pk__in=groups).order_by("pk"):
            name = lazy(lambda row: row.translated(languages).name, str)(row)
            yield Corridor(self, str(row.pk), name, groups[row.pk], swatch=row.swatch)


# By name, in the order in which a painting's page lists them.
KINDS = {kind.name: kind() for kind in (Everything, Exhibitions, Styles, Subjects, Colours, Genres, Periods, Artists)}
FOR_YOU = Everything.name
