"""The words that the labels have, and which of them are forms or near spellings of a typed word."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence

import Stemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

# A word in one of these scripts is stemmed in that language, whatever the catalogue's is.
_SCRIPTS = {"CYRILLIC": "russian", "GREEK": "greek", "ARABIC": "arabic", "DEVANAGARI": "hindi", "TAMIL": "tamil"}
# These write a compound as one word, so "Landschaft" should find "Winterlandschaft".
_COMPOUNDING = {"german", "dutch"}
SHORTEST_PART = 5
# What Snowball leaves apart: irregular plurals, a movement and its followers, British and American spellings.
_IRREGULAR = {
    **{"children": "child", "feet": "foot", "teeth": "tooth", "geese": "goose", "mice": "mouse", "oxen": "ox"},
    **{"leaves": "leaf", "wolves": "wolf", "calves": "calf", "sheaves": "sheaf", "loaves": "loaf", "knives": "knife"},
    **{"wives": "wife", "lives": "life", "thieves": "thief", "men": "man", "grey": "gray", "st": "saint"},
}
_ENDINGS = {"women": "woman", "smen": "sman", "rmen": "rman", "emen": "eman", "tmen": "tman"}
_ENDING = re.compile(rf"(?:{'|'.join(_ENDINGS)})$")
_MOVEMENT = re.compile(r"(?<=...)is(?:t(?:ic|isch|[aei])?|m[eo]?|mus)(?:s|en?)?$")
_BRITISH = re.compile(r"(?<=...)our(?=s?$|ed$|ful$)")


class Vocabulary:
    """Not for two threads at once, as Snowball's stemmers are not."""

    def __init__(
        self,
        words: Collection[str],
        names: Collection[str],
        languages: Sequence[str],
        translated: Collection[tuple[str, Collection[str]]] = (),
    ) -> None:
        """`names` are those of the words that are in artists' names. `translated` has each language with its words.

        A word is stemmed only in the languages that it may be in: the French stemmer would make "wine" of "win".
        """
        self._words = sorted(set(words).union(*(each for _language, each in translated)))
        self._names, self.languages = sorted(names), languages
        self._searched = {*languages, *(language for language, _words in translated)}
        self._stemmers = {each: Stemmer.Stemmer(each, 0) for each in (*self._searched, *_SCRIPTS.values())}
        self._by_stem: dict[str, tuple[str, ...]] = defaultdict(tuple)
        for theirs, some in (languages, words), *(([language], each) for language, each in translated):
            for word in some:
                for stem in self._stems(word, theirs):
                    self._by_stem[stem] += (word,)

    def forms(self, word: str) -> set[str]:
        """Its plural, its singular and other words with its stem, itself included."""
        return {form for stem in self._stems(word, self._searched) for form in self._by_stem.get(stem, ())}

    def compounds(self, word: str) -> list[str]:
        stems = [self._stemmers[language].stemWord(word) for language in _COMPOUNDING & self._searched]
        return [longer for stem in stems if len(stem) >= SHORTEST_PART for longer in self._words if stem in longer]

    def beginning_with(self, start: str) -> list[str]:
        return beginning_with(self._words, start)

    def near(self, word: str) -> list[tuple[str, int]]:
        """Words that it may be a slip for, each with the number of slips, the nearest first.

        Names are often only heard. But another short word with one letter changed, or any with a different first
        letter, is likelier a word of its own: "horse" is no slip for "house".
        """
        length, alike = len(word), beginning_with(self._words, word[0])
        names = self._names if length > 5 else beginning_with(self._names, word[0]) if length > 3 else []
        if length <= 5:
            alike = [other for other in alike if length == 5 and (len(other) != 5 or sorted(other) == sorted(word))]
        most = 1 if length < 7 else 2
        found = process.extract(word, names + alike, scorer=OSA.distance, score_cutoff=most, limit=None)
        return sorted({(other, int(slips)) for other, slips, _place in found}, key=lambda each: (each[1], each[0]))

    def _stems(self, word: str, languages: Collection[str]) -> set[str]:
        if not word.isascii():
            language = _SCRIPTS.get(unicodedata.name(word[0], "").partition(" ")[0])
            return {self._stemmers[language].stemWord(word) if language else word}
        word = _ENDING.sub(lambda ending: _ENDINGS[ending[0]], _IRREGULAR.get(word, word))
        word = _BRITISH.sub("or", _MOVEMENT.sub("ism", word).replace("icism", "ic"))
        return {f"{language[:3]} {self._stemmers[language].stemWord(word)}" for language in languages}


def beginning_with(words: list[str], start: str) -> list[str]:
    """Those of the sorted words that begin so."""
    return words[bisect_left(words, start) : bisect_left(words, f"{start}\U0010ffff")]
