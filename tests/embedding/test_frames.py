"""The framed pages, as a browser without scripts or cookies sees them."""

import re

import pytest
from django.db import OperationalError, connection
from django.test import Client

from corridors.embedding import views
from corridors.models import Exhibition, ListedSite
from museum.models import ImageUse, Painting
from tests.support.frames import SITE, Frame, list_site
from tests.support.languages import speak, translate
from tests.support.museums import set_recommender
from tests.support.pages import PageVisitor, field_in, works_on
from tests.support.records import change
from visitors import rate_limits
from visitors.models import NetworkMember, Pick, Rating, Skip, Visitor, Wish

BAROQUE = "/embed/corridors/style-baroque/"


@pytest.fixture(autouse=True)
def listed(two_schools):
    list_site()


def ancestors(response):
    policy = response["Content-Security-Policy"].partition("frame-ancestors ")[2]
    assert ("X-Frame-Options" in response) == (policy == "'none'")
    return policy


def asked_about(frame):
    return int(re.search(r'name="skip" value="(\d+)"', frame.page.text)[1])


def test_only_frames_may_be_framed_and_only_by_listed_sites(client):
    for path in ("/embed/training/", BAROQUE, "/embed/corridors/gone/", "/embed/nothing/"):
        response = client.get(path)
        assert ancestors(response) == f"'self' {SITE}"
        assert not response.cookies and response["X-Robots-Tag"] == "noindex"
    for path in ("/", "/training/", "/admin/login/", "/continue/", "/corridors/embed/", "/embedded/", "/api/v1/me"):
        assert ancestors(client.get(path)) == "'none'"
    assert not Visitor.objects.exists()


def test_a_change_to_the_list_counts_at_once(client):
    assert client.get(BAROQUE).status_code == 200
    list_site("http://localhost:3000")
    list_site("https://a.org; script-src *")
    assert ancestors(client.get(BAROQUE)) == f"'self' {SITE} http://localhost:3000"
    ListedSite.objects.all().delete()
    assert (client.get(BAROQUE).status_code, ancestors(client.get(BAROQUE))) == (404, "'none'")


def test_the_whole_training_with_every_step_sent_twice():
    frame = Frame()
    first = field_in(frame.page, "shown").split()[0]
    assert "Rehung for" in frame.send(text="Cézanne", then="wish", **{f"picked-{first}": "on"}).text
    frame.again()
    frame.last = "/embed/training/", {"frame": frame.key, "show": ""}
    frame.again()
    assert first not in field_in(frame.page, "shown").split()
    frame.send()
    frame.again()
    frame.send(skip=asked_about(frame))
    for number in range(1, 5):
        assert f"{number} of 4" in frame.again().text
        frame.send(rating=f"{asked_about(frame)}:5")
    assert "would show you these first" in frame.again().text
    assert [model.objects.count() for model in (Visitor, NetworkMember, Rating, Skip, Wish)] == [1, 1, 4, 1, 1]
    assert Pick.objects.get(picked=True).painting_id == int(first)
    assert "1 of 8" in frame.send(more="1").text


def test_the_training_follows_the_recommenders_settings():
    set_recommender(opening="batch", training_length=3)
    assert "1 of 3" in Frame().page.text


def test_a_corridor_is_walked_and_rated(two_schools, monkeypatch):
    monkeypatch.setattr(views, "PAGE_SIZE", 5)
    frame, seen = Frame(BAROQUE), []
    while True:
        seen += (shown := works_on(frame.page))
        onward = re.search(r'formaction="([^"]*)">Walk on', frame.page.text)
        assert works_on(frame.send(rating=f"{shown[1]}:1"))[0] == shown[1]
        assert "You rated it terrible" in frame.page.text
        if not onward:
            break
        frame.last = BAROQUE + onward[1].replace("&amp;", "&"), {"frame": frame.key, "show": ""}
        frame.again()
    assert sorted(seen) == [painting.pk for painting in two_schools[0]]
    assert list(Rating.objects.values_list("corridor", flat=True)) == ["style-baroque"] * 3


def test_a_rating_from_an_old_page_is_confirmed_inside_the_frame(two_schools):
    frame = Frame(BAROQUE)
    frame.rate(two_schools[0][0], 5)
    frame.last[1]["rating"] = f"{two_schools[0][0].pk}:2"
    assert frame.again().status_code == 409
    frame.send(rating=frame.last[1]["rating"])
    assert Rating.objects.get().value == 2


def test_every_link_opens_a_new_tab_and_no_address_holds_the_key(two_schools):
    frame = Frame(BAROQUE)
    links = re.findall(r"<a [^>]*>", frame.rate(two_schools[0][0], 5).text)
    assert len(links) > 2 and all('target="_blank"' in link for link in links)
    assert frame.page.text.count(frame.key) == frame.page.text.count(f'name="frame" value="{frame.key}"')


def test_a_frame_is_never_the_browsers_visitor_nor_its_key_a_token(two_schools):
    red = two_schools[0]
    browser = PageVisitor({red[0]: 5})
    frame = Frame(BAROQUE, browser)
    assert 'aria-pressed="true"' not in frame.page.text
    frame.rate(red[1], 1)
    frame.send(rating=f"{red[2].pk}:1", frame=browser.cookies["visitor"].value)
    assert browser.ratings == {red[0]: 5}
    assert Client().get("/api/v1/ratings", headers={"Authorization": f"Bearer {frame.key}"}).status_code == 401


@pytest.mark.parametrize("origin", [SITE, "null"])
def test_the_page_round_a_frame_cannot_give_it_a_key(client, two_schools, origin):
    fields = {"frame": "k" * 43, "rating": f"{two_schools[0][0].pk}:5"}
    response = client.post(BAROQUE, fields, headers={"Origin": origin})
    assert response.status_code == 403 and fields["frame"] not in response.text
    assert not Visitor.objects.exists()


def test_a_renamed_exhibition_goes_on_and_a_hidden_one_says_so(client, two_schools):
    show = Exhibition.objects.create(title="Tides", wall_text="The *sea*.", published=True)
    show.hang(order := [painting.pk for painting in reversed(two_schools[1])])
    change(show, slug="waves")
    assert works_on(response := client.get("/embed/corridors/exhibition-tides/")) == order
    assert "<em>sea</em>" in response.text
    change(show, published=False)
    response = client.get("/embed/corridors/exhibition-tides/")
    assert (response.status_code, ancestors(response)) == (404, f"'self' {SITE}")
    assert "not on show here" in response.text and "Tides" not in response.text


@pytest.mark.parametrize("use", [ImageUse.SITE_ONLY, ImageUse.RESTRICTED])
def test_images_that_other_sites_may_not_show_are_left_out(client, two_schools, use):
    red, blue = two_schools
    for painting in [*blue, red[0]]:
        change(painting, image_use=use)
    change(red[1], rights="CC BY 4.0")
    training = Frame()
    pages = [training.page, training.send(text="Cézanne and portraits", then="wish")]
    pages += [client.get("/embed/corridors/for-you/"), client.get("/embed/training/ratings/")]
    training.last = "/embed/training/taste/", {"frame": training.key, "show": ""}
    pages.append(training.again())
    for page in pages:
        shown = {int(pk) for pk in re.findall(r'src="/images/(\d+)/', page.text)}
        assert shown and shown <= {painting.pk for painting in red[1:]}
    assert "CC BY 4.0" in pages[2].text
    assert client.get("/embed/corridors/style-impressionism/").status_code == 404
    assert Frame(BAROQUE).rate(red[0], 5).status_code == 404
    training.leave(browser := PageVisitor())
    assert "Blue " in browser.get("/training/wish/").text


def test_the_address_alone_says_the_language(two_schools):
    speak("en", "nl")
    translate(two_schools[0][0], "nl", title="Rood nul")
    dutch = Client(headers={"Accept-Language": "nl"})
    dutch.cookies["language"] = "nl"
    for path, language in ((BAROQUE, "en"), (f"/en{BAROQUE}", "en"), (f"{BAROQUE}?lang=nl", "nl")):
        response = dutch.get(path, follow=True)
        assert response["Content-Language"][:2] == language
        assert ("Rood nul" in response.text) == (language == "nl")
    frame = Frame("/nl/embed/training/")
    assert frame.send(then="rate")["Content-Language"] == "nl"
    frame.send(skip=asked_about(frame))
    assert frame.leave(dutch).redirect_chain[-1][0] == "/nl/training/"


def test_a_refusal_is_framed_and_keeps_the_key(two_schools, monkeypatch):
    monkeypatch.setitem(vars(rate_limits.ANSWERS), "most", 0)
    frame = Frame(BAROQUE)
    response = frame.rate(two_schools[0][0], 5)
    assert (response.status_code, ancestors(response)) == (429, f"'self' {SITE}")
    assert field_in(response, "frame") == frame.key and "Try again" in response.text


@pytest.mark.parametrize(("error", "status"), [(OperationalError("database is locked"), 503), (RuntimeError(), 500)])
def test_trouble_is_framed_too(two_schools, error, status):
    frame = Frame(BAROQUE, Client(raise_request_exception=False))

    def fail(execute, query, *arguments):
        if status == 503 or "recommender_rating" in query:
            raise error
        return execute(query, *arguments)

    with connection.execute_wrapper(fail):
        response = frame.rate(two_schools[0][0], 5)
    assert (response.status_code, ancestors(response)) == (status, f"'self' {SITE}")
    assert field_in(response, "frame") == frame.key and "masthead" not in response.text


def test_odd_requests_are_no_error(client):
    for query in ("at=0", "at=999999", "at=x&walk=%00", "walk=0-1-00000000&at=3", "view=grid"):
        assert len(works_on(client.get(f"{BAROQUE}?{query}"))) == 12
    assert Frame(BAROQUE).send(rating="x").status_code == 400
    Painting.objects.all().delete()
    assert "not on show here" in client.get("/embed/training/").text
