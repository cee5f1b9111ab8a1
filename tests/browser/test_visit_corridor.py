import pytest
from playwright.sync_api import expect

from tests.support.browsing import order_on, rate
from tests.support.collection import add_painting
from tests.support.walks import WALL
from visitors.models import Rating, Visitor


def stands_at(page, position):
    expect(page.locator("#position")).to_have_text(str(position))
    expect(page.locator(".current .picture")).to_be_in_viewport(ratio=0.99)


def test_back_reload_and_the_way_back_return_to_the_same_spot(two_schools, scripted_page):
    page = scripted_page
    page.goto(WALL)
    order = order_on(page)
    work = page.locator(f"#{order[9]}")
    rate(page.locator(f"#{order[8]}"), "Terrible")
    page.wait_for_load_state()

    def is_at_the_spot():
        expect(work).to_be_in_viewport()
        page.wait_for_load_state()
        return order_on(page) == order

    work.locator("h2 a").click()
    page.wait_for_url("**/paintings/**")
    page.go_back()
    assert is_at_the_spot()
    work.locator("h2 a").click()
    rate(page.locator("form.work"), "Good")
    page.locator(".way-back").click()
    assert is_at_the_spot()
    page.reload()
    assert is_at_the_spot()
    expect(work.get_by_role("button", name="Good")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("name", ["phone without scripts", "desktop without scripts"])
def test_without_scripts_the_order_holds_and_the_way_back_returns_to_the_same_spot(two_schools, open_device, name):
    page = open_device(name)
    page.goto(WALL)
    order = order_on(page)
    work = page.locator(f"#{order[9]}")
    rate(page.locator(f"#{order[8]}"), "Terrible")
    expect(page.locator(f"#{order[8]}")).to_be_in_viewport()
    work.locator("h2 a").click()
    page.wait_for_url("**/paintings/**")
    # Here the scroll after Back is the browser's to restore, and a busy Chromium sometimes does not.
    page.go_back()
    assert order_on(page) == order
    assert page.url.endswith(f"#{order[8]}")
    work.locator("h2 a").click()
    rate(page.locator("form.work"), "Good")
    page.locator(".way-back").click()
    page.wait_for_url("**/corridors/**")
    expect(work).to_be_in_viewport()
    assert order_on(page) == order
    expect(work.get_by_role("button", name="Good")).to_have_attribute("aria-pressed", "true")


def test_back_shows_a_rating_given_on_the_paintings_page(two_schools, scripted_page):
    page = scripted_page
    page.goto(WALL)
    page.locator(".current h2 a").click()
    rate(page.locator("form.work"), "Good")
    page.go_back()
    expect(page.locator(".current").get_by_role("button", name="Good")).to_have_attribute("aria-pressed", "true")


def test_keys_walk_the_whole_wall_and_rate_with_no_reload(two_schools, short_pages, scripted_page):
    page = scripted_page
    page.goto(WALL)
    page.evaluate("window.sameDocument = true")
    for position in range(1, 25):
        stands_at(page, position)
        if position % 6 == 1:
            page.keyboard.press("5")
            expect(page.locator(".current .why")).to_contain_text("You rated it excellent")
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="The end of the corridor")).to_be_in_viewport()
    order = order_on(page)
    assert len(order) == len(set(order)) == 24
    assert {f"p{pk}" for pk in Rating.objects.values_list("painting", flat=True)} == set(order[::6])
    assert page.evaluate("window.sameDocument")


def test_from_a_spot_far_along_the_wall_leads_back_to_the_start(two_schools, short_pages, scripted_page):
    page = scripted_page
    page.goto(WALL)
    for position in range(2, 21):
        page.get_by_label("Next painting").click()
        stands_at(page, position)
    order = order_on(page)
    page.wait_for_url(f"**at={order[19][1:]}")
    page.reload()
    for position in range(20, 0, -1):
        stands_at(page, position)
        expect(page.locator(".current")).to_have_id(order[position - 1])
        page.keyboard.press("ArrowLeft")


def test_the_wheel_and_a_swipe_move_along_the_wall(two_schools, open_device):
    desktop, phone = open_device("desktop"), open_device("phone")
    desktop.goto(WALL)
    desktop.mouse.move(600, 300)
    desktop.mouse.wheel(0, 900)
    expect(desktop.locator("#position")).not_to_have_text("1")
    phone.goto(WALL)
    touch = phone.context.new_cdp_session(phone)
    for kind, x in [("touchStart", 340), *(("touchMove", x) for x in range(320, 60, -20)), ("touchEnd", 0)]:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 300}] if x else []})
    stands_at(phone, 2)


def test_without_scripts_links_lead_through_the_whole_corridor(two_schools, short_pages, open_device):
    page, met = open_device("phone without scripts"), []
    page.goto(WALL)
    for _ in range(3):
        met += order_on(page)
        rate(page.locator(f"#{met[-1]}"), "Bad")
        page.get_by_role("link", name="Walk on").click()
        page.wait_for_url(f"**after={met[-1][1:]}")
    assert len({*met, *order_on(page)}) == 24


def test_the_grid_has_the_same_order_and_rates_in_place(two_schools, one_wall, any_page):
    page = any_page
    page.goto(WALL)
    order = order_on(page)
    page.get_by_role("link", name="Grid").click()
    work = page.locator(f".grid #{order[13]}")
    rate(work, "Excellent")
    assert order_on(page) == order
    work.get_by_role("button", name="Withdraw").click()
    expect(work.locator(".why")).not_to_contain_text("You rated")
    assert not Rating.objects.exists()
    page.get_by_role("link", name="Wall", exact=True).click()
    expect(page.locator(f".wall #{order[13]} .picture")).to_be_in_viewport()


def test_a_poor_rating_offers_a_better_door(two_schools, any_page):
    page = any_page
    page.goto("/corridors/style-baroque/")
    rate(page.locator("#works .work").first, "Terrible")
    page.locator(".way-out a").first.click()
    expect(page.locator("#works .work h2").first).to_contain_text("Blue")


def test_a_rating_is_saved_after_the_csrf_cookie_was_lost(two_schools, open_device):
    page = open_device("desktop")
    page.goto(WALL)
    page.context.clear_cookies(name="csrftoken")
    page.keyboard.press("4")
    expect(page.locator(".current .why")).to_contain_text("You rated it good")


def test_a_double_click_and_two_tabs_make_one_visitor_and_one_rating(two_schools, open_device):
    first = open_device("desktop")
    first.goto(WALL)
    second = first.context.new_page()
    second.goto(WALL)
    for tab in (first, second):
        tab.locator(".current").get_by_role("button", name="Good").dblclick()
    for tab in (first, second):
        expect(tab.locator(".current .why")).to_contain_text("You rated it good")
    assert Visitor.objects.count() == Rating.objects.count() == 1


def test_the_number_keys_can_be_switched_off(two_schools, open_device):
    page = open_device("desktop")
    page.goto(WALL)
    page.get_by_role("button", name="keys rate").click()
    page.reload()
    page.keyboard.press("5")
    expect(page.locator(".scale [aria-pressed=true]")).to_have_count(0)


def test_no_painting_is_cropped_or_stretched_and_nothing_moves_as_it_loads(db, scripted_page):
    page = scripted_page
    shapes = [(1500, 150), (120, 1200), (40, 50), (800, 800)]
    paintings = [add_painting("A very long title " * 12, "Painter", size=shape) for shape in shapes]
    measure = """images => images.map(image => {
        const box = image.getBoundingClientRect();
        return [box.width, box.height, image.getAttribute("width") / image.getAttribute("height")]})"""
    for path in ["/", WALL, f"{WALL}?view=grid", "/training/", *(each.get_absolute_url() for each in paintings)]:
        page.route("**/images/**", lambda route: route.abort())
        page.goto(path)
        waiting = page.locator(".picture img:visible").evaluate_all(measure)
        page.unroute("**/images/**")
        page.goto(path)
        assert waiting == page.locator(".picture img:visible").evaluate_all(measure) != []
        for width, height, shape in waiting:
            assert width / height == pytest.approx(shape, rel=0.02), path
            assert width <= page.viewport_size["width"], path
            assert height <= page.viewport_size["height"], path
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], path


def test_a_room_ends_in_doors_and_the_next_is_a_page_of_its_own(two_schools, any_page):
    page = any_page
    page.goto("/corridors/for-you/")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Room 1")
    expect(page.locator(".work").last).to_contain_text("This room’s surprise")
    rate(page.locator(".work").last, "Good")
    first = page.locator(".work h2").all_text_contents()
    page.get_by_role("link", name="Into the next room").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Room 2")
    expect(page.locator(".work")).to_have_count(12)
    assert len({*first, *page.locator(".work h2").all_text_contents()}) == 24
    page.reload()
    page.get_by_role("link", name="The room before").click()
    expect(page.locator(".work h2")).to_have_text(first)
