"""A painting's several images."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import press
from tests.support.collection import add_painting
from tests.support.records import add_image


@pytest.fixture
def triptych(site):
    painting = add_painting("Triptych", image_caption="Centre", image_use="site only", rights="© The abbey")
    add_image(painting, "Left wing")
    add_image(painting, "Right wing")
    return painting


def test_the_zoom_moves_between_images_and_keeps_the_notice(triptych, open_device):
    page = open_device("desktop")
    page.goto(triptych.get_absolute_url())
    page.get_by_role("link", name="image 2").click()
    zoom, caption = page.locator(".zoom"), page.locator(".zoom-caption")
    expect(zoom.locator("canvas")).to_be_visible()
    expect(caption).to_have_text("Left wing")
    with page.expect_request(re.compile(triptych.further_images.last().picture.digest[:12] + r".*\.jpg")):
        page.keyboard.press("ArrowRight")
    expect(zoom).to_contain_text("3 of 3")
    press(zoom, "Next image")
    expect(caption).to_have_text("Centre")
    page.keyboard.press("PageUp")
    page.reload()
    expect(caption).to_have_text("Right wing")
    expect(zoom.get_by_text("© The abbey")).to_be_visible()
    page.go_back()
    expect(zoom).to_be_hidden()


def test_without_scripts_each_image_is_a_link(triptych, open_device):
    page = open_device("phone without scripts")
    page.goto(triptych.get_absolute_url())
    expect(page.locator("figcaption")).to_have_text(["Centre", "Left wing", "Right wing"])
    # Not followed: Chromium's own page for a bare image has inline styles, which the security policy reports.
    address = page.get_by_role("link", name="image 3").get_attribute("href")
    assert triptych.further_images.last().picture.digest[:12] in address
    assert page.request.get(address).headers["content-type"] == "image/jpeg"
