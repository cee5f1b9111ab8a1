"""Where the punctuation in a cell of names may part one from the next."""

import re

from museum.importing.parsing.names import (
    BRACKETS,
    are_given,
    is_forename,
    is_full_name,
    is_honour,
    is_remark,
    read_name,
)

LONGEST_CELL = 2000
_SLOT_END = r"[|;；、]|\n(?!\s*\()|(?<=\w)\$(?=\w)"
_MAY_END_SLOT = re.compile(r"[|;；、\n$]")
_COMMA = r" ?[,，] ?|(?<!\d) [-–—]+ | [-–—]+ (?!\d|ca?\.)"
AND = r",? (?:and|&|\+|with|et|und|en|och|og|и|και) | ?/ ?|,? (?=(?:copy )?after |d['’]après |nach |naar )"
_LINE_OF_DATES = re.compile(r"\n([^\n()]*\d{4}[^\n()]*)(?=\n|$)")


def slots_of(cell: str) -> list[str]:
    """What bars, semicolons and line breaks part. Empty ones stay, so that other columns line up with them."""
    if not _MAY_END_SLOT.search(cell):
        return [" ".join(cell[:LONGEST_CELL].split())]
    # A line under the name that holds a year is the artist's life.
    return [
        " ".join(slot.split())
        for slot in split_outside_brackets(_LINE_OF_DATES.sub(_as_bracket, cell[:LONGEST_CELL]), _SLOT_END)
    ]


def _as_bracket(line: re.Match[str]) -> str:
    is_person = is_forename(line[1].strip().partition(" ")[0]) and not re.match(r"\s*[a-z]\.", line[1])
    return line[0] if is_person else f" ({line[1].strip()})"


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """At the separators that are not in brackets."""
    masked = BRACKETS.sub(lambda found: found[0][0] + "_" * (len(found[0]) - 1), text)
    edges = [0, *(edge for found in re.finditer(separator, masked) for edge in found.span()), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def comma_groups(text: str) -> list[list[str]]:
    """Each name among the text's commas, with the remarks that follow it."""
    groups: list[list[str]] = []
    for part in filter(None, map(str.strip, split_outside_brackets(text, _COMMA))):
        is_aside = part.islower() and not text.islower() and not are_given(part)
        follows_name = is_honour(part) and groups and (len(groups) == 2 or is_full_name(groups[-1][0]))
        if groups and (is_remark(part) or is_aside or follows_name):
            groups[-1].append(part)
        else:
            groups.append([part])
    return groups


def bare_names(groups: list[list[str]]) -> list[str]:
    firsts = (group[0] for group in groups)
    return [first if first.isalpha() else read_name([first]).name.partition(" (")[0] or "?" for first in firsts]
