"""The titles, artists and years in the names of image files and their folders."""

import re
from collections import Counter
from collections.abc import Collection
from pathlib import PurePosixPath
from urllib.parse import unquote

from museum.importing.parsing.names import is_forename, is_nation
from museum.importing.parsing.words import WORDS
from museum.importing.sources.embedded import Facts
from museum.importing.sources.files import is_image_name
from museum.importing.sources.image_names import is_side_view, picture_of
from museum.importing.tables.cells import one_line
from museum.qualifiers import split_qualifier
from museum.text import fold

_COPY = re.compile(
    r"^copy of |[ _]-[ _]Google.Art.Project$|(?: ?- ?(?:copy|kopie|copie|copia)| copy(?: \d)?)?(?: ?\(\d\d?\))?$",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"^(?:0\d{1,3}[ ._-]+|\d{1,3}(?:\. | - ))(?=[^\W\d])")
# Not "1608–1670", which is more often a sitter's life.
_YEAR = r"(?:ca?\.? ?)?(?:1[0-9]|20[0-3])\d\d?(?<=\d{4})(?:[-–]\d\d)?"
_YEAR_AT_END = re.compile(rf"(.*[^\W\d].*?) ?[(\[]({_YEAR})[)\]]")
_DASH = re.compile(r"[ _][-–—][ _]")
_SIZE = re.compile(r"\d+(?:[.,]\d+)? ?[x×] ?\d+(?:[.,]\d+)? ?(?:cm|mm|in|inch|inches)?", re.IGNORECASE)
_MEDIUM = re.compile(
    r"(oil|acrylic|watercolou?r|gouache|tempera|pastel|ink|charcoal|pencil|mixed ?media|huile|öl|olieverf|óleo|olio)s?"
    r"( ?(on|sur|auf|op|sobre|su) ?\w.*)?",
    re.IGNORECASE,
)
_CAMERA = re.compile(
    r"_?(dsc|img|pxl|mg|dji|p|scan|image|photo|inv|cat|lot|no|nr)[a-z.]?[ _-]{0,3}\d[\d _-]*|[\d _-]{5,}", re.IGNORECASE
)
# None of these is in a person's name.
_NOT_NAMES = """a an the of and in on at with for by to from my our all new old final misc other untitled copy
    folder file files image images photo photos picture pictures scan scans upload uploads export backup archive
    web site edited unsorted sold available recent previous project projects submissions entries
    high low res resolution size camera roll art arts artist artists artwork artworks work works painting paintings
    drawing drawings print prints study studies sketch sketches series set batch part box room hall wing floor gallery
    museum collection collections exhibition show loan loans permanent highlights selected early late modern century
    period contemporary abstract still life lifes self portrait portraits landscape landscapes seascapes flowers
    watercolour watercolours watercolor spring summer autumn winter morning evening night blue red golden
    oil oils age watercolors current school masters view views detail front back saint st san santa
    lady queen king virgin mrs miss bequest gift estate trust fund foundation family archives
    lake cape bay coast island islands mount mountains river valley canal harbour harbor street square avenue road
    city district county national garden gardens cathedral castle abbey interiors renaissance baroque"""
_NO_NAME = frozenset(_NOT_NAMES.split())
# After an underscore, these are as likely to be an image's width.
_PIXELS = re.compile(r"_(1000|1024|1080|1200|1280|1440|1500|1600|1920|2000)$|_\d{4}x\d{3,4}$")


def is_camera_name(stem: str) -> bool:
    return bool(_CAMERA.fullmatch(stem))


def facts_in_names(names: Collection[str]) -> dict[str, Facts]:
    """Whether a word is an artist's name is judged with the help of the other names."""
    pieces = {name: _pieces(PurePosixPath(name).stem) for name in names}
    side, share = _side_of_artists([words for words, _facts in pieces.values() if len(words) == 2])
    folders = _artists_folders(names)
    found = {}
    for name, (words, facts) in pieces.items():
        if artist := next((folder for folder in reversed(picture_of(name)[0]) if folder in folders), ""):
            facts["artist"] = _spaced(artist)
            own = set(fold(artist).split())
            words = [each for each in words if not set(fold(each).split()) <= own] or words
        elif len(words) > 2 and len(facts) > 1 and all(" " not in each and _may_be_name(each) for each in words[:2]):
            # The form that open calls ask for: Surname_Forename_Title_Year_Medium_Size.
            first, second, *words = words
            facts["artist"] = f"{first} {second}" if is_forename(first) else f"{second} {first}"
        elif len(words) > 1 and (at := _place_of_artist(words, side, share, is_dated="date" in facts)) is not None:
            facts["artist"] = words.pop(at)
        title = (f" {dash[0][1]} " if (dash := _DASH.search(name)) else " ").join(words)
        found[name] = facts | {"title": title[:1].upper() + title[1:]}
    return found


def _pieces(stem: str) -> tuple[list[str], Facts]:
    """The parts of a name that are words, and what the others say."""
    stem = one_line(unquote(stem))
    stem = PurePosixPath(stem).stem if is_image_name(stem) else stem
    stem = _NUMBERING.sub("", _COPY.sub("", stem)) or stem
    if is_camera_name(stem) or (_PIXELS.search(stem) and not _DASH.search(stem)):
        return [_spaced(stem)], {}
    has_dashes = _DASH.search(stem)
    facts: Facts = {}
    words: list[str] = []
    # A year, and what follows it, may also come after commas.
    pieces = re.split(rf"{_DASH.pattern if has_dashes else '_+'}|,[ _](?={_YEAR}(?:,|$))", stem)
    if has_dashes and re.fullmatch(_YEAR, pieces[0]):
        pieces.append(pieces.pop(0))
    for piece in pieces:
        for part in piece.split(", ") if re.match(_YEAR, piece) else [piece]:
            if dated := _YEAR_AT_END.fullmatch(part):
                part, facts["date"] = dated[1], dated[2]
            if words and (field := _field_of(part, facts)):
                facts[field] = part.strip("()").replace("_", " ")
            elif part.strip():
                words.append(_spaced(part))
    if len(words) == 1:
        # As on a label: "Mara Lind, Harbour, 2019", or "Harbour by Claude Monet".
        first, _comma, rest = words[0].partition(", ")
        title, _by, last = words[0].rpartition(" by ")
        if rest and "medium" in facts and " " in first and _may_be_name(first):
            return [rest], facts | {"artist": first}
        if title and " " in last and _is_surely_name(last):
            return [title], facts | {"artist": last}
    # In "Harbour_at_dawn" the underscores are spaces, and "P_1985_12" is a number.
    if not has_dashes and "_" in stem and (" " not in stem or not facts):
        if any(re.search(r"\d", each) for each in words) or len(words[0] if words else "") < 3:
            return [_spaced(stem)], {}
        if not facts or not all(each[:1].isupper() for each in words[:3]):
            return [" ".join(words)], facts
    return words or [stem], facts


def _field_of(part: str, known: Facts) -> str:
    """ "Oil" is a medium only after the year."""
    if "date" not in known and re.fullmatch(_YEAR, part.strip("()")):
        return "date"
    if "dimensions" not in known and _SIZE.fullmatch(part):
        return "dimensions"
    return "medium" if "date" in known and "medium" not in known and _MEDIUM.fullmatch(_spaced(part)) else ""


def _spaced(text: str) -> str:
    """Hyphens stand for spaces in "water-lilies" and "View-of-Delft", but not in "Saint-Rémy"."""
    is_slug = " " not in text and (text.islower() or (text.count("-") > 1 and not text.isupper()))
    return one_line(re.sub(r"_|(?<!\d)-|-(?!\d)" if is_slug else "_", " ", text))


def _bare(name: str) -> str:
    return re.sub(r" the (Elder|Younger)$| \([^()]*\)$", "", split_qualifier(name)[0])


def _may_be_name(text: str) -> bool:
    text = _bare(text)
    words = [word for word in text.replace(",", " ").split() if fold(word) not in WORDS["particles"]]
    is_plain = not re.search(r"\d", text) and not _NO_NAME.intersection(fold(word) for word in words if "." not in word)
    is_topic = bool(words) and (is_nation(words[0]) or words[-1].endswith(("ism", "ists")))
    return 0 < len(words) <= 4 and is_plain and not is_topic and all(word[0].isupper() for word in words)


def _is_surely_name(text: str) -> bool:
    text = _bare(text)
    words = text.rpartition(", ")[2].split()
    is_full = " " in text and bool(words) and is_forename(words[0])
    return _may_be_name(text) and (is_full or fold(text).rpartition(" ")[2] in WORDS["single_names"])


def _side_of_artists(pairs: list[list[str]]) -> tuple[int, float]:
    """Of "Artist - Title" and "Title - Artist", the one that the names bear out, and the share of them that do."""
    sure = [sum(_is_surely_name(pair[side]) for pair in pairs) for side in (0, 1)]
    if not any(sure) and len(pairs) > 1 and all(" " in first and _may_be_name(first) for first, _second in pairs):
        return 0, 1
    return int(sure[1] > sure[0]), max(sure) / max(len(pairs), 1)


def _place_of_artist(words: list[str], side: int, share: float, *, is_dated: bool) -> int | None:
    """Words that only look like a name, as "Grand Parade" and "Sunset" do, need other names or a year beside them."""
    at = side if len(words) == 2 else 0
    if len(words) == 2 and is_side_view(words[1]) and " " not in words[1]:
        return None
    is_likely = (is_dated or share >= 0.25) if " " in words[at] else (share > 0.6 or (is_dated and share > 0))
    return at if _is_surely_name(words[at]) or (is_likely and _may_be_name(words[at])) else None


def _artists_folders(names: Collection[str]) -> set[str]:
    """A folder that surely bears a person's name, and those like one, if it or only their like stand beside them."""
    paths = {
        folders[: depth + 1] for name in names for folders in [picture_of(name)[0]] for depth in range(len(folders))
    }
    likely = [path for path in paths if " " in _spaced(path[-1]) and _may_be_name(_spaced(path[-1]))]
    sure = {path for path in paths if _is_surely_name(_spaced(path[-1]))}
    siblings, alike = Counter(path[:-1] for path in paths), Counter(path[:-1] for path in {*likely, *sure})
    of_people = {path[:-1] for path in sure if alike[path[:-1]] > siblings[path[:-1]] / 2}
    of_people |= {parent for parent, count in alike.items() if count == siblings[parent] > 1}
    chosen = sure | {path for path in likely if path[:-1] in of_people}
    # Within an artist's folder, the folders are works or series.
    return {path[-1] for path in chosen if not any(path[:depth] in chosen for depth in range(1, len(path)))}
