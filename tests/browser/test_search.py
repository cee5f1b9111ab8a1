"""Searching, in a browser."""

import re

from playwright.sync_api import expect

from tests.support.browsing import press, rate
from tests.support.collection import add_painting


def field(page):
    return page.get_by_role("search").locator("[name=q]")


def test_search_narrow_open_come_back_and_walk(two_schools, any_page):
    page = any_page
    page.goto("/search/")
    field(page).fill("after 1500")
    press(page, "Search")
    expect(page.get_by_role("heading", name="24 paintings")).to_be_visible()
    page.locator("#filter-artist summary").click()
    page.get_by_role("link", name="Paul Cézanne 12").click()
    expect(page.locator(".work .byline")).to_contain_text(["Paul Cézanne"] * 12)
    rate(page.locator(".work").nth(3), "Good")
    page.get_by_role("link", name="Blue 5", exact=True).click()
    page.get_by_role("link", name="Back to the search").click()
    expect(page.locator("#filter-artist summary")).to_have_text("Artist: Paul Cézanne")

    page.get_by_role("link", name="Walk them").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("“after 1500” · Paul Cézanne")
    rate(page.locator(".work").first, "Excellent")
    page.reload()
    expect(page.locator(".work")).to_have_count(12)


def test_search_by_colour(two_schools, any_page):
    any_page.goto("/search/")
    any_page.get_by_label("Red", exact=True).click()
    expect(any_page.locator(".work h2")).to_contain_text(["Red"] * 12)
    any_page.get_by_label("Remove the filter Red").click()
    expect(any_page.get_by_role("heading", name="What are you looking for?")).to_be_visible()


def test_suggestions_by_keyboard_and_by_pointer(two_schools, scripted_page):
    page, odd = scripted_page, add_painting("Cezve <b>and</b> cup")
    page.goto("/search/")
    field(page).press_sequentially("cez")
    expect(page.get_by_role("option").first).to_contain_text("Paul Cézanne")
    field(page).press("Escape")
    expect(page.get_by_role("listbox")).to_be_hidden()
    field(page).press("v")
    page.get_by_role("option", name="Cezve <b>and</b> cup").click()
    expect(page).to_have_url(re.compile(odd.get_absolute_url()))

    page.goto("/search/")
    field(page).fill("baroq")
    expect(page.get_by_role("option")).to_have_count(1)
    field(page).press("ArrowDown")
    field(page).press("Enter")
    expect(page).to_have_url(re.compile("/corridors/style-baroque/"))


def test_stalled_suggestions_hold_nothing_up(two_schools, open_device):
    page, stalled = open_device("desktop"), []
    page.route(re.compile("suggestions/.q=baroq$"), lambda route: stalled.append(route))
    page.goto("/search/")
    with page.expect_request(re.compile("q=baroq$")):
        field(page).fill("baroq")
    with page.expect_event("requestfailed"):
        field(page).fill("impress")
    expect(page.get_by_role("option")).to_contain_text(["Impressionism"])
    field(page).fill("baroq")
    field(page).press("Enter")
    expect(page.locator("#corrected")).to_contain_text("Showing results for baroque")


def test_a_filters_menu_closes_as_a_menu_does(two_schools, open_device):
    page = open_device("desktop")
    page.goto("/search/?q=blue")
    summary, menu = page.locator("#filter-style summary"), page.locator("#filter-style .menu")
    summary.press("Enter")
    expect(menu).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
    expect(summary).to_be_focused()
    summary.click()
    field(page).click()
    expect(menu).to_be_hidden()
