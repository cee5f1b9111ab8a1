"""Styles for paintings that have none, from the words of their descriptions."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from museum import name_edits
from museum.changes import announce_change, changing_collection
from museum.models import Painting, Style, StyleAlias
from museum.rich_text import as_plain
from museum.text import fold

# Everyday words such as "romantic" and "realistic" are left out: descriptions use them of any painting.
KNOWN_STYLES = {
    "Gothic": "gothique, gotik, gotiek, gotico",
    "Renaissance": "quattrocento, cinquecento, renacimiento, rinascimento",
    "Northern Renaissance": "early netherlandish, flemish primitive, primitifs flamands",
    "Mannerism": "mannerist, manierisme, manierismus, manierismo",
    "Baroque": "caravaggesque, caravaggism, tenebrism, barock, barok, barroco, barocco",
    "Rococo": "fete galante, rokoko",
    "Neoclassicism": "neoclassical, neo-classical, neoclassicisme, klassizismus, neoclasicismo, neoclassicismo",
    "Romanticism": "romantic movement, romantic painter, romantisme, romantik, romantiek, romanticismo",
    "Realism": "realist, realisme, realismus, realismo",
    "Pre-Raphaelite": "preraphaelite, pre-raphaelitism",
    "Impressionism": "impressionist, impressionistic, impressionnisme, impressionniste, impressionisme, "
    "impressionismus, impresionismo, impressionismo",
    "Post-Impressionism": "post-impressionist, postimpressionist, postimpressionism, neo-impressionist, "
    "neo-impressionism, pointillism, pointillist",
    "Symbolism": "symbolist, symbolisme, symbolismus, simbolismo",
    "Art Nouveau": "jugendstil, vienna secession",
    "Fauvism": "fauvist, fauve, fauvisme",
    "Expressionism": "expressionist, expressionnisme, expressionisme, expressionismus, expresionismo, espressionismo",
    "Cubism": "cubist, cubisme, kubismus, kubisme, cubismo",
    "Futurism": "futurist, futurisme, futurismo",
    "Surrealism": "surrealist, surrealisme, surrealismus, surrealismo",
    "Abstract Expressionism": "abstract expressionist, action painting",
    "Pop Art": "pop artist",
    "Ukiyo-e": "ukiyoe",
}
# "Symbolism" is mostly said of a painting's symbols, so the name alone is no evidence.
_AMBIGUOUS = {"symbolism"}
# Keywords that begin so name a part of their movement. A style of that name does not stand for the whole.
_NARROWER = ("pointill", "neo impression", "quattro", "cinque", "caravagg", "tenebr", "fete", "vienna", "action")


class StyleFinder:
    """Counts each style's name and keywords in a text. The museum's own styles and keywords come first."""

    def __init__(
        self, styles: Iterable[Style], aliases: Iterable[StyleAlias] = (), ignored: Collection[str] = ()
    ) -> None:
        """The names in `ignored` are not looked for, though their keywords are."""
        styles = list(styles)
        # None stands for a style that a curator deleted.
        own = {alias.key: alias.style.name if alias.style else None for alias in aliases}
        own |= {style.key: style.name for style in styles}
        self._names: dict[str, str | None] = {}
        for name, keywords in KNOWN_STYLES.items():
            words = _words(f"{name}, {keywords}")
            own_names = (own[word] for word in words if word in own and not word.startswith(_NARROWER))
            self._names |= dict.fromkeys(words, next(own_names, name))
        self._names |= {key: name for key, name in own.items() if key and name not in ignored}
        for word in _AMBIGUOUS:
            del self._names[word]
        for style in styles:
            self._names |= dict.fromkeys(_words(style.keywords), style.name)
        # Longest first, so that "post impressionist" is not also read as "impressionist".
        choices = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._mention = re.compile(rf"\b({choices})s?\b")

    def style_of(self, description: str) -> str | None:
        """The style mentioned most; of equals, the one mentioned first."""
        words = self._mention.findall(fold(as_plain(description)))
        mentions = Counter(name for word in words if (name := self._names[word]))
        return max(mentions, key=mentions.__getitem__, default=None)


def _words(keywords: str) -> list[str]:
    return [word for word in map(fold, re.split(r"[,;\n]", keywords)) if word]


def _finder() -> StyleFinder:
    """A name that only the sample or unpublished paintings carry would open a corridor that nobody asked for."""
    labelled = Painting.objects.filter(style_inferred=False).exclude(style=None)
    shown = labelled.hung().real()
    ignored = Style.objects.filter(pk__in=labelled.values("style")).exclude(pk__in=shown.values("style"))
    aliases = StyleAlias.objects.select_related("style").order_by("pk")
    return StyleFinder(Style.objects.all(), aliases, set(ignored.values_list("name", flat=True)))


def infer_styles() -> int:
    """Bring inferred styles up to date, and count the paintings that changed."""
    finder = _finder()
    unlabelled = Painting.objects.filter(style=None, style_removed=False) | Painting.objects.filter(style_inferred=True)
    changes = defaultdict(list)
    for pk, description, current in unlabelled.values_list("pk", "description", "style__name").iterator():
        if (name := finder.style_of(description)) != current:
            changes[name].append(pk)
    for name, paintings in changes.items():
        with changing_collection():
            # A curator may have deleted it since the descriptions were read.
            if name and StyleAlias.objects.filter(key=fold(name), style=None).exists():
                continue
            style = name_edits.style_called(name) if name else None
            unlabelled.filter(pk__in=paintings).update(style=style, style_inferred=style is not None)
            announce_change(paintings)
    return sum(map(len, changes.values()))
