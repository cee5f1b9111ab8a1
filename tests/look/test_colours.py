"""Whatever colours are chosen, everything can be read."""

import random
import re
from itertools import product
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError

from museum.look.colours import BLACK, WHITE, contrast, mix, parse
from museum.look.palette import GOLD, SCHEMES, STANDARD, TONES, Colours, palette
from museum.look.stylesheet import Design
from museum.look.typefaces import PAIRINGS, SUBSETS
from tests.support.looks import choose, stylesheet_in

STATIC = Path(__file__).parents[2] / "static"
EXTREMES = [WHITE, BLACK, "#767676", "#ffff00", "#0000ff", "#ff0000"]


def choices():
    chance = random.Random(7)
    yield from (colours for _label, colours in SCHEMES.values())
    yield from (Colours(*three) for three in product(EXTREMES, repeat=3))
    yield from (Colours(*(f"#{chance.getrandbits(24):06x}" for _ in range(3))) for _ in range(150))


def test_contrast_is_that_of_wcag():
    assert contrast(BLACK, WHITE) == pytest.approx(21)
    assert contrast("#767676", WHITE) == pytest.approx(4.54, abs=0.005)
    assert contrast(WHITE, "#0000ff") == pytest.approx(8.59, abs=0.005)


@pytest.mark.parametrize("night", [False, True])
def test_text_and_controls_meet_aa_on_every_background(night):
    for turn, chosen in enumerate(choices()):
        made = palette(chosen, bool(turn % 2), night)
        walls, deeps = zip(*made.tones.values(), strict=True)
        pages = {made.page.paper, *walls}
        notices = {mix(page, made.page.ink, 0.06) for page in pages}
        summaries = {mix(deep, WHITE, 0.1) for deep in deeps}
        for on, grounds in [(made.page, pages), (made.lobby, [made.lobby.paper]), (made.deep, deeps)]:
            assert min(contrast(on.edge, ground) for ground in grounds) >= 3, chosen
            assert min(contrast(on.paper, fill) for fill in (on.button, on.button_hover, on.accent)) >= 4.5, chosen
        for on, grounds in [(made.page, pages | notices), (made.lobby, [made.lobby.paper]), (made.deep, summaries)]:
            assert min(contrast(*pair) for pair in product([on.ink, on.soft, on.accent], grounds)) >= 4.5, chosen
        assert contrast(made.page.soft, mix(made.page.paper, made.page.ink, 0.15)) >= 4.5, chosen
        # The cover's caption, and a notice of rights in a door, have fixed colours.
        assert contrast("#35332e" if night else "#4d4a43", made.doorways[3]) >= 4.5, chosen
        assert min(contrast("#f3efe6", mix(deep, WHITE, 0.16)) for deep in deeps) >= 4.5, chosen
        assert night or made.lobby.paper == chosen.lobby


def test_the_ready_made_schemes_need_no_adjusting():
    for (_label, chosen), plain_walls in product(SCHEMES.values(), (False, True)):
        page = palette(chosen, plain_walls, False).page
        assert (page.paper, page.accent) == (chosen.page, chosen.accent)


def test_the_standard_colours_are_those_of_the_style_sheets():
    css = (STATIC / "css/base.css").read_text() + (STATIC / "css/lobby.css").read_text()
    assert dict(re.findall(r"\.tone-(\w+) \{[^}]*--deep: (#\w+)", css)) == TONES
    assert all(colour in css for colour in (*STANDARD, GOLD))


def test_a_code_is_read_as_a_house_style_writes_it():
    assert [parse(text) for text in ("E30613", " #FC0 ")] == ["#e30613", "#ffcc00"]
    for text in ("red", "#12345", "#fff;}body{display:none"):
        with pytest.raises(ValidationError):
            parse(text)


def test_with_nothing_chosen_a_page_asks_for_nothing_more(client, two_schools):
    choose()
    html = client.get("/").text
    assert stylesheet_in(html) is None
    assert re.findall(r"vendor/([\w-]+)/", html) == ["newsreader", "instrument-sans", "newsreader"]


def test_the_stylesheet_is_cached_for_good_and_outlives_a_change(client, two_schools, django_assert_num_queries):
    choose(scheme="blue", typefaces="geometric")
    html = client.get("/corridors/for-you/").text
    choose(accent_colour="#006644")
    before, after = stylesheet_in(html), stylesheet_in(client.get("/").text)
    with django_assert_num_queries(0):
        old, new = client.get(before), client.get(after)
    assert ("#1a44c2" in old.text, "#006644" in new.text) == (True, True)
    assert "immutable" in old["Cache-Control"]
    assert set(re.findall(r"vendor/([\w-]+)/", html + old.text)) == {"jost"}

    assert client.get(re.sub(r"\.\w+\.css", ".earlier.css", before))["Cache-Control"] == "no-cache"
    assert client.get(before.replace("geometric", "comic")).status_code == 404


def test_an_address_spells_out_its_design():
    for turn, key in enumerate(PAIRINGS):
        design = Design(SCHEMES["red"][1], bool(turn & 1), bool(turn & 2), key)
        assert Design.named(re.search(r"look/([^.]+)", design.url)[1]) == design


def test_every_typeface_has_its_files_and_its_licence():
    for pairing, subset in product(PAIRINGS.values(), SUBSETS):
        for face in (pairing.heading, pairing.italic, pairing.text):
            assert (STATIC / face.file(subset)).exists()
            assert (STATIC / face.file(subset)).with_name("LICENSE").exists()
