"""The curator's screens on a phone and on a bad connection."""

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from playwright.sync_api import expect

from corridors.models import Exhibition
from museum.models import Import
from recommender.models import StyleSuggestion
from tests.support.browsing import device
from tests.support.collection import add_painting
from tests.support.curating import add_visitor
from tests.support.jobs import run_jobs
from tests.support.proxy import Proxy

ADD_EXHIBITION = "/admin/corridors/exhibition/add/"
LISTS = [
    *(f"museum/{name}" for name in ("painting", "import", "artist", "style", "subject", "job")),
    *(f"recommender/{name}" for name in ("stylesuggestion", "colourcorridor")),
    "visitors/visitor",
    "corridors/exhibition",
    "auth/user",
]


@pytest.fixture
def sign_in(client, live_server):
    user = User.objects.create_superuser("ada", "ada.lovelace@mathematics.university.example")
    client.force_login(user, backend="enfilade.web.signing_in.ThrottledBackend")
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": client.session.session_key}
    return lambda page, address=live_server.url: page.context.add_cookies([cookie | {"url": address}]) or page


def test_a_phone_shows_every_column_of_every_list(sign_in, open_device):
    painting = add_painting("The Anatomy Lesson of Dr Nicolaes Tulp", "Rembrandt Harmenszoon van Rijn", "Baroque")
    painting.subjects.create(name="Anatomy lessons")
    add_visitor({painting: 4}, excluded=True)
    Exhibition.objects.create(title="Light on Water", published=True).hang([painting.pk])
    Import.objects.create(name="catalogue-of-the-whole-collection.xlsx", state=Import.State.DONE)
    unlabelled = add_painting()
    run_jobs()
    StyleSuggestion.objects.update_or_create(painting=unlabelled, defaults={"style": painting.style, "confidence": 0.8})

    page = sign_in(open_device("phone without scripts"))
    for screen in LISTS:
        page.goto(f"/admin/{screen}/")
        frame = page.locator(".results").bounding_box()
        cells = [cell.bounding_box() for cell in page.locator("#result_list tbody tr:first-child > *").all()]
        assert cells, screen
        assert all(box and box["x"] + box["width"] <= frame["x"] + frame["width"] for box in cells), screen


def test_typing_a_subject_picks_one_that_begins_so_or_makes_a_new_one(sign_in, open_device):
    add_painting(subjects=["Horsemen", "Men at work", "Venice"])
    painting = add_painting()
    page = sign_in(open_device("desktop"))
    page.goto(f"/admin/museum/painting/{painting.pk}/change/")
    for typed, offered in (("men", ["Men at work", "men", "Horsemen"]), ("Ice", ["Ice", "Venice"])):
        page.locator(".field-subjects").get_by_role("searchbox").press_sequentially(typed)
        expect(page.locator(".select2-results__option")).to_have_text(offered)
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("was changed successfully").wait_for()
    assert [subject.name for subject in painting.subjects.all()] == ["Ice", "Men at work"]


def test_a_subject_can_be_added_without_scripts(sign_in, open_device):
    painting = add_painting(subjects=["Sea"])
    page = sign_in(open_device("phone without scripts"))
    page.goto(f"/admin/museum/painting/{painting.pk}/change/")
    page.get_by_label("A new subject").fill("Boats")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("was changed successfully").wait_for()
    assert [subject.name for subject in painting.subjects.all()] == ["Boats", "Sea"]


def test_the_finder_reaches_every_match_before_it_says_that_nothing_more_does(sign_in, open_device):
    picture = add_painting("Field").picture
    seas = [add_painting(f"Sea {n}", picture=picture).pk for n in range(60)]
    show = Exhibition.objects.create(title="Seas")
    show.hang(seas[30:])

    page = sign_in(open_device("desktop"))
    page.goto(f"/admin/corridors/exhibition/{show.pk}/change/")
    page.get_by_label("Paintings", exact=True).fill("sea")
    found, more = page.locator(".found li"), page.get_by_role("button", name="Show more")
    expect(found).to_have_count(18)
    more.click()
    expect(found).to_have_count(30)
    expect(more).to_be_hidden()
    expect(page.get_by_text("Nothing more matches")).to_be_hidden()

    show.hang(seas)
    page.reload()
    page.get_by_label("Paintings", exact=True).fill("sea")
    expect(page.get_by_text("Nothing more matches")).to_be_visible()


def test_saving_again_on_a_stalled_connection_adds_one_exhibition(sign_in, browser, live_server):
    with Proxy(live_server.url) as proxy, device(browser, proxy.url, "desktop") as page:
        sign_in(page, proxy.url).goto(ADD_EXHIBITION)
        page.get_by_label("Title").fill("Skies")
        proxy.stall(ADD_EXHIBITION, times=1)
        # Playwright's own click would wait for the first reply.
        page.locator("[name=_save]").evaluate("save => { save.click(); setTimeout(() => save.click(), 1000); }")
        expect(page.locator(".messagelist .success")).to_contain_text("was added")

        (first,) = proxy.stalled
        first.deliver()
        assert (first.status, Exhibition.objects.count()) == (302, 1)
