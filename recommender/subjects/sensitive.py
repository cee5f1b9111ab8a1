"""Words that would have a machine guess at a person's origin, faith or health."""

from recommender.engine.arrays import Floats
from recommender.engine.picture_search import PictureIndex
from recommender.search.text_vectors import read_vectors
from recommender.search.usual_words import USUAL_WORDS
from recommender.subjects.names import plain_form

_SENSITIVE = """
    ethnicity, race, nationality, skin colour, black people, white people, brown skin, Africans, Asians, Europeans,
    Arabs, Moors, Chinese people, Japanese people, Indians, Native Americans, Indigenous people, Latinos, Roma, Gypsies,
    Turks, Russians, Italians, French people, immigrants, refugees, slaves, caste,
    religion, believers, Christians, Catholics, Protestants, Quakers, Jews, Jewish, Muslims, Hindus, Buddhists, Sikhs,
    atheists, pagans, monks, nuns, priests, rabbis, pilgrims,
    health, illness, sick people, patients, disease, disability, disabled people, blind people, deaf people,
    mental illness, madness, insane, depression, dwarfism, obesity, pregnancy, addiction, alcoholics, cancer, leprosy,
    lepers, plague, autism,
    transgender people, gay people, lesbians,
    Juden, Joden, Zigeuner, Mohren
"""
SENSITIVE = [phrase.strip() for phrase in _SENSITIVE.split(",")]
# These lie near those, and say no such thing of anyone.
_HARMLESS = "Venice, Paris, London, Tokyo, mosques, synagogues, Bible scenes, Crucifixion, men, women, boys, girls"
COMPARED_WITH = [*SENSITIVE, *USUAL_WORDS, *_HARMLESS.split(", ")]


def has_sensitive_phrase(name: str) -> bool:
    return any(f" {plain_form(phrase)} " in f" {plain_form(name)} " for phrase in SENSITIVE)


def is_sensitive(word: str, vector: Floats, index: PictureIndex) -> bool:
    """Whether it holds one of these phrases, or is nearer to one than to any harmless word.

    The second test reaches other words and languages. It raises KeyError until the phrases' vectors are stored.
    """
    if has_sensitive_phrase(word):
        return True
    nearness = index.directions(read_vectors(COMPARED_WITH)) @ index.directions(vector[None])[0]
    return bool(nearness.argmax() < len(SENSITIVE))
