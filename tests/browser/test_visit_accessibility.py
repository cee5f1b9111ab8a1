"""axe-core on every visitor page, and what it cannot check."""

from pathlib import Path

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from corridors.models import Exhibit, Exhibition, Page
from corridors.views import wall_parts
from museum.models import Painting, Source
from tests.support.browsing import rate, train
from tests.support.collection import add_painting
from tests.support.languages import speak
from tests.support.pages import PASSWORD, VISITOR_PAGES
from tests.support.records import add_image, add_maker, change
from tests.support.skipping import skip_for_lack_of

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
FOR_ANYONE = [
    "/",
    "/corridors/",
    "/artists/",
    "/artists/?q=zzz",
    "/corridors/exhibition-tides/",
    "/corridors/artist-ida-nemo/",
    "/training/",
    "/training/ratings/",
    "/training/wish/",
    "/search/",
    "/search/?q=zzz",
    "/search/?q=cezane",
    "/search/?q=red+cezanne",
    "/gallery/",
    "/gallery/keep/",
    "/gallery/taste/",
    "/account/sign-in/",
    "/account/reset/",
    "/account/reset/x/y/",
    "/ticket/lapsed/",
    "/about/",
    "/privacy/",
    "/legal/",
    "/nowhere/",
]
WITH_RATINGS = [
    "/",
    "/corridors/for-you/?view=grid",
    "/corridors/artist-paul-cezanne/",
    "/search/?q=blue&colour=%232b4a8f",
    "/gallery/",
    "/gallery/erase/",
]


@pytest.fixture(scope="module")
def axe():
    if not AXE.exists():
        skip_for_lack_of("axe-core: run `npm ci`")
    return AXE.read_text()


@pytest.fixture
def furnished(two_schools, settings, monkeypatch):
    settings.MAIL_IS_SET_UP = True
    monkeypatch.setattr(wall_parts, "PAGE_SIZE", 10)
    painting = two_schools[1][0]
    Painting.objects.filter(pk=painting.pk).update(
        height_cm=70, width_cm=90, description="Waves.", source=Source.objects.create(key=Source.SAMPLE)
    )
    show = Exhibition.objects.create(title="Tides", slug="tides", wall_text="The sea. " * 200, published=True)
    Exhibit.objects.create(exhibition=show, painting=painting)
    Page.objects.create(kind="legal", text="Publisher\n\nThe town, at https://town.example.")
    add_image(painting, "Verso")
    change(two_schools[1][1], image_use="restricted", rights="© The estate of the artist / Artists Rights Society")
    change(painting.artist, biography="Of *Aix*.", link="https://www.wikidata.org/wiki/Q35548")
    add_maker(lost := add_painting("Blue lost", painting.artist, picture=None), "Ida Nemo", role="frame")
    return painting, add_painting(status="withdrawn"), lost, two_schools[1][1]


def tour(page, painting, *others):
    """Yields at each page, and each state of one."""
    for path in [*FOR_ANYONE, *(other.get_absolute_url() for other in others)]:
        yield page.goto(path)
    page.goto("/search/?q=blue&style=impressionism")
    yield page.locator("#filter-colour summary").click()
    page.locator("[type=search]").fill("cez")
    page.get_by_role("option").first.wait_for()
    yield page.keyboard.press("ArrowDown")
    page.goto("/training/")
    yield page.get_by_role("checkbox").first.check()
    page.get_by_label("What you love").fill("Cézanne, unicorns and no portraits")
    page.get_by_role("button", name="Show me").click()
    yield expect(page.locator(".answers")).to_be_visible()
    yield page.goto("/training/")
    page.goto("/training/ratings/")
    yield train(page, lambda alt: "Excellent" if "Blue" in alt else "Bad", total=4)
    page.goto("/corridors/style-baroque/")
    yield rate(work := page.locator("#works .work").first, "Terrible")
    page.route("**/rate/", lambda route: route.abort())
    work.get_by_role("button", name="Bad").click()
    yield expect(page.get_by_role("alert")).to_contain_text("not confirmed")
    page.unroute("**/rate/")
    for path in [*WITH_RATINGS, f"{painting.get_absolute_url()}?in=for-you"]:
        yield page.goto(path)
    page.get_by_role("link", name="Look closer").click()
    yield expect(page.locator(".zoom canvas")).to_be_visible()
    page.goto("/gallery/keep/")
    page.get_by_role("button", name="Make a public link").click()
    yield (link := page.get_by_label("Link to your favourites").input_value())
    page.get_by_role("button", name="Get a ticket").click()
    yield (ticket := page.get_by_label("Your ticket’s link").input_value())
    yield page.goto(link)
    page.goto("/account/sign-up/")
    for again in ("something else", PASSWORD):
        for name, text in {"username": "margaret", "password1": PASSWORD, "password2": again}.items():
            page.fill(f"[name={name}]", text)
        with page.expect_navigation():
            page.get_by_role("button", name="Create the account").click()
        yield
    for path in ("/account/password/", "/account/email/"):
        yield page.goto(path)
    page.context.clear_cookies()
    page.goto("/corridors/style-baroque/")
    rate(page.locator("#works .work").first, "Good")
    yield page.goto(ticket)
    page.get_by_role("button", name="Use this ticket").click()
    yield expect(page.get_by_role("heading", name="Are these ratings yours?")).to_be_visible()
    yield page.goto("/gallery/keep/")
    for name in ("400", "403", "403_csrf", "429", "500", "503"):
        page.route(f"**/{name}", lambda route, _, name=name: route.fulfill(body=render_to_string(f"{name}.html")))
        yield page.goto(f"/{name}")


def violations_on(page, axe):
    page.wait_for_load_state()
    page.evaluate(axe)
    results = page.evaluate("runOnly => axe.run({runOnly, resultTypes: ['violations'], preload: false})", RULES)
    return [
        f"{page.url} {violation['id']}: {node['html'][:120]} {node['failureSummary']}"
        for violation in results["violations"]
        for node in violation["nodes"][:2]
    ]


@pytest.mark.parametrize(
    ("name", "scheme", "is_bilingual"),
    [("phone", "light", False), ("phone", "dark", True), ("desktop", "light", True), ("desktop", "dark", False)],
)
def test_axe_finds_no_violation(axe, furnished, open_device, name, scheme, is_bilingual):
    if is_bilingual:
        speak("en", "fr", catalogue="fr")
    page = open_device(name, color_scheme=scheme)
    found = [violation for _ in tour(page, *furnished) for violation in violations_on(page, axe)]
    assert not found, "\n".join(found)


def test_german_fits_a_small_phone_and_has_no_violation(axe, furnished, open_device):
    speak("en", "de")
    page = open_device("phone", viewport={"width": 320, "height": 568})
    page.goto("/corridors/style-baroque/")
    rate(page.locator("#works .work").first, "Good")
    for path in [*VISITOR_PAGES, *(painting.get_absolute_url() for painting in furnished)]:
        page.goto(f"/de{path}")
        assert (violations_on(page, axe), page.evaluate("document.documentElement.scrollWidth")) == ([], 320), path


def test_no_page_scrolls_sideways_at_320_pixels(furnished, open_device):
    page = open_device("phone", viewport={"width": 320, "height": 568})
    for _ in tour(page, *furnished):
        assert page.evaluate("document.documentElement.scrollWidth") == 320, page.url


def test_the_keyboard_reaches_a_rating_on_the_next_painting_and_keeps_it_in_view(two_schools, open_device):
    page = open_device("desktop")
    page.goto("/corridors/for-you/")
    work = page.locator("#works .work").nth(2)
    good = work.get_by_role("button", name="Good")
    for _ in range(40):
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_be_in_viewport()
        if good.evaluate("button => button === document.activeElement"):
            break
    page.keyboard.press("Enter")
    expect(work.locator(".why")).to_contain_text("You rated it good")
    expect(page.locator("#spoken")).to_have_text("You rated it good.")
    expect(good).to_be_focused()
