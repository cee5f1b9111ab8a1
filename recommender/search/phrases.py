"""The texts of the glossary, through which a query reaches labels in another language."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from django.db.models import Count

from museum.models import Painting
from museum.search.terms import SMALL_WORDS
from museum.text import fold
from recommender.engine.glossary import LONGEST_PHRASE
from recommender.search.usual_words import USUAL_WORDS

# Each is encoded once, in 25 ms, and takes 3 kB of the index.
MOST_PHRASES, MOST_OF_A_CATEGORY = 2000, 300
MOST_WORDS = 3
_BREAK = re.compile(r'[\d,;:.!?()\[\]"“”„«»/&–—、，（）]| - ')

# The same words in English and in other languages, model-translated. They show what sets each language apart.
PARALLEL_WORDS = [
    words.split()
    for words in (
        "water street window night table dress sky king sadness village knife storm",
        "eau rue fenêtre nuit table robe ciel roi tristesse village couteau tempête",
        "Wasser Straße Fenster Nacht Tisch Kleid Himmel König Traurigkeit Dorf Messer Sturm",
        "agua calle ventana noche mesa vestido cielo rey tristeza pueblo cuchillo tormenta",
        "acqua strada finestra notte tavolo vestito cielo re tristezza villaggio coltello tempesta",
        "water straat raam nacht tafel jurk hemel koning verdriet dorp mes storm",
        "вода улица окно ночь стол платье небо король грусть деревня нож буря",
        "水 街道 窗户 夜晚 桌子 连衣裙 天空 国王 悲伤 村庄 刀 暴风雨",
    )
]


def category_names() -> list[str]:
    """The commonest styles, genres and subjects of the hung paintings."""
    hung, names = Painting.objects.hung(), set()
    for field in ("style__name", "genre", "subjects__name"):
        counted = hung.values(field).annotate(size=Count("pk")).order_by("-size", field)
        names.update(counted.values_list(field, flat=True)[:MOST_OF_A_CATEGORY])
    return sorted(filter(None, names))


def phrases_of(titles: Iterable[str], categories: Iterable[str]) -> list[str]:
    """The usual words, the categories, and the commonest runs of words in the titles."""
    counts = Counter(phrase for title in set(titles) for phrase in _runs(title.lower()))
    commonest = sorted(counts, key=lambda phrase: (-counts[phrase], phrase.count(" "), phrase))
    phrases = dict.fromkeys(map(str.lower, [*USUAL_WORDS, *categories, *commonest]))
    return [phrase for phrase in phrases if len(phrase) <= LONGEST_PHRASE][:MOST_PHRASES]


def _runs(title: str) -> Iterator[str]:
    """None begins or ends with a small word."""
    for words in map(str.split, _BREAK.split(title)):
        telling = [place for place, word in enumerate(words) if (term := fold(word)) and term not in SMALL_WORDS]
        for number, first in enumerate(telling):
            lasts = (last for last in telling[number : number + MOST_WORDS] if last < first + MOST_WORDS)
            yield from (" ".join(words[first : last + 1]) for last in lasts)
