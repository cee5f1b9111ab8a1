"""What an image's path says of it: that it is a copy of another, or one view among several."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from museum.importing.parsing.statuses import status_named
from museum.importing.sources.files import name_key, natural_order
from museum.importing.sources.iiif.labels import is_secondary
from museum.text import fold

# Words for the versions of one picture, in a folder's name or at the end of a file's. The best come first.
_VERSIONS = (
    "master masters original originals orig archival archive preservation full hires highres hr tif tiff tiffs",
    "large print jpg jpeg jpgs jpegs png jp2 webp image images img objects derivatives",
    "access web medium lowres lores lr",
    "small sm preview previews thumb thumbs thumbnail thumbnails th tn",
)
_RANKS = {word: rank for rank, words in enumerate(_VERSIONS) for word in words.split()}
_LAST_WORD = re.compile(r"(.+?)[ _.-]+((?:hi|high|lo|low)[ _-]res|[^\W_]+)")
# What WordPress adds to the copies that it makes.
_RESIZED = re.compile(r"-(\d{2,4}x\d{2,4}|scaled)(?=\.\w+$)")
_REJECTED = {"drafts", "rejected", "rejects", "do not use", "not for web"}
_LOSSLESS = (".tif", ".tiff", ".jp2", ".png")


def _rank(word: str) -> int | None:
    return _RANKS.get(re.sub(r"[ _-]", "", word.lower()))


def picture_of(name: str) -> tuple[tuple[str, ...], str]:
    """The folders and the stem that all versions of a picture share."""
    path = PurePosixPath(name)
    parts = _LAST_WORD.fullmatch(path.stem)
    # "A1_thumb" is a version, but "The Old Master" is a title.
    is_version = parts and _rank(parts[2]) is not None and (" " not in path.stem or parts[1][-1].isdigit())
    folders = tuple(part for part in path.parent.parts if _rank(part) is None)
    return folders, parts[1] if parts and is_version else path.stem


def best_versions(names: Iterable[str]) -> dict[str, list[str]]:
    """The best version of each picture, with its lesser copies."""
    versions, given = defaultdict(list), dict.fromkeys(names)
    for name in given:
        folders, stem = picture_of(original if (original := _RESIZED.sub("", name)) in given else name)
        versions[folders, name_key(stem)].append(name)
    ranked = (sorted(each, key=_lack_of_quality) if each[1:] else each for each in versions.values())
    return {best: copies for best, *copies in ranked}


def _lack_of_quality(name: str) -> tuple[int, bool, bool, str]:
    path = PurePosixPath(name)
    words = [*path.parent.parts, path.stem.removeprefix(picture_of(name)[1])]
    ranks = [rank for word in words if (rank := _rank(word)) is not None]
    return (
        max(ranks, default=1) > 1 and max(ranks),
        path.suffix.lower() not in _LOSSLESS,
        bool(_RESIZED.search(name)),
        name,
    )


def is_private(words: str) -> bool:
    """Of a folder's name such as "Private" or "Do not publish"."""
    return fold(words) in _REJECTED or status_named(words) in ("draft", "withdrawn")


def in_viewing_order(names: Iterable[str]) -> list[str]:
    """Backs and details last."""

    def place(name: str) -> tuple[bool, str]:
        stem = PurePosixPath(name).stem
        return is_side_view(re.sub(r".*\d", "", stem)), natural_order(stem)

    return sorted(names, key=place)


def is_side_view(words: str) -> bool:
    return is_secondary(words) or fold(words).rpartition(" ")[2] in ("back", "rear", "frame", "label")


def caption_in(words: str) -> str:
    """ "Verso" of "_verso", and nothing of "_002"."""
    caption = " ".join(re.sub(r"[_.-]", " ", words).split())
    return caption.capitalize() if is_side_view(caption) else ""
