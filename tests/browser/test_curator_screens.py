"""The curator's screens on a phone and on a bad connection."""

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from playwright.sync_api import expect

from corridors.models import Exhibition
from museum.models import Import, LabelField
from recommender.models import StyleSuggestion
from tests.support.browsing import device, press
from tests.support.collection import add_painting, image_bytes, makers_of
from tests.support.curating import add_visitor
from tests.support.jobs import run_jobs
from tests.support.proxy import Proxy

ADD_EXHIBITION = "/admin/corridors/exhibition/add/"
LISTS = [
    *(f"museum/{name}" for name in ("painting", "import", "artist", "style", "subject", "labelfield", "job")),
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
    LabelField.objects.create(name="Exhibition history")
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


def test_makers_and_images_are_added_and_ordered(sign_in, open_device, tmp_path):
    painting = add_painting(artist="Rubens", colour=(255, 0, 0), description="See The Fall here.")
    add_painting(artist="Paul Cézanne")
    (verso := tmp_path / "verso.png").write_bytes(image_bytes((0, 0, 255)))
    page = sign_in(open_device("desktop"))
    page.goto(f"/admin/museum/painting/{painting.pk}/change/")
    makers, images = page.locator(".makers"), page.locator(".images")
    expect(page.get_by_label("Qualifier")).to_be_hidden()

    makers.get_by_text("More makers").click()
    makers.get_by_label("Qualifier").fill("after")
    press(makers, "Add a maker")
    page.keyboard.type("ceza")
    expect(page.locator("datalist option")).to_have_attribute("value", "Paul Cézanne")
    makers.get_by_label("Another maker").fill("Paul Cézanne")
    makers.get_by_label("Move earlier").last.click()

    images.get_by_text("More images").click()
    with page.expect_file_chooser() as chooser:
        press(images, "Add images")
    chooser.value.set_files(verso)
    images.get_by_label("Caption").last.fill("Verso")
    images.get_by_label("Move later").first.click()

    page.get_by_label("Description").evaluate("box => box.setSelectionRange(4, 13)")
    press(page, "Italics")
    press(page, "Save")
    page.get_by_text("was changed successfully").wait_for()
    painting.refresh_from_db()
    assert makers_of(painting) == [("Paul Cézanne", "", ""), ("Rubens", "after", "")]
    assert (painting.picture.colour, painting.image_caption) == ("#0000ff", "Verso")
    assert (painting.further_images.get().picture.colour, painting.description) == ("#ff0000", "See *The Fall* here.")


def test_a_maker_can_be_added_in_front_without_scripts(sign_in, open_device):
    painting = add_painting(artist="Rubens")
    page = sign_in(open_device("phone without scripts"))
    page.goto(f"/admin/museum/painting/{painting.pk}/change/")
    page.get_by_text("More makers").click()
    page.get_by_label("Another maker").fill("Snyders")
    page.locator(".makers").get_by_label("Place in the order").last.fill("1")
    press(page, "Save")
    page.get_by_text("“Snyders” is new").wait_for()
    assert [name for name, *_parts in makers_of(painting)] == ["Snyders", "Rubens"]


def test_removing_the_last_image_offers_to_publish_without_one(sign_in, open_device):
    painting = add_painting()
    page = sign_in(open_device("phone"))
    page.goto(f"/admin/museum/painting/{painting.pk}/change/")
    expect(page.get_by_label("Publish without an image")).to_be_hidden()
    page.get_by_text("More images").click()
    page.locator(".images").get_by_label("Remove").first.check()
    page.get_by_label("Publish without an image").check()
    press(page, "Save")
    page.get_by_text("was changed successfully").wait_for()
    painting.refresh_from_db()
    assert (painting.picture, painting.status) == (None, "hung")
