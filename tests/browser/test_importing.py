"""A curator's choices in a preview, in a real browser."""

import pytest
from playwright.sync_api import expect

from museum.importing.previews import weight
from museum.models import Import, Job, Painting
from tests.support.browsing import press, until
from tests.support.catalogues import table
from tests.support.import_pages import ADD, work

HEADER = ["title", "artist", "object type", "Moulding"]
ROWS = [["Łąka", "Paweł Lis", "Painting", "Gilt"], ["Dzban", "Jan Kamiński", "Teapot", ""]]


@pytest.fixture
def upload(admin_client, admin_user, site, tmp_path):
    admin_client.force_login(admin_user, backend="enfilade.web.signing_in.ThrottledBackend")

    def send(page):
        cookies = [{"name": name, "value": each.value, "url": site} for name, each in admin_client.cookies.items()]
        page.context.add_cookies(cookies)
        page.goto(ADD)
        page.set_input_files("#id_files", table(tmp_path / "t.csv", ROWS, HEADER, "cp1250"))
        press(page, "Read the files")
        return page

    return send


def test_a_small_preview_takes_each_choice_at_once(upload, open_device):
    page = upload(open_device("phone"))
    for choose in (
        lambda: page.get_by_label("Read it as").select_option("cp1250"),
        page.get_by_role("checkbox", name="Moulding").click,
        page.get_by_label("Publish them without an image").click,
        page.get_by_role("checkbox", name="Painting").click,
    ):
        page.wait_for_load_state()
        with page.expect_response(lambda reply: "/change/" in reply.url and reply.ok):
            choose()
        expect(page.locator("#reading:not([aria-busy])")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Import 1 painting").dblclick()
    page.get_by_text("Waiting to start").wait_for()
    assert Job.objects.filter(kind="import").count() == 1
    work()
    painting = Painting.objects.published().get()
    assert (painting.title, list(painting.label_values.values())) == ("Łąka", ["Gilt"])


@pytest.mark.parametrize("device", ["desktop", "phone without scripts"])
def test_a_large_preview_is_waited_for_and_takes_several_choices_together(upload, open_device, monkeypatch, device):
    monkeypatch.setattr(weight, "HEAVIEST_AT_ONCE", 0)
    page = upload(open_device(device))

    def wait():
        page.get_by_text("Waiting to start").wait_for()
        work()
        if "without scripts" in device:
            page.get_by_role("link", name="See how far it is").click()

    wait()
    page.get_by_role("checkbox", name="Moulding").check()
    page.get_by_label("Its name on the label").fill("Frame")
    press(page, "Tick the paintings")
    wait()
    press(page, "Import 1 painting")
    until(page, Import.objects.filter(state="running").exists)
    wait()
    expect(page.get_by_role("heading", name="Imported", exact=True)).to_be_visible()
    assert Import.objects.get().label_fields.get().name == "Frame"
