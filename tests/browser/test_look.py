"""A curator chooses a look beside its preview, and whatever they choose can be read and fits a phone."""

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from museum.models import Look, Museum
from tests.browser.test_visit_accessibility import axe, violations_on  # noqa: F401
from tests.support.browsing import rate
from tests.support.languages import speak
from tests.support.looks import SCREEN, choose, new_logo
from tests.support.pages import PASSWORD

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1"><path d="M0 0h1v1H0zM2 0h2v1H2z"/></svg>'
LONG_WORDS = ["Überhaupt nicht meins", "Gewöhnungsbedürftig", "Unentschieden", "Beeindruckend", "Außergewöhnlich schön"]
# The texts that are cut short, leave the screen or lie over one another.
MISFITS = """selector => {
  const boxes = [...document.querySelectorAll(selector)].filter((each) => each.offsetWidth).map((each) => {
    const range = document.createRange();
    range.selectNodeContents(each);
    return [each, range.getBoundingClientRect()];
  });
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 3 && b.top < a.bottom - 3;
  const misfits = boxes.filter(([each, box]) => box.left < 0 || box.right > innerWidth
    || each.scrollHeight > each.clientHeight + 4 || boxes.some(([other, its]) => other !== each && meet(box, its)));
  return boxes.length < 5 ? ["too few"] : misfits.map(([each]) => each.textContent);
}"""


@pytest.mark.parametrize("name", ["desktop", "desktop without scripts"])
def test_a_curator_sees_a_look_before_visitors_do(two_schools, open_device, name):
    User.objects.create_superuser("ada", password=PASSWORD)
    page, visitor = open_device(name), open_device("phone")
    page.goto(SCREEN)
    page.fill("[name=username]", "ada")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("Cobalt blue").check()
    page.get_by_label("Logo for light").set_input_files({"name": "a.svg", "mimeType": "image/svg+xml", "buffer": SVG})
    page.get_by_label("Headline").fill("Come *in*")
    if "without" in name:
        page.get_by_role("button", name="Update the preview").click()
    preview = page.locator(".preview iframe").first.content_frame
    expect(preview.locator("h1")).to_have_text("Come in")
    expect(preview.locator(".hall")).to_have_css("background-color", "rgb(18, 48, 143)")
    expect(preview.locator(".name img")).to_be_visible()
    visitor.goto("/")
    expect(visitor.locator("h1")).to_contain_text("rehangs itself")

    page.get_by_label("Headline").press("Enter")
    expect(page.get_by_text("The look is saved")).to_be_visible()
    visitor.reload()
    expect(visitor.locator(".hall")).to_have_css("background-color", "rgb(18, 48, 143)")
    assert Look.load().logo


@pytest.mark.parametrize(
    ("page_colour", "lobby_colour", "accent_colour", "scheme"),
    [
        ("#ffff00", "#777777", "#ffffff", "light"),
        ("#000000", "#ffffff", "#000000", "light"),
        ("#777777",) * 3 + ("dark",),
    ],
)
def test_axe_finds_no_violation_in_extreme_colours(
    axe,  # noqa: F811
    two_schools,
    open_device,
    page_colour,
    lobby_colour,
    accent_colour,
    scheme,
):
    speak("en", "de")
    choose(page_colour=page_colour, lobby_colour=lobby_colour, accent_colour=accent_colour, menu_links="About /about/")
    page, found = open_device("phone", color_scheme=scheme), []
    page.goto("/corridors/style-baroque/")
    rate(page.locator("#works .work").first, "Excellent")
    for path in ("/", "/corridors/style-baroque/", "/gallery/", "/gallery/taste/"):
        page.goto(path)
        page.locator(".languages summary").click()
        found += violations_on(page, axe)
    assert not found


@pytest.mark.parametrize("scale", [LONG_WORDS, ["Furchtbar", "Schlecht", "Neutral", "Gut", "Ausgezeichnet"]])
def test_a_long_name_links_and_long_rating_words_fit_a_small_phone(two_schools, open_device, scale):
    speak("de", "fr")
    Museum.objects.update(name="Staatliche Kunstsammlungen Dresden, Gemäldegalerie Alte Meister")
    words = {f"word_{value}": word for value, word in enumerate(scale, 1)}
    choose(
        typefaces="poster", logo=new_logo("red", "black", "black"), menu_links="Besuch planen /about/\n" * 4, **words
    )
    page = open_device("phone", viewport={"width": 320, "height": 640}, locale="de")
    for path in ("/", "/training/ratings/", two_schools[0][0].get_absolute_url()):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        assert page.evaluate(MISFITS, ".masthead :is(span, li a, summary):not(details ul *), .label .scale span") == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_gentle_words_are_never_split_nor_take_three_lines(two_schools, open_device):
    speak("en", *(further := ["fr", "de", "nl", "es", "it"]))
    choose(scale="gentle", typefaces="poster")
    lines = """spans => spans.filter((span) => {
      const range = document.createRange();
      range.selectNodeContents(span);
      return range.getClientRects().length > Math.min(2, span.textContent.split(" ").length);
    }).map((span) => span.textContent)"""
    for page in (open_device("desktop"), open_device("phone", viewport={"width": 320, "height": 640})):
        for code in ("en", *further):
            page.goto(f"/corridors/style-baroque/?lang={code}")
            page.evaluate("document.fonts.ready")
            words = page.locator("#works .work").first.locator(".scale span")
            assert (words.count(), words.evaluate_all(lines)) == (5, [])
