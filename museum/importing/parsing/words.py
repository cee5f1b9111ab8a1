"""The lists of words in words.toml."""

import tomllib
from pathlib import Path

from museum.text import fold


def folded_list(text: str) -> list[str]:
    return [key for word in text.split(",") if (key := fold(word))]


_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
# Folded, by the name of their list.
WORDS = {name: frozenset(folded_list(text)) for name, text in _LISTS.items()}
