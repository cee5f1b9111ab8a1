"""Frames on a page of another site, in a browser that blocks third-party cookies."""

from contextlib import ExitStack

import pytest
from django.contrib.auth.models import User
from playwright.sync_api import expect

from corridors.models import Exhibition
from tests.browser.test_visit_accessibility import RULES, axe  # noqa: F401  (a fixture)
from tests.support.browsing import card, device, press, rate, until
from tests.support.frames import list_site
from tests.support.host_site import HostSite, without_third_party_cookies
from tests.support.languages import speak
from tests.support.pages import PASSWORD
from visitors.models import Pick, Rating, Visitor

NO_STORAGE = """if (top !== self) for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } })"""


@pytest.fixture(scope="module")
def strict_browser(browser):
    launched = without_third_party_cookies(browser)
    yield launched
    launched.close()


@pytest.fixture
def visit(strict_browser, site, two_schools):
    """Lists a site, and gives it with a device's page."""

    def open_site(name, host_name="127.0.0.1", museum=site, **options):
        host = opened.enter_context(HostSite(host_name))
        list_site(host.origin)
        return host, opened.enter_context(device(strict_browser, museum, name, elsewhere=[host.origin], **options))

    with ExitStack() as opened:
        yield open_site


def snippet(museum, path):
    return f'<iframe src="{museum}/embed/{path}/" title="Museum" width="100%" height="640"></iframe>'


def continue_in_museum(page, within):
    with page.context.expect_page() as opened:
        within.get_by_role("button", name="Continue in the museum").click()
    return opened.value


def take_the_training(frame):
    """Yields at each step."""
    yield frame.get_by_label("What you love").fill("Cézanne")
    press(frame, "Show me")
    yield expect(frame.locator(".answers")).to_be_visible()
    press(frame, "Pick some too")
    for number in (1, 2):
        expect(frame.locator(".onward")).to_contain_text(f"{number} of 2")
        frame.get_by_role("checkbox").first.check()
        press(frame, "Continue")
    for number in range(1, 5):
        expect(frame.locator("#progress")).to_have_text(f"{number} of 4")
        if number == 2:
            yield
        press(frame, "Good")
    yield expect(frame.get_by_text("would show you these first")).to_be_visible()


@pytest.mark.parametrize("name", ["phone", "desktop without scripts"])
def test_the_training_is_taken_in_a_frame_and_carried_into_the_museum(visit, site, name):
    host, page = visit(name)
    page.add_init_script(NO_STORAGE)
    addresses = []
    page.context.on("request", lambda request: addresses.append(request.url + request.headers.get("referer", "")))
    frame = host.show(page, snippet(site, "training"))
    list(take_the_training(frame))
    assert page.context.cookies() == []
    key = frame.locator("#leave [name=frame]").input_value()
    if name == "phone":
        page.frames[1].evaluate("document.querySelector('h1').remove(), location.reload()")
        expect(frame.locator("h1")).to_contain_text("A portrait")
    museum = continue_in_museum(page, frame)
    expect(museum.locator("#works .work").first).to_be_visible()
    museum.goto("/gallery/")
    expect(museum.locator(".scale [aria-pressed=true]")).to_have_count(4)
    assert (Visitor.objects.count(), Pick.objects.filter(picked=True).count()) == (1, 2)
    assert not any(key in address for address in addresses)


def test_an_open_frame_goes_on_in_the_main_language_once_its_own_is_unticked(visit, site):
    speak("en", "nl")
    host, page = visit("phone")
    frame = host.show(page, snippet(f"{site}/nl", "training/ratings"))
    expect(frame.locator("html")).to_have_attribute("lang", "nl")
    speak("en")
    frame.locator(".scale button").last.click()
    expect(frame.locator("#progress")).to_contain_text("2 of")
    expect(frame.locator("html")).to_have_attribute("lang", "en-gb")


def test_a_site_of_the_same_domain_never_acts_as_the_browsers_visitor(visit, site, two_schools):
    host, page = visit("desktop", "localhost")
    red = two_schools[0]
    page.goto("/corridors/style-baroque/")
    rate(card(page, red[0]), "Excellent")
    own = Visitor.objects.get()
    frame = host.show(page, snippet(site, "corridors/style-baroque"))
    rate(card(frame, red[1]), "Bad")
    page.reload()
    expect(card(frame, red[1]).locator("[aria-pressed=true]")).to_have_text("Bad")
    assert own.ratings.count() == 1
    museum = continue_in_museum(page, frame.locator("footer"))
    press(museum, "Add them to mine")
    expect(card(museum, red[1])).to_be_in_viewport()
    assert own.ratings.count() == 2 == Rating.objects.count()


def test_a_double_tap_and_a_stalled_connection_give_one_answer_each(visit, proxy):
    host, page = visit("desktop", "localhost", proxy.url)
    frame = host.show(page, snippet(proxy.url, "training"))
    press(frame, "Rate one by one")
    frame.get_by_role("button", name="Good").dblclick(delay=60)
    expect(frame.locator("#progress")).to_have_text("2 of 8")
    proxy.stall("/embed/training/", times=1)
    press(frame, "Bad")
    press(frame.get_by_role("alert"), "Try again")
    expect(frame.locator("#progress")).to_have_text("3 of 8")
    expect(frame.get_by_role("alert")).to_be_empty()
    press(frame, "Undo")
    expect(frame.locator("#progress")).to_have_text("2 of 8")
    until(page, lambda: proxy.stalled)
    proxy.stalled[0].deliver()
    assert list(Rating.objects.values_list("value", flat=True)) == [4]


def test_a_listed_site_calls_the_api_and_any_other_is_refused(strict_browser, site, two_schools):
    script = """async ([api, id]) => {
        const { token } = await (await fetch(`${api}/visitors`, { method: "POST" })).json();
        const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
        const ask = async (method, body) => (await fetch(`${api}/ratings/${id}`, { method, headers, body })).status;
        return [await ask("PUT", '{"rating": 5}'), await ask("PUT", "{}"), await ask("DELETE")];
    }"""
    attempt, arguments = f"given => ({script})(given).catch(() => 'refused')", [f"{site}/api/v1", two_schools[0][0].pk]
    with HostSite() as listed, HostSite() as other, strict_browser.new_context() as context:
        list_site(listed.origin)
        page = context.new_page()
        for host, path, framed in ((listed, "embed/training", 1), (listed, "admin", 0), (other, "embed/training", 0)):
            host.show(page, f'<iframe src="{site}/{path}/"></iframe>')
            assert page.frames[1].url.startswith(site) == framed
            assert page.evaluate(attempt, arguments) == ([200, 422, 204] if host is listed else "refused")


@pytest.mark.parametrize(("name", "scheme"), [("phone", "light"), ("desktop", "dark")])
def test_axe_finds_no_violation(axe, visit, site, two_schools, name, scheme):  # noqa: F811
    host, page = visit(name, color_scheme=scheme)
    show = Exhibition.objects.create(title="Tides", wall_text="The sea. " * 200, published=True)
    show.hang([painting.pk for painting in two_schools[1]])

    def tour():
        frame = host.show(page, snippet(site, "training"))
        yield from (page.frames[1] for _step in take_the_training(frame))
        continue_in_museum(page, frame).locator("#works").wait_for()
        for slug in ("gone", "exhibition-tides"):
            frame = host.show(page, snippet(site, f"corridors/{slug}"))
            yield page.frames[1]
        rate(frame.locator(".work:has([aria-pressed=false])").last, "Terrible")
        museum = continue_in_museum(page, frame.locator("footer"))
        expect(museum.locator("h1")).to_have_text("Add your answers?")
        yield museum
        User.objects.create_superuser("carla", password=PASSWORD)
        page.goto("/admin/corridors/listedsite/")
        page.get_by_label("Password").fill(PASSWORD)
        page.locator("[name=username]").fill("carla")
        page.keyboard.press("Enter")
        expect(page.frame_locator("iframe").locator("h1")).to_contain_text("What do you")
        yield page

    found = []
    for shown in tour():
        shown.evaluate(axe)
        results = shown.evaluate(
            "runOnly => axe.run({runOnly, iframes: false, resultTypes: ['violations'], preload: false})", RULES
        )
        found += [f"{each['id']}: {each['nodes'][0]['html'][:120]}" for each in results["violations"]]
        assert shown.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not found, "\n".join(found)
