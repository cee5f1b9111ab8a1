"""Ticking languages and translating, as a curator does it."""

import pytest
from playwright.sync_api import expect

from corridors.models import Exhibition
from tests.browser.test_curator_screens import sign_in  # noqa: F401
from tests.browser.test_visit_accessibility import axe  # noqa: F401
from tests.support.collection import add_painting

CHECK = """async () => {
  const { violations } = await axe.run("#header, .side-by-side, .languages-screen, .sheet", { preload: false });
  return violations.map(({ id }) => id);
}"""


@pytest.mark.parametrize(("device", "is_stacked"), [("phone", True), ("desktop", False)])
def test_a_curator_ticks_a_language_and_translates(sign_in, open_device, axe, device, is_stacked):  # noqa: F811
    def check():
        page.evaluate(axe)
        assert page.evaluate(CHECK) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    painting, exhibition = add_painting("Snow"), Exhibition.objects.create(title="Winter", wall_text="Cold.")
    page = sign_in(open_device(device))
    page.goto("/admin/languages/")
    page.get_by_role("checkbox", name="Nederlands").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Saved the languages.").wait_for()
    check()
    page.get_by_role("link", name="0 of 1").first.click()
    page.get_by_label("Snow (Dutch)").fill("Sneeuw")
    check()
    page.keyboard.press("Enter")
    page.get_by_text("Nothing is left to translate here.").wait_for()

    page.goto(f"/admin/corridors/exhibition/{exhibition.pk}/change/")
    check()
    original, dutch = page.get_by_label("Wall text", exact=True), page.get_by_label("Wall text (Dutch)")
    assert (dutch.bounding_box()["x"] == original.bounding_box()["x"]) == is_stacked
    dutch.fill("Koud")
    dutch.select_text()
    page.get_by_role("button", name="Italics").last.click()
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("was changed successfully").wait_for()
    exhibition.refresh_from_db()
    assert exhibition.translations == {"nl": {"wall_text": "*Koud*"}}

    page.locator(".switcher summary").click()
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.goto("/nl" + painting.get_absolute_url())
    expect(page.get_by_role("heading", level=1)).to_contain_text("Sneeuw")
