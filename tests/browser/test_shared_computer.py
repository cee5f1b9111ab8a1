"""One browser, and the people who use it in turn. The back/forward cache is on."""

from contextlib import suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect

from tests.support.browsing import all_sent, card, press, rate, until
from tests.support.pages import PASSWORD, PageVisitor
from visitors.models import Rating, Visitor, VisitorToken

GRID = "/corridors/for-you/?view=grid"
pytestmark = pytest.mark.usefixtures("one_wall")
# In the order of the visit, each with something personal that it shows.
PERSONAL = {
    "/": "Carry on finding your taste",
    GRID: "You rated it excellent",
    "/gallery/taste/": "A first stroke or two",
    "/gallery/": "You rated it excellent",
    "/gallery/keep/": "margaret",
}


@pytest.fixture
def paintings(two_schools):
    PageVisitor({two_schools[0][0]: 5}).sign_up("margaret")
    return two_schools[0]


def sign_in(page):
    page.goto("/account/sign-in/")
    page.fill("[name=username]", "margaret")
    page.fill("[name=password]", PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_text("You are signed in")).to_be_visible()


def sign_out(page):
    page.goto("/gallery/keep/")
    press(page, "Sign out")
    expect(page.get_by_text("You are signed out")).to_be_visible()
    page.wait_for_load_state()  # Its scripts, starting late, would take up an answer given next in another tab.


def erase(page):
    page.goto("/gallery/erase/")
    press(page, "Erase everything")
    expect(page.get_by_text("has been erased")).to_be_visible()
    page.wait_for_load_state()


class History:
    """Goes Back and reads the page over the DevTools protocol, since Playwright loses track of a restored page."""

    def __init__(self, page):
        self.page, self.restored = page, 0
        self._session = page.context.new_cdp_session(page)
        self._session.on("Page.frameNavigated", self._navigated)
        self._session.send("Page.enable")

    def _navigated(self, event):
        self.restored += event["type"] == "BackForwardCacheRestore"

    def read(self, expression):
        with suppress(Error):  # Between two documents.
            return self._session.send("Runtime.evaluate", {"expression": expression})["result"].get("value")

    def back_to(self, path):
        """What the page then shows."""
        path, history = urlsplit(path).path, self._session.send("Page.getNavigationHistory")
        earlier = [
            entry for entry in history["entries"][: history["currentIndex"]] if urlsplit(entry["url"]).path == path
        ]
        self._session.send("Page.navigateToHistoryEntry", {"entryId": earlier[-1]["id"]})
        there = f"location.pathname == '{path}' && document.readyState == 'complete'"
        until(self.page, lambda: self.read(f"{there} && !document.body.hidden"))
        return self.read("document.body.textContent")


@pytest.mark.parametrize("leave", [sign_out, erase])
@pytest.mark.parametrize("name", ["desktop", "desktop without scripts", "plain HTTP"])
def test_back_shows_nothing_personal_afterwards(paintings, open_proxied, proxy, name, leave):
    if name == "plain HTTP":  # Away from loopback, a browser ignores this header there.
        proxy.removed_headers.add("clear-site-data")
    page = open_proxied("desktop" if name == "plain HTTP" else name)
    history = History(page)
    sign_in(page)
    for path, personal in PERSONAL.items():
        page.goto(path)
        expect(page.locator("body")).to_contain_text(personal)
    leave(page)
    for path, personal in reversed(PERSONAL.items()):
        assert personal not in history.back_to(path), path
    assert history.restored or name != "plain HTTP"


def test_back_restores_a_page_that_is_still_true_and_reloads_one_that_is_not(paintings, open_proxied):
    page = open_proxied()
    history = History(page)
    page.goto("/about/")
    page.goto(GRID)
    page.goto(paintings[1].get_absolute_url())
    rate(card(page, paintings[1]), "Good")
    history.back_to(GRID)
    until(page, lambda: history.read("document.body?.textContent.includes('You rated it good')"))
    history.back_to("/about/")
    assert history.restored == 2


def test_another_tab_drops_its_page_when_it_is_looked_at(paintings, open_proxied):
    page = open_proxied()
    sign_in(page)
    tab = page.context.new_page()
    sign_out(tab)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("heading", name="Nothing hangs here yet")).to_be_visible()


def test_a_rating_on_the_page_of_someone_who_has_signed_out_is_credited_to_nobody(paintings, open_proxied):
    page = open_proxied()
    sign_in(page)
    page.goto(GRID)
    sign_out(page.context.new_page())
    press(card(page, paintings[1]), "Bad")
    expect(page.get_by_role("alert")).to_contain_text("have been dropped")
    assert Visitor.objects.count() == Rating.objects.count() == 1


@pytest.mark.parametrize("leave", [sign_out, erase])
def test_an_unconfirmed_rating_does_not_pass_to_the_next_person(paintings, open_proxied, proxy, leave):
    page = open_proxied()
    sign_in(page)
    page.goto(GRID)
    proxy.stall("/rate/")
    press(card(page, paintings[1]), "Bad")
    leave(page)
    expect(page.get_by_role("alert")).to_contain_text("not yet confirmed have been dropped")
    all_sent(page)
    proxy.stop()
    for request in proxy.stalled:
        request.deliver()
    assert {request.status for request in proxy.stalled} == {409}
    assert not Visitor.objects.filter(account=None).exists()
    assert not Rating.objects.filter(painting=paintings[1]).exists()


@pytest.fixture
def put_aside(paintings, open_proxied, proxy):
    """A browser that signed in with one rating confirmed and one not."""
    page = open_proxied()
    page.goto(GRID)
    rate(card(page, paintings[1]), "Good")
    proxy.reset("/rate/")
    press(card(page, paintings[2]), "Bad")
    sign_in(page)
    proxy.stop()
    return page


def values_of(**visitor):
    return dict(Visitor.objects.get(**visitor).ratings.values_list("painting", "value"))


def test_an_unconfirmed_rating_waits_for_the_gallery_that_was_put_aside(paintings, put_aside):
    page = put_aside
    page.goto(paintings[2].get_absolute_url())
    expect(page.locator(".alert")).to_be_hidden()
    rate(card(page, paintings[2]), "Excellent")
    page.goto("/gallery/keep/")
    press(page, "Sign out")
    expect(card(page, paintings[2])).to_contain_text("You rated it bad")
    assert values_of(account=None) == {paintings[1].pk: 4, paintings[2].pk: 2}
    assert values_of(account__username="margaret") == {paintings[0].pk: 5, paintings[2].pk: 5}


def test_an_unconfirmed_rating_is_added_with_the_others(paintings, put_aside):
    press(put_aside, "Add them to mine")
    expect(card(put_aside, paintings[2])).to_contain_text("You rated it bad")
    assert values_of() == {paintings[0].pk: 5, paintings[1].pk: 4, paintings[2].pk: 2}


def test_a_newcomers_late_rating_neither_joins_an_account_nor_signs_it_out(paintings, open_proxied, proxy):
    page = open_proxied()
    page.goto(GRID)
    proxy.stall("/rate/")
    press(card(page, paintings[1]), "Bad")
    sign_in(page)
    for request in proxy.stalled:
        request.deliver()
    page.goto("/gallery/keep/")
    expect(page.get_by_text("You are signed in as")).to_be_visible()
    assert (Visitor.objects.count(), Rating.objects.count()) == (1, 1)


@pytest.mark.parametrize("name", ["phone", "phone without scripts"])
def test_a_device_signed_out_from_elsewhere_is_told_before_it_rates_on(paintings, open_proxied, name):
    page = open_proxied(name)
    sign_in(page)
    page.goto(GRID)
    VisitorToken.objects.all().delete()
    press(card(page, paintings[1]), "Bad")
    expect(page.get_by_text("This browser has been signed out")).to_be_visible()
    assert Visitor.objects.count() == Rating.objects.count() == 1
    page.goto(GRID)
    expect(page.get_by_text("This browser has been signed out")).to_be_hidden()
    rate(card(page, paintings[1]), "Bad")
