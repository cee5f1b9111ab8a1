"""Styles for paintings that have none, from the words of their descriptions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from museum.changes import announce_change, changing_collection
from museum.models import Painting, Style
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


class StyleFinder:
    """Counts each style's name and keywords in a text. The museum's own styles and keywords come first."""

    def __init__(self, styles: Iterable[Style]) -> None:
        own = {style.key: style for style in styles}
        self._names: dict[str, str] = {}
        for name, keywords in KNOWN_STYLES.items():
            words = _words(f"{name}, {keywords}")
            self._names |= dict.fromkeys(words, next((own[w].name for w in words if w in own), name))
        self._names |= {key: style.name for key, style in own.items() if key}
        for word in _AMBIGUOUS:
            del self._names[word]
        for style in own.values():
            self._names |= dict.fromkeys(_words(style.keywords), style.name)
        # Longest first, so that "post impressionist" is not also read as "impressionist".
        choices = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._mention = re.compile(rf"\b({choices})s?\b")

    def style_of(self, description: str) -> str | None:
        """The style mentioned most; of equals, the one mentioned first."""
        mentions = Counter(self._names[word] for word in self._mention.findall(fold(description)))
        return max(mentions, key=mentions.__getitem__, default=None)


def _words(keywords: str) -> list[str]:
    return [word for word in map(fold, re.split(r"[,;\n]", keywords)) if word]


def infer_styles() -> int:
    """Bring inferred styles up to date, and count the paintings that changed."""
    finder = StyleFinder(Style.objects.all())
    unlabelled = Painting.objects.filter(style=None) | Painting.objects.filter(style_inferred=True)
    changes = defaultdict(list)
    for pk, description, had in unlabelled.values_list("pk", "description", "style__name").iterator():
        if (name := finder.style_of(description)) != had:
            changes[name].append(pk)
    for name, paintings in changes.items():
        with changing_collection():
            style = Style.objects.get_or_create(key=fold(name), defaults={"name": name})[0] if name else None
            unlabelled.filter(pk__in=paintings).update(style=style, style_inferred=style is not None)
            announce_change(paintings)
    return sum(map(len, changes.values()))
