"""Training, zoom and my gallery."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browsing import press, rate, train, until
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PASSWORD
from visitors.models import Pick, Rating, Visitor


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_a_newcomer_wishes_and_taps_by_keyboard_and_can_take_it_back(two_schools, any_page):
    page = any_page
    page.goto("/training/")
    page.get_by_label("What you love").fill("I love Cézanne")
    page.keyboard.press("Enter")
    expect(page.locator(".answers img")).to_have_count(6)
    follow(page, "Pick some too")
    expect(page.get_by_role("button", name="None of these")).to_be_visible()
    page.get_by_role("checkbox", name="Blue").first.focus()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".onward")).to_contain_text("2 of 2")
    page.get_by_role("button", name="None of these").click()
    expect(page.locator("#progress")).to_have_text("1 of 4")
    page.goto("/gallery/")
    page.get_by_role("button", name="Take back").click()
    expect(page.get_by_text("That pick is taken back.")).to_be_visible()
    expect(page.locator(".own-hints img")).to_have_count(0)


def test_back_returns_to_a_grid_whose_picks_can_then_be_changed(two_schools, open_proxied):
    page = open_proxied()
    boxes = page.get_by_role("checkbox")
    page.goto("/training/")
    boxes.nth(0).check()
    press(page, "Continue")
    expect(page.locator(".onward")).to_contain_text("2 of 2")
    page.go_back(wait_until="commit")
    expect(boxes.nth(0)).to_be_checked()
    boxes.nth(0).uncheck()
    boxes.nth(1).check()
    meant = boxes.nth(1).get_attribute("name")
    press(page, "Continue")
    expect(page.locator(".onward")).to_contain_text("2 of 2")
    assert [f"picked-{pick.painting_id}" for pick in Pick.objects.present().filter(picked=True)] == [meant]


def test_a_slow_double_click_passes_over_no_unseen_grid(two_schools, open_device):
    page = open_device("desktop")
    page.goto("/training/")
    press(page, "None of these")
    expect(page.locator(".onward")).to_contain_text("2 of 2")
    page.wait_for_load_state()
    page.get_by_role("button", name="None of these").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(300)
    assert Pick.objects.count() == 12


def test_a_grid_whose_reply_was_lost_can_be_sent_again(two_schools, open_proxied, proxy):
    page = open_proxied()
    page.goto("/training/")
    page.get_by_role("checkbox").first.check()
    proxy.drop_replies("/training/picks/")
    press(page, "Continue")
    until(page, lambda: page.url.startswith("chrome-error:"))
    proxy.stop()
    page.reload()
    expect(page.locator(".onward")).to_contain_text("2 of 2")
    assert (Pick.objects.count(), Pick.objects.filter(picked=True).count()) == (12, 1)


def test_training_can_be_skipped_undone_finished_and_continued(two_schools, any_page):
    page = any_page
    page.goto("/training/ratings/")
    title = page.locator(".label h2")
    first = title.inner_text()
    press(page, "Skip")
    expect(title).not_to_have_text(first)
    press(page, "Good")
    expect(page.locator("#progress")).to_have_text("2 of 8")
    press(page, "Undo")
    train(page, lambda alt: "Excellent" if "Blue" in alt else "Bad")
    expect(page.locator(".statements")).to_contain_text("You love the work of Paul Cézanne")
    press(page, "Rate a few more")
    expect(page.locator("#progress")).to_have_text("1 of 8")


def test_training_by_keyboard_survives_a_lost_connection(two_schools, open_proxied, proxy):
    page = open_proxied()
    page.goto("/training/ratings/")
    proxy.reset("/training/")
    page.keyboard.press("4")
    expect(page.get_by_role("alert")).to_contain_text("not confirmed")
    proxy.stop()
    expect(page.locator("#progress")).to_have_text("2 of 8")
    page.keyboard.press("1")
    expect(page.locator("#progress")).to_have_text("3 of 8")
    assert sorted(Rating.objects.values_list("value", flat=True)) == [1, 4]


@pytest.mark.parametrize(("size", "fetched"), [((900, 600), "900.jpg"), ((2400, 1800), "/tiles-2000/")])
def test_zoom_fills_the_screen_up_to_the_public_size(db, scripted_page, size, fetched):
    page, painting = scripted_page, add_painting(size=size, colour=(200, 20, 20), largest_public_size=2000)
    run_jobs()
    page.goto(painting.get_absolute_url())
    assert page.evaluate("typeof OpenSeadragon") == "undefined"
    opener = page.get_by_role("link", name="Look closer")
    with page.expect_response(lambda response: fetched in response.url and response.ok):
        opener.click()
    canvas = page.locator(".zoom canvas")
    red = "canvas => canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[0] > 150"
    for _ in range(100):
        if drawn := canvas.evaluate(red):
            break
        page.wait_for_timeout(100)
    assert drawn
    assert page.locator(".zoom").bounding_box()["width"] == page.viewport_size["width"]
    zoom = "OpenSeadragon.getViewer(document.querySelector('.zoom-view')).viewport.getZoom()"
    whole = page.evaluate(zoom)
    press(page, "Zoom in")
    assert page.evaluate(zoom) > whole
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()


@pytest.fixture
def admirer(two_schools, any_page):
    any_page.goto(two_schools[1][0].get_absolute_url())
    rate(any_page.locator("form.work"), "Excellent")
    follow(any_page, "My gallery")
    expect(any_page.locator(".work h2")).to_have_text(["Blue 0"])
    follow(any_page, "Share, keep or erase")
    return any_page


def test_favourites_are_shared_and_a_ticket_carries_taste_to_another_device(admirer, open_device):
    page, other = admirer, open_device("phone")
    press(page, "Make a public link")
    link = page.get_by_label("Link to your favourites").input_value()
    other.goto(link)
    expect(other.locator(".work h2")).to_have_text(["Blue 0"])
    press(page, "Revoke the link")
    expect(page.get_by_text("no longer works")).to_be_visible()
    assert other.goto(link).status == 404

    press(page, "Get a ticket")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    ticket, referrers = page.get_by_label("Your ticket’s link").input_value(), []
    other.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    other.goto(ticket)
    press(other, "Use this ticket")
    expect(other.locator(".work h2")).to_have_text(["Blue 0"])
    assert not any("/ticket/" in referrer for referrer in referrers)


def test_an_account_keeps_ratings_until_they_are_downloaded_and_erased(admirer):
    page = admirer
    follow(page, "Create an account")
    page.get_by_label("Username").fill("margaret")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    press(page, "Create the account")
    follow(page, "Share, keep or erase")
    press(page, "Sign out")
    follow(page, "Sign in")
    page.get_by_label("Username").fill("margaret")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    follow(page, "Share, keep or erase")
    with page.expect_download() as download:
        follow(page, "Download my data")
    assert json.loads(download.value.path().read_text())["ratings"][0]["title"] == "Blue 0"
    follow(page, "Erase my data")
    press(page, "Erase everything")
    expect(page.get_by_text("has been erased")).to_be_visible()
    assert not Visitor.objects.exists()
