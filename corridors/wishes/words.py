"""The words of a wish that are not what is wished for. `_` joins those of one expression.

They are in English, French, German, Dutch, Spanish, Italian, Portuguese, Russian, Japanese and Chinese. In any other
language a wish is parted at its punctuation alone, and the image model reads past its small talk.
"""

import re
from enum import Enum, auto

from museum.search.terms import UNSPACED, is_unspaced
from museum.text import fold


class Role(Enum):
    WORD = auto()
    # These end a phrase.
    STOP = auto()
    COMMA = auto()
    AND = auto()
    OR = auto()
    # These turn it against what it names. A dislike also covers the rest of a list.
    NOT = auto()
    WITHOUT = auto()
    DISLIKE = auto()
    # Small talk, which is trimmed from a phrase's ends.
    LIKE = auto()
    FILLER = auto()


_WORDS = {
    Role.STOP: "but though however mais aber sondern maar pero sino ma mas но",
    Role.AND: "and plus et und en y e и",
    Role.OR: "or nor ou ni oder o или",
    Role.NOT: """no not never nothing none neither don't dont do_not less fewer pas pas_de jamais rien aucun moins
        kein keine keinen nicht nichts nie weniger geen niet niets nooit minder nada nunca menos non niente nessun meno
        não не нет 以外 不要""",
    Role.WITHOUT: """without except apart_from other_than anything_but everything_but sans sauf ohne außer
        zonder behalve sin excepto senza tranne sem без кроме""",
    Role.DISLIKE: """hate dislike detest loathe avoid boring can't_stand cant_stand cannot_stand tired_of
        déteste hasse haat odio detesto odeio ненавижу 嫌い 苦手 好きではない 好きじゃない 不喜欢 不喜歡 讨厌 討厭""",
    Role.LIKE: """love like adore enjoy prefer want fond_of fan_of keen_on interested_in into care_for nothing_but
        drawn_to looking_for can't_get_enough_of never_tire_of don't_mind
        aime j'aime n'aime j'adore préfère veux liebe mag gefällt gefallen hou_van houd_van
        gusta gustan encanta encantan amo adoro piace piacciono gosto_de люблю нравится нравятся
        好き 大好き 喜欢 喜歡""",
    Role.FILLER: """i i'm i_am i'd i_would do we my really very very_much so_much a_lot at_all just only not_only also
        too please thanks thank_you hi hello especially mostly absolutely anything everything something things stuff
        lots_of more maybe best most favourite favourites favorite favorites is are a_big a_fan_of to_see show_me
        anything_by everything_by painter_is artist_is painters_are artists_are
        don't_know dont_know do_not_know not_sure no_idea surprise_me
        tout alles todo tutto tudo je ne beaucoup surtout aussi vraiment merci
        ich mir sehr besonders auch bitte ik hou houd vooral ook graag
        me mucho también sobre_todo por_favor mi molto anche soprattutto eu muito я мне очень 私は です 我""",
}
_ENTRIES = {entry.replace("_", " "): role for role, entries in _WORDS.items() for entry in entries.split()}
ROLES = {fold(entry): role for entry, role in _ENTRIES.items()}
MOST_WORDS = max(len(entry.split()) for entry in _ENTRIES)

# Without spaces, they are found within the text, after any particle. So is an "and" that can be no part of a word.
_WITHIN = "|".join(sorted(filter(is_unspaced, _ENTRIES), key=len, reverse=True))
UNSPACED_WORD = re.compile(f"[がはも]?({_WITHIN})")
_HIRAGANA = "\u3040-\u309f"
UNSPACED_AND = re.compile(
    f"(?<=[^ {_HIRAGANA}])[とや](?=[^ {_HIRAGANA}])|(?<=[{UNSPACED}])(?<![{_HIRAGANA}平昭])和(?=[{UNSPACED}])"
)
