"""A page that stays open, or is come back to, keeps its place and says what is so."""

import pytest
from playwright.sync_api import expect

from corridors.models import Exhibition
from tests.support.browsing import order_on, rate
from tests.support.collection import add_painting
from tests.support.walks import WALL, outlive_the_model


def card(page, painting):
    return page.locator(f"#p{painting.pk}")


def rate_on_its_page(page, painting, word):
    page.goto(painting.get_absolute_url())
    rate(card(page, painting), word)


def exhibit(paintings, wall_text=""):
    show = Exhibition.objects.create(title="Tides", slug="tides", wall_text=wall_text, published=True)
    show.hang([painting.pk for painting in paintings])
    return show.get_absolute_url()


@pytest.fixture
def quoting(two_schools, one_wall, open_device):
    """A wall whose reasons quote one excellent rating, and that painting's card."""
    page, red, blue = open_device("desktop"), *two_schools
    rate_on_its_page(page, blue[0], "Neutral")
    rate_on_its_page(page, red[0], "Excellent")
    page.goto(WALL)
    expect(page.locator(".why").first).to_contain_text("“Red 0”, which you rated excellent")
    return page, card(page, red[0])


def test_the_cards_on_an_open_wall_follow_a_changed_and_a_withdrawn_rating(quoting):
    page, quoted = quoting
    order = order_on(page)
    rate(quoted, "Terrible")
    expect(page.locator(".why").first).to_contain_text("“Red 0”, which you rated terrible")
    expect(page.locator(".why", has_text="excellent")).to_have_count(0)
    quoted.get_by_role("button", name="Withdraw").click()
    expect(page.locator(".why", has_text="Red 0")).to_have_count(0)
    assert order_on(page) == order


def test_a_true_reason_keeps_its_picture_and_no_label_moves(quoting):
    page = quoting[0]
    first, labels = page.locator(".reason img").first, "labels => labels.map((label) => label.offsetHeight)"
    first.evaluate("picture => picture.marked = true")
    heights = page.locator(".label").evaluate_all(labels)
    liked = page.locator(".work").nth(1)
    title = liked.locator("h2").inner_text()
    rate(liked, "Excellent")
    expect(page.locator(".reason:has(img)", has_text=f"“{title}”").first).to_be_attached()
    expect(first).to_have_js_property("marked", True)
    assert page.locator(".label").evaluate_all(labels) == heights


def test_a_stretch_that_joins_the_wall_repeats_no_reason(two_schools, open_device, short_pages):
    page, red, blue = open_device("desktop"), *two_schools
    rate_on_its_page(page, blue[0], "Neutral")
    rate_on_its_page(page, red[0], "Excellent")
    page.goto(WALL)
    page.locator(".work").nth(5).scroll_into_view_if_needed()
    expect(page.locator(".work").nth(11)).to_be_attached()
    said = page.locator(".reason:has(img)").all_text_contents()
    assert len(said) == len(set(said)) > 1


def test_reasons_that_cannot_be_fetched_are_left_out_until_they_can(quoting):
    page, quoted = quoting
    page.route("**/reasons/**", lambda route: route.abort())
    rate(quoted, "Terrible")
    expect(page.locator(".why", has_text="excellent")).to_have_count(0)
    page.unroute("**/reasons/**")
    page.context.set_offline(True)
    page.context.set_offline(False)
    expect(page.locator(".why").first).to_contain_text("“Red 0”, which you rated terrible")


def test_a_paintings_page_follows_a_rating_changed_in_another_tab(quoting, two_schools):
    page, red = quoting[0], two_schools[0]
    page.goto(red[1].get_absolute_url())
    expect(page.locator(".why")).to_contain_text("“Red 0”, which you rated excellent")
    rate_on_its_page(page.context.new_page(), red[0], "Terrible")
    # Every tab of a headless browser is visible.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".why")).to_contain_text("“Red 0”, which you rated terrible")


@pytest.mark.parametrize("view", ["wall", "grid"])
def test_an_open_tab_says_that_the_corridor_was_rehung(two_schools, short_pages, open_device, view):
    page = open_device("phone")
    page.goto(f"{WALL}?view={view}")
    first = order_on(page)
    outlive_the_model()
    if view == "grid":
        page.get_by_role("link", name="Walk on").click()
    else:
        page.locator("#onward").evaluate("edge => edge.scrollIntoView()")
    expect(page.get_by_role("heading", name="This corridor has been rehung")).to_be_in_viewport()
    assert order_on(page) == first
    with page.expect_navigation():
        page.get_by_role("link", name="Walk it from the start").click()
    expect(page.locator("#works")).to_have_attribute("data-before", "0")
    expect(page.locator(".work .picture").first).to_be_in_viewport()


def test_an_open_exhibition_goes_on_in_the_curators_order(two_schools, short_pages, open_device):
    page, red = open_device("desktop"), two_schools[0]
    page.goto(f"{exhibit(red)}?view=grid")
    outlive_the_model()
    page.get_by_role("link", name="Walk on").click()
    expect(page.locator("#end")).to_be_visible()
    assert order_on(page) == [f"p{painting.pk}" for painting in red]


def test_coming_back_too_late_opens_on_the_notice(two_schools, one_wall, any_page):
    page = any_page
    page.goto(WALL)
    rate(page.locator("#works .work").nth(12), "Good")
    page.goto("/")
    outlive_the_model()
    page.reload()
    page.get_by_role("link", name="Where you left off").click()
    expect(page.get_by_role("heading", name="This corridor has been rehung")).to_be_in_viewport()


def test_the_server_remembers_how_far_the_visitor_walked(two_schools, open_device):
    page = open_device("desktop")
    page.goto(WALL)
    rate(page.locator(".current"), "Good")
    reached = order_on(page)[1][1:]
    with page.expect_response(
        lambda reply: reply.url.endswith("/position/") and f"at={reached}" in reply.request.post_data
    ):
        page.keyboard.press("ArrowRight")
    assert "spot" not in page.evaluate("document.cookie")
    page.goto("/")
    assert page.get_by_role("link", name="Where you left off").get_attribute("href").endswith(f"#p{reached}")


def test_a_reload_keeps_the_place_in_a_long_grid(two_schools, short_pages, scripted_page):
    page = scripted_page
    page.goto(f"{WALL}?view=grid")
    for shown in (12, 18, 24):
        page.get_by_role("link", name="Walk on").click()
        expect(page.locator(".work")).to_have_count(shown)
    order = order_on(page)
    work = page.locator(f"#{order[12]}")
    work.evaluate("work => work.scrollIntoView({block: 'center'})")
    page.wait_for_url(f"**at={order[12][1:]}")
    page.reload()
    expect(work).to_be_in_viewport(ratio=0.9)


def test_pictures_load_once_the_network_is_back(two_schools, open_device):
    page = open_device("desktop")
    page.route("**/images/**", lambda route: route.abort())
    page.goto("/")
    picture = page.locator(".cover img")
    expect(picture).to_have_js_property("complete", True)
    page.unroute("**/images/**")
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_a_small_picture_is_fetched_small_without_min_in_its_sizes(db, scripted_page):
    page = scripted_page
    painting = add_painting(style="Baroque", size=(1200, 2400))
    for path in ("/", WALL, f"{WALL}?view=grid", painting.get_absolute_url()):
        page.goto(path)
        for picture in page.locator(".picture img:visible").all():
            assert "min(" not in picture.get_attribute("sizes")
            picture.scroll_into_view_if_needed()
            expect(picture).not_to_have_js_property("naturalWidth", 0)
            # With a srcset of widths, the natural width is the one that `sizes` gave.
            assert 0.6 < picture.evaluate("image => image.naturalWidth / image.clientWidth") < 2, path


def test_back_closes_the_zoom_and_closing_it_leaves_no_step_behind(two_schools, open_device):
    page, address = open_device("phone"), two_schools[0][0].get_absolute_url()
    page.goto("/about/")
    page.goto(address)
    page.get_by_text("Look closer").click()
    expect(page.locator(".zoom canvas")).to_be_visible()
    page.go_back()
    expect(page.locator(".zoom")).to_be_hidden()
    assert page.url.endswith(address)
    page.get_by_text("Look closer").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Close").click()
    page.go_back()
    assert page.url.endswith("/about/")


@pytest.mark.parametrize("name", ["phone", "phone without scripts"])
@pytest.mark.parametrize("view", ["wall", "grid"])
def test_an_exhibition_opens_on_a_phone_with_a_picture_in_sight(two_schools, open_device, name, view):
    page = open_device(name)
    page.goto(f"{exhibit(two_schools[0], 'A long wall text. ' * 120)}?view={view}")
    expect(page.locator("#works .picture:visible").first).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".wall-text")).to_be_in_viewport()
