"""With no terminal, a curator makes a French and Dutch museum of their own, and shows it on their website."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from museum.models import Import, Painting
from tests.browser.test_curator_screens import sign_in  # noqa: F401
from tests.browser.test_frames import strict_browser  # noqa: F401
from tests.support.browsing import device, press, until
from tests.support.catalogues import table
from tests.support.collection import image_bytes
from tests.support.host_site import HostSite
from tests.support.import_pages import ADD
from tests.support.jobs import run_jobs
from visitors.models import Pick, Visitor

LOGO = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><path d="M0 3V0l2 2 2-2v3z"/></svg>'
STYLE = """() => Object.fromEntries([["h1", "fontFamily"], ["body", "fontFamily"], ["body", "backgroundColor"],
    [".hall", "backgroundColor"], [".hall .button", "borderRadius"]].map(([selector, name]) =>
    [selector + name, getComputedStyle(document.querySelector(selector))[name]]))"""
TEXT_FACE = "getComputedStyle(document.body).fontFamily"


@pytest.fixture(params=["generated", "real"])
def collection(request, tmp_path):
    """A zip of a catalogue and its images."""
    if request.param == "real":
        folder = request.getfixturevalue("shared") / "collection"
    else:
        (folder := tmp_path / "collection").mkdir()
        for n in range(40):
            (folder / f"{n}.png").write_bytes(image_bytes((n * 6, 90, 240 - n * 6)))
        rows = [[f"Study {n}", f"Painter {'ABCD'[n % 4]}", f"{n}.png"] for n in range(40)]
        table(folder / "catalogue.csv", rows, ["title", "artist", "image"])
    return shutil.make_archive(tmp_path / "paintings", "zip", folder)


def import_paintings(page, archive):
    page.goto(ADD)
    page.set_input_files("#id_files", archive)
    press(page, "Read the files")
    start = page.get_by_role("button", name=re.compile(r"Import \d+ paintings"))
    until(page, lambda: Import.objects.exists() and (run_jobs() or start.is_visible()))
    start.click()
    page.get_by_text("Waiting to start").wait_for()
    run_jobs()


def choose_languages(page):
    page.get_by_role("link", name="Languages", exact=True).click()
    page.get_by_role("checkbox", name="English").uncheck()
    page.get_by_role("checkbox", name="Français").check()
    page.get_by_role("checkbox", name="Nederlands").check()
    page.get_by_label("Main language").select_option("fr")
    press(page, "Save")
    page.get_by_text("Saved the languages.").wait_for()


def translate_first_title(page, *titles):
    for column, title in enumerate(titles):
        page.get_by_role("link", name="Languages", exact=True).first.click()
        page.get_by_role("row", name=re.compile("^Title")).first.get_by_role("link").nth(column).click()
        page.locator("[name^=text-]").first.fill(title)
        page.keyboard.press("Enter")
        page.get_by_text("Saved 1 translation.").wait_for()


def choose_look(page):
    page.get_by_role("link", name="Name and welcome", exact=True).click()
    page.get_by_label("Name", exact=True).fill("Musée des Deux Rives")
    page.get_by_label("Name (Dutch)").fill("Museum Twee Oevers")
    press(page, "Save")
    page.get_by_role("link", name="Look", exact=True).click()
    for choice in ("Cobalt blue", "Poster", "Square doorways", "Gentle"):
        page.get_by_label(choice).check()
    page.get_by_label("Logo for light").set_input_files({"name": "a.svg", "mimeType": "image/svg+xml", "buffer": LOGO})
    page.get_by_label("Headline", exact=True).fill("Cinq siècles, *pour vous*")
    page.get_by_label("Headline (Dutch)").fill("Vijf eeuwen, *voor u*")
    expect(page.locator(".preview iframe").first.content_frame.locator("h1")).to_have_text("Cinq siècles, pour vous")
    page.keyboard.press("Enter")
    page.get_by_text("The look is saved").wait_for()


def copy_snippet(page, origin):
    page.get_by_role("link", name="Your website", exact=True).click()
    page.get_by_label("Add a site").fill(f"{origin}/bezoek")
    press(page, "Add")
    page.get_by_role("combobox", name="Language").select_option("nl")
    press(page, "Show the snippet")
    expect(page.locator("#markup")).to_have_value(re.compile("/nl/embed/"))
    return page.locator("#markup").input_value()


def test_a_curator_makes_the_museum_their_own(collection, sign_in, open_device, strict_browser, site):  # noqa: F811
    office, french = sign_in(open_device("desktop")), open_device("desktop", locale="fr-BE")
    import_paintings(office, collection)
    french.goto("/")
    standard = french.evaluate(STYLE)
    office.goto("/admin/")
    choose_languages(office)
    translate_first_title(office, "Le désert", "De woestijn")
    choose_look(office)

    french.reload()
    expect(french).to_have_title("Musée des Deux Rives")
    expect(french.locator("h1")).to_have_text("Cinq siècles, pour vous")
    assert not standard.items() & french.evaluate(STYLE).items()
    french.goto(Painting.objects.earliest("pk").get_absolute_url())
    expect(french.locator("h1")).to_have_text("Le désert")
    french.locator(".languages summary").click()
    french.get_by_role("link", name="Nederlands").click()
    expect(french.locator("h1")).to_have_text("De woestijn")

    with HostSite() as host, device(strict_browser, site, "phone", elsewhere=[host.origin], locale="nl-BE") as dutch:
        frame = host.show(dutch, copy_snippet(office, host.origin))
        expect(frame.locator("html")).to_have_attribute("lang", "nl")
        assert dutch.frames[1].evaluate(TEXT_FACE) == french.evaluate(TEXT_FACE)
        frame.get_by_role("checkbox").first.check()
        frame.locator(".onward .button").first.click()
        until(dutch, Pick.objects.exists)
        with dutch.context.expect_page() as opened:
            frame.locator("[form=leave], #leave button").last.click()
        museum = opened.value
        museum.wait_for_url(f"{site}/nl/training/**")
        museum.goto("/")
        expect(museum).to_have_title("Museum Twee Oevers")
        museum.goto("/nl/gallery/")
        expect(museum.locator(".own-hints li")).to_have_count(1)
    assert Visitor.objects.count() == 1
