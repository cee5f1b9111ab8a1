"""Text as the index holds it: folded words, and single characters in scripts that have no spaces."""

import re

from museum.text import fold

# Thai, Lao, Tibetan, Myanmar, Khmer, kana, Han and Hangul. Korean has spaces, but joins its particles to its nouns.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
_CHARACTER = re.compile(f"[{UNSPACED}]")

# By Snowball's name for the language: words that a label need not have. None is a noun in another of these.
GRAMMAR = {
    "english": "a an the of and or in on at to by with from for between that is are me some any all about",
    "french": "le la les l un une des du de d et ou en au aux sur dans par avec pour entre",
    "german": "der die das dem des ein eine einer einem eines und oder von vom im mit auf bei zu zum zur aus zwischen",
    "dutch": "de het een van en met op bij aan uit tussen",
    "spanish": "el la los las un una de del y en con por al entre",
    "italian": "il lo la i gli le un una di da del della dei delle e con nel nella sul sulla tra",
}
# What people call the things that they ask for.
_ASKING = """painting paintings painted picture pictures image images work works artwork artworks art artist painter
    style show showing depicting find who please tableau tableaux peinture peintures oeuvre oeuvres gemalde bild bilder
    werk werke schilderij schilderijen werken cuadro cuadros pintura pinturas obra obras dipinto dipinti quadro quadri
    opere 絵 絵画 画 作品"""
SMALL_WORDS = frozenset(" ".join([*GRAMMAR.values(), _ASKING, "s"]).split())


def terms_of(text: str) -> list[str]:
    folded = fold(text)
    return (folded if folded.isascii() else _CHARACTER.sub(r" \g<0> ", folded)).split()


def is_unspaced(text: str) -> bool:
    return bool(_CHARACTER.match(text))


def whole_terms(terms: list[str]) -> set[str]:
    """Terms that stand for all of a title, name or number, with its small words and without. No folded word has a ¶."""
    return {f"¶{''.join(kept)}" for kept in (terms, [term for term in terms if term not in SMALL_WORDS]) if kept}
