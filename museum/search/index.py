"""The full-text index: SQLite's FTS5, in each process's memory, whichever database holds the museum.

It is made at the first search and follows the museum's revision, so nothing is stored and it is never out of date.
"""

import sqlite3
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np
import Stemmer
from numpy.typing import NDArray

from museum.languages import KNOWN
from museum.models import Museum
from museum.models.translations import Text
from museum.rich_text import as_plain
from museum.search.labels import Label, Part, read_labels
from museum.search.terms import GRAMMAR, terms_of, whole_terms
from museum.search.vocabulary import Vocabulary

Ids = NDArray[np.int64]
# The rows of a term that so many have are kept as an array. FTS5 takes 2.5 ms to list 50,000, half the target.
COMMON = 500


class Index:
    """Each part of a label has a table. A changed label gets a new row, and its old one then belongs to no painting."""

    def __init__(self) -> None:
        self.revision = ""
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        for part in Part:
            self._database.execute(f"CREATE VIRTUAL TABLE {part.name} USING fts5(terms, content='', tokenize=ascii)")
        # The painting of each row, or 0; and a hash of each painting's label.
        self._paintings: Ids = np.zeros(0, np.int64)
        self._hashes: dict[int, int] = {}
        self._common: dict[tuple[Part, str], NDArray[np.int32]] = {}
        self._first_rows = 0
        # By the code of their translation's language, or "" for those of the fields themselves.
        self._words: dict[str, set[str]] = defaultdict(set)
        self._with_translated_title: set[int] = set()
        self._names: set[str] = set()
        self.vocabulary = Vocabulary((), (), ())
        # By painting id: its first and last year or NaN, and the length of its title.
        self.years = np.zeros((2, 1), np.float32)
        self.title_lengths = np.zeros(1, np.int16)

    @property
    def size(self) -> int:
        """The length of an array by painting id."""
        return len(self.title_lengths)

    @property
    def is_worn(self) -> bool:
        """Whether so much has been added that a new index would be much quicker."""
        return len(self._paintings) > 1.2 * self._first_rows + COMMON

    def having(self, part: Part, phrases: Collection[str]) -> Ids:
        """The paintings with any of these terms, or runs of terms, in that part. A last `*` stands for any ending."""
        common = [phrase for phrase in phrases if (part, phrase) in self._common]
        rows = [self._common[part, phrase] for phrase in common]
        rows += [self._rows(part, common, self._first_rows), self._rows(part, set(phrases).difference(common))]
        return self._paintings.take(np.concatenate(rows))

    def update(self, revision: str) -> None:
        """Read every label, and index those that are new or changed."""
        added: list[int] = []
        hashes, facts, known = {}, [], self._count_words()
        # Names, media and credit lines repeat.
        split = lru_cache(10_000)(terms_of)
        with self._database:
            for label in read_labels():
                hashes[label.painting] = digest = hash(label)
                if self._hashes.get(label.painting) != digest:
                    facts.append((*label.years, self._insert(len(self._paintings) + len(added), label, split)))
                    added.append(label.painting)
        gone = [pk for pk, digest in self._hashes.items() if hashes.get(pk) != digest]
        self._paintings[np.isin(self._paintings, gone)] = 0
        self.years[:, gone] = np.nan
        self._paintings, self._hashes = np.append(self._paintings, np.array(added, np.int64)), hashes
        self._set_facts(added, np.array(facts, np.float32).reshape(-1, 3))
        if not self.revision:
            self._keep_common_terms()
        languages = self._languages()
        if (known, self.vocabulary.languages) != (self._count_words(), languages):
            translated = [(_stemmed_as(code), words) for code, words in self._words.items() if code]
            self.vocabulary = Vocabulary(self._words[""], self._names, languages, translated)
        self.revision = revision

    def _count_words(self) -> int:
        return sum(map(len, self._words.values())) + len(self._names)

    def _insert(self, row: int, label: Label, split: Callable[[str], list[str]]) -> int:
        """Returns the length of its title, in terms."""
        terms: dict[Part, list[str]] = defaultdict(list)
        wholes: dict[Part, set[str]] = defaultdict(set)
        by_language: dict[str, list[str]] = defaultdict(list)
        length = 0
        for part, text in label.texts:
            if text:
                terms[part] += (words := split(as_plain(text) if part == Part.DESCRIPTION else text))
                by_language[code := text.language if type(text) is Text else ""] += words
                if part >= Part.CATEGORY:
                    wholes[part] |= whole_terms(words)
                if part == Part.TITLE and code:
                    self._with_translated_title.add(label.painting)
                elif part == Part.TITLE:
                    length = len(words)
        for code, words in by_language.items():
            self._words[code].update(filter(_is_word, set(words) - self._words[code]))
        self._names.update(filter(_is_word, terms[Part.ARTIST]))
        # All of an inventory number counts as a title does.
        for number in filter(None, label.numbers):
            terms[Part.OTHER] += (words := terms_of(number))
            wholes[Part.TITLE] |= whole_terms(words)
        for part in Part:
            if text := " ".join([*terms[part], *wholes[part]]):
                self._database.execute(f"INSERT INTO {part.name} (rowid, terms) VALUES (?, ?)", (row, text))
        return length

    def _set_facts(self, paintings: list[int], facts: NDArray[np.float32]) -> None:
        more = max(0, max(paintings, default=0) + 1 - self.size)
        self.years = np.pad(self.years, ((0, 0), (0, more)), constant_values=np.nan)
        self.title_lengths = np.pad(self.title_lengths, (0, more))
        first, last, self.title_lengths[paintings] = facts.T
        self.years[:, paintings] = np.fmin(first, last), np.fmax(first, last)

    def _keep_common_terms(self) -> None:
        self._first_rows = len(self._paintings)
        for part in Part:
            self._database.execute(f"CREATE VIRTUAL TABLE {part.name}_terms USING fts5vocab({part.name}, row)")
            for (term,) in self._database.execute(f"SELECT term FROM {part.name}_terms WHERE doc >= {COMMON}"):
                self._common[part, term] = self._rows(part, [term])

    def _rows(self, part: Part, phrases: Collection[str], first: int = 0) -> NDArray[np.int32]:
        if not phrases or first == len(self._paintings):
            return np.zeros(0, np.int32)
        # Folded text has no quotation marks, so nothing that is typed reaches FTS5's syntax.
        wanted = " OR ".join(f'"{phrase}"'.replace('*"', '"*') for phrase in phrases)
        query = f"SELECT group_concat(rowid) FROM {part.name}(?) WHERE rowid >= ?"
        (rows,) = self._database.execute(query, (wanted, first)).fetchone()
        return np.fromstring(rows or "", np.int32, sep=",")

    def _languages(self) -> list[str]:
        """Snowball's names for those that the fields themselves may be in.

        They are the catalogue's, the museum's others until something is translated into them, and the one that most
        titles seem to be in.
        """
        languages, translated = Museum.load().languages, [0, *self._with_translated_title]
        found = {name: self.having(Part.TITLE, words.split()) for name, words in GRAMMAR.items()}
        titles = {name: np.count_nonzero(~np.isin(paintings, translated)) for name, paintings in found.items()}
        codes = {languages.catalogue, *(code for code in languages.offered if code not in self._words)}
        return sorted({max(titles, key=titles.__getitem__), *map(_stemmed_as, codes)})


def _stemmed_as(code: str) -> str:
    words = str(KNOWN[code]["name"]).lower().split() if code in KNOWN else []
    return next((word for word in words if word in Stemmer.algorithms()), "english")


def _is_word(term: str) -> bool:
    return not any(map(str.isdigit, term))


_lock = threading.Lock()
_index: Index | None = None


@contextmanager
def index_at(revision: str) -> Iterator[Index]:
    """This process's index, as new as that revision of the museum, for one thread at a time."""
    global _index
    with _lock:
        # Taken out meanwhile, so that one whose update fails half-way is not used again.
        index, _index = _index, None
        if index and index.revision != revision:
            index.update(revision)
        if index is None or index.is_worn:
            (index := Index()).update(revision)
        _index = index
        yield index


def forget_index() -> None:
    """It keeps the words of labels that are gone, which do no harm in one museum but would in another."""
    global _index
    _index = None
