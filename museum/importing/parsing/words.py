"""The lists in words.toml and headings.toml."""

import tomllib
from pathlib import Path
from typing import Any

from museum.text import fold


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


# Folded, by the name of their list.
WORDS = {name: frozenset(filter(None, map(fold, text.split(",")))) for name, text in _read("words.toml").items()}
HEADINGS: dict[str, dict[str, str]] = _read("headings.toml")
