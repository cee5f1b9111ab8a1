import pytest
from hypothesis import given
from hypothesis import strategies as st

from corridors.wishes.phrases import MOST_PHRASES, phrases_of


def parted(wish, *together):
    phrases = phrases_of(wish, lambda *words: " ".join(words) in together)
    return "|".join(f"-{text}" if avoided else text for text, avoided in phrases)


@pytest.mark.parametrize(
    ("wish", "things"),
    [
        ("I love the sea and Vermeer, but no portraits", "the sea|Vermeer|-portraits"),
        ("I'm really into stormy skies, please!", "stormy skies"),
        ("I’d love to see dogs & horses too", "dogs|horses"),
        ("landscapes without people", "landscapes|-people"),
        ("no portraits or nudes, lots of flowers", "-portraits|-nudes|flowers"),
        ("flowers, no portraits, nudes or battles", "flowers|-portraits|-nudes|-battles"),
        ("no saints, nudes, or battles, flowers", "-saints|-nudes|-battles|flowers"),
        ("no portraits, lots of flowers or fruit", "-portraits|flowers|fruit"),
        ("no portraits, flowers", "-portraits|flowers"),
        ("the sea - no portraits—boats, 1850 - 1900", "the sea|-portraits|boats|1850 - 1900"),
        ("I'm not sure, maybe boats", "boats"),
        ("I don't know. Surprise me", ""),
        ("I never tire of the sea, and I don't mind portraits", "the sea|portraits"),
        ("my favourite painter is Monet, plus anything by Turner", "Monet|Turner"),
        ("tout sauf les portraits", "-les portraits"),
        ("I hate portraits, nudes and saints. Ships", "-portraits|-nudes|-saints|Ships"),
        ("I don't like portraits and I love the sea", "-portraits|the sea"),
        ("anything but portraits", "-portraits"),
        ("nothing but flowers", "flowers"),
        ("portraits are boring, the sea is best", "-portraits|the sea"),
        ("not only Monet but also Degas", "Monet|Degas"),
        ("J.M.W. Turner; St. Jerome; Composition No. 5", "J.M.W. Turner|St. Jerome|Composition No. 5"),
        ("love and death, original sin, paintings about love", "love|death|original sin|paintings about love"),
        ('"No Man’s Land" and non-figurative art', '"No Man’s Land"|non-figurative art'),
        ("cats, Cats, no cats", "-cats"),
        ("J'aime la mer mais pas de portraits", "la mer|-portraits"),
        ("Ich mag das Meer und Blumen, Porträts mag ich nicht", "das Meer|Blumen|-Porträts"),
        ("Me encanta el mar y las flores, sin retratos", "el mar|las flores|-retratos"),
        ("Ik hou van Van Gogh", "Van Gogh"),
        ("Я люблю море и цветы", "море|цветы"),
        ("海と花が好きです。肖像画は嫌い", "海|花|-肖像画"),
        ("我喜欢大海和花，不喜欢肖像", "大海|花|-肖像"),
        ("I love paintings", ""),
        ("?!", ""),
    ],
)
def test_a_wish_is_parted_into_what_it_names(wish, things):
    assert parted(wish) == things


def test_words_that_belong_together_stay_so():
    assert parted("Adam and Eve and apples", "Adam and Eve") == "Adam and Eve|apples"


@given(
    st.lists(st.sampled_from(["no", "and", ",", "love", "sea", '"', ".", "the", "好き", "と"]) | st.text(max_size=4))
)
def test_any_text_gives_a_few_phrases_that_say_something(words):
    phrases = phrases_of(" ".join(words))
    assert len(phrases) <= MOST_PHRASES
    assert all(phrase.text.strip() for phrase in phrases)
