"""Parting a wish into the things that it names: "I love the sea and Vermeer, but no portraits" names three."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from corridors.wishes.words import MOST_WORDS, ROLES, UNSPACED_AND, UNSPACED_WORD, Role
from museum.search.terms import SMALL_WORDS
from museum.text import fold

MOST_PHRASES = 12

_SIGNS = (
    dict.fromkeys(".;:!?。；！？؟", Role.STOP) | dict.fromkeys(",、，،/()—", Role.COMMA) | dict.fromkeys("&+", Role.AND)
)
_SIGN = re.escape("".join(_SIGNS))
# A quotation, a word or a sign. The full stops of "J.M.W. Turner", "St. Ives" and "No. 5" end no sentence.
_TOKEN = re.compile(rf'["“„«][^"“”„«»]+["“”»]|(?:\b(?:[^\W\d]|St|Mrs?|No|ca)\.|\.(?=\d)|[^\s{_SIGN}])+|[{_SIGN}]')
_JOINING = (Role.AND, Role.OR)
_SPACED_DASH = re.compile(r" [-–]+ (?!\d)")
_ENDING = (Role.STOP, Role.COMMA, *_JOINING)
_AGAINST = (Role.NOT, Role.WITHOUT, Role.DISLIKE)


class Phrase(NamedTuple):
    text: str
    avoided: bool


class _Token(NamedTuple):
    text: str
    role: Role


def phrases_of(wish: str, belong_together: Callable[[str, str, str], bool] = lambda *parts: False) -> list[Phrase]:
    """`belong_together` is asked about the words on either side of each "and", as in "Adam", "and", "Eve"."""
    phrases: dict[str, Phrase] = {}
    avoided = listing_dislikes = False
    clauses = list(_clauses(_tokens(wish, belong_together)))
    for number, (tokens, end) in enumerate(clauses):
        roles = [token.role for token in tokens]
        if Role.LIKE in roles:
            avoided = listing_dislikes = False
        against = next((n for n, role in enumerate(roles) if role in _AGAINST), len(tokens))
        before, after = _trimmed(tokens[:against]), _trimmed(tokens[against + 1 :])
        if against == len(tokens):
            found = [Phrase(before, avoided)]
        else:
            # With nothing after it, it speaks of what came before: "portraits are boring".
            found = [Phrase(before, avoided or not after), Phrase(after, True)]
            avoided = bool(after)
            has_verb = not before and not {Role.DISLIKE, Role.LIKE}.isdisjoint(roles)
            listing_dislikes = avoided and (has_verb or _list_ends_in_or(clauses[number:]))
        phrases |= {fold(phrase.text): phrase for phrase in found if phrase.text}
        if end is Role.STOP or (end is Role.COMMA and not listing_dislikes):
            avoided = listing_dislikes = False
        elif end is Role.OR:  # Only the list's last is left.
            listing_dislikes = False
    return list(phrases.values())[:MOST_PHRASES]


def _list_ends_in_or(clauses: list[tuple[list[_Token], Role]]) -> bool:
    """The "no" of "no saints, nudes or battles" covers all three, and that of "no saints, lots of flowers" does not."""
    for (_clause, end), (following, _end) in pairwise(clauses):
        if end is not Role.COMMA or (following and following[0].role is not Role.WORD):
            return end is Role.OR
    return False


def _tokens(wish: str, belong_together: Callable[[str, str, str], bool]) -> list[_Token]:
    texts = _TOKEN.findall(UNSPACED_WORD.sub(r" \1 ", UNSPACED_AND.sub(" & ", _SPACED_DASH.sub(", ", wish))))
    tokens = []
    while texts:
        runs = (texts[:length] for length in range(MOST_WORDS, 1, -1))
        run = next((run for run in runs if all(map(fold, run)) and _role(" ".join(run)) is not Role.WORD), texts[:1])
        tokens.append(_Token(" ".join(run), _role(" ".join(run))))
        del texts[: len(run)]
    for n in range(1, len(tokens) - 1):
        if tokens[n].role in _JOINING and belong_together(*(token.text for token in tokens[n - 1 : n + 2])):
            tokens[n] = _Token(tokens[n].text, Role.WORD)
    return tokens


def _role(text: str) -> Role:
    if text in _SIGNS or text.endswith(".") or text[0] in '"“„«':
        return _SIGNS.get(text, Role.WORD)
    return ROLES.get(fold(text), Role.WORD)


def _clauses(tokens: list[_Token]) -> Iterator[tuple[list[_Token], Role]]:
    """Each with the role of what ends it."""
    clause: list[_Token] = []
    for token in [*tokens, _Token("", Role.STOP)]:
        if token.role not in _ENDING:
            clause.append(token)
            continue
        # These are themselves what is wished for: "love and death", "original sin".
        if clause and (clause[-1].role is Role.WITHOUT or (len(clause) == 1 and clause[0].role is Role.LIKE)):
            clause[-1] = _Token(clause[-1].text, Role.WORD)
        yield clause, token.role
        clause = []


def _trimmed(tokens: list[_Token]) -> str:
    """From the first word that is no small talk to the last. It is empty if they name nothing."""
    kept = [n for n, token in enumerate(tokens) if token.role is Role.WORD or _is_governed(tokens, n)]
    if all(set(fold(tokens[n].text).split()) <= SMALL_WORDS for n in kept):
        return ""
    return " ".join(token.text for token in tokens[kept[0] : kept[-1] + 1])


def _is_governed(tokens: list[_Token], place: int) -> bool:
    """As the last word of "paintings about love" is."""
    after_small_word = place > 0 and tokens[place - 1].role is Role.WORD and fold(tokens[place - 1].text) in SMALL_WORDS
    return tokens[place].role is Role.LIKE and place == len(tokens) - 1 and after_small_word
