"""A first visit to the sample, as `serve` hangs it."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import DEVICES, device, order_on, rate, train
from tests.support.processes import Installation


@pytest.fixture(scope="module")
def sample(browser, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("sample")) as museum:
        yield museum.serve("--collection", "sample").address


@pytest.mark.parametrize("name", DEVICES)
def test_a_newcomer_trains_walks_rates_and_finds_the_museum_rehung(browser, sample, name):
    with device(browser, sample, name) as page:
        page.goto("/corridors/for-you/")
        for_anyone = order_on(page)
        page.goto("/")
        expect(page.locator(".cover img")).to_be_in_viewport()
        expect(page.get_by_text("Generated studies, simulated visitors.")).to_be_visible()
        page.get_by_role("link", name="Find your taste").click()
        for number in (1, 2, 3):
            expect(page.locator(".onward")).to_contain_text(f"{number} of 3")
            page.get_by_role("checkbox").first.check()
            page.get_by_role("button", name="Continue").click()
        expect(page.locator("#progress")).to_have_text("1 of 4")
        words = iter(["Excellent", "Bad", "Good", "Terrible"])
        train(page, lambda alt: next(words), total=4)

        page.get_by_role("link", name="Enter your museum").click()
        expect(page.locator("h1")).to_contain_text("For you")
        trained = order_on(page)
        assert trained != for_anyone
        for work, word in zip(trained, ["Terrible", "Terrible", "Excellent"], strict=False):
            rate(page.locator(f"#{work}"), word)
        assert order_on(page) == trained

        page.get_by_role("link", name="Rehang").click()
        expect(page.locator(f"#{trained[0]}")).to_have_count(0)
        expect(page.locator("#works .work")).to_have_count(12)
        assert order_on(page)[:9] != trained[3:]
        page.goto("/")
        expect(page.locator("h1")).to_have_text("Your museum, rehung")
        expect(page.get_by_text("Where you left off")).to_be_visible()


def test_a_corridors_first_view_needs_under_50_kb_of_script_and_style(browser, sample):
    with device(browser, sample, "phone") as page:
        page.goto("/corridors/for-you/", wait_until="networkidle")
        sizes = page.evaluate(
            r"""performance.getEntriesByType("resource")
                .filter(entry => /\.(js|css)$/.test(entry.name)).map(entry => entry.transferSize)"""
        )
    assert len(sizes) > 4
    assert 0 < sum(sizes) < 50_000
