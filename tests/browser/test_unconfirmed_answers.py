"""Rating and training over a connection that stalls, resets and drops replies."""

import re

import pytest
from playwright.sync_api import expect

from museum.models import Painting
from tests.support.browsing import all_sent, card, order_on, press, rate, until
from visitors.models import Rating, Skip, Visitor

GRID = "/corridors/for-you/?view=grid"
RATE, TRAINING = "/rate/", "/training/"
DAY = 86_400_000


@pytest.fixture
def painting(two_schools, one_wall):
    return two_schools[0][0]


@pytest.fixture
def page(painting, open_proxied):
    opened = open_proxied()
    opened.goto(GRID)
    return opened


def stored():
    return dict(Rating.objects.values_list("painting", "value"))


def shows(work, word):
    expect(work.locator("[aria-pressed=true]")).to_have_text([word])
    expect(work).not_to_contain_text("Saving")


def stall_one(page, proxy, work, word, path=RATE):
    """Press a button whose request is held up, while later ones pass."""
    before = len(proxy.stalled)
    proxy.stall(path, times=1)
    press(work, word)
    until(page, lambda: len(proxy.stalled) > before)
    return proxy.stalled[-1]


def shift_clock(page, by):
    page.evaluate("by => { const now = Date.now; Date.now = () => now() + by }", by)


def second_device(page, open_proxied):
    other = open_proxied()
    other.context.add_cookies(page.context.cookies())
    return other


def test_stalled_ratings_look_pending_and_are_sent_from_a_page_opened_later(page, proxy):
    proxy.stall(RATE)
    works = [page.locator(f"#{name}") for name in order_on(page)[:7]]
    for work in works:
        press(work, "Good")
    expect(page.locator(".scale [aria-pressed=true]")).to_have_count(0)
    expect(works[0].get_by_text("Saving…")).to_be_visible()
    expect(works[0].get_by_role("button", name="Good")).to_have_accessible_description("Saving…")
    expect(page.get_by_role("alert")).to_contain_text("7 of your answers are not confirmed")
    page.reload()
    expect(page.locator(".scale [aria-pressed=mixed]")).to_have_count(7)
    later = page.context.new_page()
    page.close()
    proxy.stop()
    later.goto("/about/")
    all_sent(later)
    assert list(Rating.objects.values_list("value", "corridor")) == [(4, "for-you")] * 7


@pytest.mark.parametrize("ending", ["deliver", "reset"])
@pytest.mark.parametrize(("word", "value"), [("Excellent", 5), ("Withdraw", None)])
def test_a_stalled_rating_does_not_overwrite_the_next(page, proxy, painting, ending, word, value):
    late = stall_one(page, proxy, card(page, painting), "Terrible")
    press(card(page, painting), word)
    all_sent(page)
    getattr(late, ending)()
    assert stored().get(painting.pk) == value
    expect(card(page, painting).locator("[aria-pressed=true]")).to_have_text([word] if value else [])
    assert Visitor.objects.count() == 1


def test_a_stalled_rating_does_not_overwrite_another_tabs(page, proxy, painting):
    tab = page.context.new_page()
    tab.goto(GRID)
    late = stall_one(page, proxy, card(page, painting), "Terrible")
    rate(card(tab, painting), "Excellent")
    late.deliver()
    shows(card(page, painting), "Excellent")
    expect(page.get_by_role("alert")).to_contain_text("That later answer stands")
    assert stored() == {painting.pk: 5}


@pytest.mark.parametrize("wrong_by", [-400 * DAY, 400 * DAY])
def test_the_later_of_two_devices_wins_whatever_their_clocks_say(page, proxy, open_proxied, painting, wrong_by):
    rate(card(page, painting), "Neutral")
    wrong = second_device(page, open_proxied)
    wrong.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {wrong_by} }}")
    wrong.goto(GRID)
    for first, second in [(page, wrong), (wrong, page)]:
        late = stall_one(first, proxy, card(first, painting), "Terrible")
        press(card(second, painting), "Excellent")
        all_sent(second)
        late.deliver()
        shows(card(first, painting), "Excellent")
        assert stored() == {painting.pk: 5}


@pytest.mark.parametrize("by", [-DAY, DAY])
def test_a_clock_that_is_changed_on_an_open_page_blocks_no_later_rating(page, painting, by):
    rate(card(page, painting), "Bad")
    shift_clock(page, by)
    rate(card(page, painting), "Good")
    page.reload()
    rate(card(page, painting), "Excellent")


def test_a_rating_on_a_page_cached_yesterday_still_follows_earlier_ones(page, open_proxied, painting):
    rate(card(page, painting), "Bad")
    other = second_device(page, open_proxied)
    old = re.sub(r'(?<=data-order=")\d+', lambda order: str(int(order[0]) - DAY), other.request.get(GRID).text())
    rate(card(page, painting), "Good")
    other.route("**/corridors/**", lambda route: route.fulfill(body=old, content_type="text/html"))
    other.goto(GRID)
    rate(card(other, painting), "Excellent")


def test_a_newcomer_whose_replies_are_all_lost_stays_one_visitor(page, proxy, two_schools):
    first, second = two_schools[1][:2]
    proxy.drop_replies(RATE)
    for painting in (first, second):
        press(card(page, painting), "Good")
    expect(page.get_by_role("alert")).to_contain_text("2 of your answers are not confirmed")
    press(card(page, first), "Withdraw")
    until(page, lambda: stored() == {second.pk: 4})
    # Closing the browser ends the cookies that have no expiry.
    for cookie in page.context.cookies():
        if cookie["expires"] < 0:
            page.context.clear_cookies(name=cookie["name"])
    page.goto("/gallery/")
    expect(page.locator(".work h2")).to_have_text([second.title])
    proxy.stop()
    all_sent(page)
    assert (Visitor.objects.count(), stored()) == (1, {second.pk: 4})


def test_a_reset_rating_is_sent_again_by_itself(page, proxy, painting):
    proxy.reset(RATE)
    press(card(page, painting), "Good")
    expect(page.get_by_role("alert")).to_contain_text(f"Your rating of “{painting.title}” is not confirmed yet")
    proxy.stop()
    shows(card(page, painting), "Good")
    expect(page.get_by_role("alert")).to_be_empty()


def test_a_browser_without_storage_sends_again_at_a_press(painting, open_proxied, proxy):
    page = open_proxied()
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })")
    page.goto(GRID)
    stall_one(page, proxy, card(page, painting), "Good")
    expect(page.get_by_role("alert")).to_contain_text("Keep this page open")
    press(page, "Try again")
    shows(card(page, painting), "Good")


def test_a_rating_whose_painting_goes_meanwhile_is_taken_back(page, proxy, painting):
    work = card(page, painting)
    late = stall_one(page, proxy, work, "Good")
    Painting.objects.get(pk=painting.pk).delete()
    late.deliver()
    expect(page.get_by_role("alert")).to_contain_text("was not saved. This painting no longer hangs here.")
    expect(work.locator("[aria-pressed=false]")).to_have_count(5)
    all_sent(page)


def test_an_open_tab_rates_on_after_a_sign_in_to_the_admin(page, painting, admin_user):
    tab = page.context.new_page()
    tab.goto("/admin/")
    tab.fill("[name=username]", "admin")
    tab.fill("[name=password]", "password")
    tab.keyboard.press("Enter")
    tab.wait_for_url("**/admin/")
    rate(card(page, painting), "Good")
    expect(page.get_by_role("alert")).to_be_empty()


def test_the_gallery_takes_in_a_late_rating_and_its_counts_follow_changes(page, proxy, two_schools):
    first, second = two_schools[1][:2]
    rate(card(page, first), "Excellent")
    proxy.stall(RATE)
    press(card(page, second), "Bad")
    page.goto("/gallery/")
    counts = page.locator(".tabs .small")
    expect(counts).to_have_text(list("110000"))
    proxy.stop()
    press(page, "Try again")
    expect(page.locator(".work h2")).to_have_text([second.title, first.title])
    page.wait_for_load_state()
    rate(card(page, first), "Good")
    expect(counts).to_have_text(list("201010"))
    for painting in (first, second):
        press(card(page, painting), "Withdraw")
    expect(counts).to_have_text(list("000000"))


def test_without_scripts_a_stalled_form_does_not_overwrite_the_next(painting, open_proxied, proxy):
    page = open_proxied("desktop without scripts")
    page.goto(GRID)
    tab = page.context.new_page()
    tab.goto(GRID)
    proxy.stall(RATE, times=1)
    card(tab, painting).get_by_role("button", name="Terrible").click(no_wait_after=True)
    until(page, lambda: proxy.stalled)
    rate(card(page, painting), "Excellent")
    proxy.stalled[0].deliver()
    expect(tab.get_by_text("you have rated “Red 0” excellent")).to_be_visible()
    assert stored() == {painting.pk: 5}


@pytest.fixture
def trainee(page):
    """At the third question."""
    page.goto("/training/ratings/")
    for number in (2, 3):
        page.keyboard.press("4")
        expect(page.locator("#progress")).to_have_text(f"{number} of 8")
    return page


def test_an_undo_whose_replies_are_lost_takes_back_one_answer(trainee, proxy):
    proxy.drop_replies(TRAINING, times=3)
    press(trainee, "Undo")
    expect(trainee.locator("#progress")).to_have_text("2 of 8")
    assert Rating.objects.count() == 1


def test_an_undo_tapped_twice_takes_back_one_answer(trainee):
    trainee.evaluate("""() => {
        const undo = () => document.querySelector("[name=undo]").click();
        const watch = new MutationObserver(() => (watch.disconnect(), undo()));
        watch.observe(document.querySelector("main"), { childList: true });
        undo();
    }""")
    expect(trainee.locator("#progress")).to_have_text("2 of 8")
    all_sent(trainee)
    assert Rating.objects.count() == 1


@pytest.mark.parametrize("word", ["Terrible", "Skip"])
def test_undo_takes_back_an_answer_that_is_still_on_its_way(trainee, proxy, word):
    late = stall_one(trainee, proxy, trainee, word, TRAINING)
    expect(trainee.get_by_role("button", name=word)).to_have_accessible_description("Saving…")
    expect(trainee.get_by_role("alert")).to_contain_text("not confirmed")
    press(trainee, "Undo")
    all_sent(trainee)
    late.deliver()
    expect(trainee.locator("#progress")).to_have_text("3 of 8")
    assert (Rating.objects.count(), Skip.objects.count()) == (2, 0)


def test_a_training_answer_outlives_its_page(trainee, proxy):
    proxy.reset(TRAINING)
    trainee.keyboard.press("1")
    trainee.reload()
    expect(trainee.get_by_role("button", name="Terrible")).to_have_accessible_description("Saving…")
    proxy.stop()
    expect(trainee.locator("#progress")).to_have_text("4 of 8")
    assert sorted(stored().values()) == [1, 4, 4]
