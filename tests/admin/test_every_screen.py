"""What holds for all the curator's screens."""

import re

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corridors.models import Exhibition, Page
from museum.jobs import enqueue
from museum.models import Job, LabelField, Museum, Painting, Source
from museum.name_edits import subject_called
from recommender.models import ColourCorridor, StyleSuggestion
from tests.support.collection import add_painting, new_picture
from tests.support.curating import act, add_visitor
from tests.support.jobs import run_jobs
from visitors.models import Visitor

MARKUP = "<img src=x onerror=alert(1)>\"'"
# Each screen, and the most queries that it may make.
SCREENS = {
    "": 63,
    "?span=year": 63,
    "evaluation/": 9,
    "museum/painting/": 21,
    "museum/painting/?q=img&rated=yes&needs=alt": 22,
    "museum/painting/add/": 7,
    "museum/painting/{painting.pk}/change/": 20,
    "museum/painting/{painting.pk}/delete/": 13,
    "museum/artist/": 14,
    "museum/artist/{painting.artist_id}/change/": 12,
    "museum/artist/{painting.artist_id}/delete/": 11,
    "museum/artist/split/": 17,
    "museum/labelfield/": 10,
    "museum/style/": 10,
    "museum/subject/": 10,
    "museum/subject/?o=2&q=img": 11,
    "museum/museum/": 7,
    "museum/look/": 9,
    "museum/job/": 11,
    "recommender/stylesuggestion/": 13,
    "recommender/subjectsuggestion/": 14,
    "recommender/subjectsuggestion/find/?word=img": 10,
    "recommender/colourcorridor/": 10,
    "recommender/recommendersettings/": 7,
    "visitors/visitor/": 14,
    "visitors/visitor/{visitor.pk}/change/": 17,
    "corridors/exhibition/": 10,
    "corridors/exhibition/{exhibition.pk}/change/": 10,
    "corridors/exhibition/find/?q=img": 11,
    "corridors/searchcount/": 10,
    "corridors/listedsite/": 9,
    "corridors/page/": 8,
    "corridors/page/about/": 8,
    "enfilade/invitation/": 9,
    "languages/": 18,
    "languages/nl/painting/title/": 10,
    "languages/nl/painting/medium/": 8,
    "languages/nl/exhibition/wall_text/?all=1": 9,
}


def grow(count):
    """More of everything, with markup in every text."""
    batch = Painting.objects.count()
    source = Source.objects.create(key=batch, name=MARKUP)
    paintings = [
        add_painting(
            MARKUP, f"{MARKUP} {batch + n}", f"{MARKUP} {batch + n}", (n * 20, 90, 40), date=MARKUP, source=source
        )
        for n in range(count)
    ]
    joint = add_painting(MARKUP, f"Anna Berg; Carl Dahl {MARKUP}").artist
    field = LabelField.objects.create(name=f"{MARKUP} {batch}")
    for painting in paintings:
        painting.further_makers.create(artist=joint, qualifier=MARKUP, role=MARKUP)
        painting.further_images.create(picture=new_picture(), caption=MARKUP)
        Painting.objects.filter(pk=painting.pk).update(label_values={field.pk: MARKUP}, object_type=MARKUP)
        painting.subjects.set(map(subject_called, [MARKUP, f"{MARKUP} {painting.pk}"]))
    unlabelled = [add_painting(MARKUP, MARKUP, colour=(0, 90, 40)) for _ in range(count)]
    for n in range(2 * count):
        add_visitor(
            {paintings[0]: 5, **dict.fromkeys(paintings[1:], 1 + n % 2 * 4)},
            corridor=MARKUP,
            ref=f"{MARKUP}{batch + n}",
        )
    for _ in range(count):
        Exhibition.objects.create(title=MARKUP, wall_text=MARKUP, published=True).hang([one.pk for one in paintings])
    run_jobs()
    StyleSuggestion.objects.all().delete()
    for painting in unlabelled:
        StyleSuggestion.objects.create(painting=painting, style=paintings[0].style, confidence=0.5)
        Job.objects.create(kind="renditions", argument=painting.pk, state="failed", message=MARKUP)
    ColourCorridor.objects.update(given_name=MARKUP)
    Museum.objects.update(name=MARKUP, welcome=MARKUP, further_languages=["nl"])
    Painting.objects.update(medium=MARKUP, translations={"nl": {"description": MARKUP}, "pl": {"title": MARKUP}})
    Page.objects.get_or_create(kind="about", text=MARKUP)
    rows = {"painting": paintings[0], "visitor": Visitor.objects.last(), "exhibition": Exhibition.objects.last()}
    return {screen: "/admin/" + screen.format(**rows) for screen in SCREENS}


def count_queries(client, addresses):
    counts = {}
    for screen, address in addresses.items():
        client.get(address)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200, address
        counts[screen] = len(queries)
    return counts


def test_markup_stays_text_and_nothing_is_inline(curator):
    addresses = grow(2)
    paintings = list(Painting.objects.all())
    pages = {address: curator.get(address) for address in addresses.values()}
    pages |= {action: act(curator, action, paintings) for action in ("set_style", "exhibit", "delete_selected")}
    pages["delete fields"] = act(curator, "delete_selected", list(LabelField.objects.all()))
    pages["merge"] = act(curator, "merge", [painting.artist for painting in paintings])
    pages["invited"] = curator.post("/admin/enfilade/invitation/", {"name": MARKUP}, follow=True)
    for name, page in pages.items():
        assert page.status_code == 200, name
        assert "<img src=x" not in page.text, name
        assert not re.search(r"<style|\sstyle=\"|<script(?![^>]*\ssrc=)", page.text), name


@pytest.mark.slow
def test_query_counts_do_not_grow_with_the_museum(curator):
    small = count_queries(curator, grow(2))
    assert count_queries(curator, grow(9)) == small
    assert {screen: count for screen, count in small.items() if count > SCREENS[screen]} == {}


def test_a_large_museums_dashboard_reads_no_more_than_the_latest_ratings(curator, monkeypatch):
    monkeypatch.setattr("visitors.counts.LIVE_RATINGS", 1)
    grow(2)
    enqueue("figures")
    enqueue("stuffing")
    run_jobs()
    with CaptureQueriesContext(connection) as queries:
        assert curator.get("/admin/").context["figures"]["ratings"] == 8
    assert not [query for query in queries if "recommender_rating" in query["sql"] and "GROUP BY" in query["sql"]]


def test_an_empty_museum_has_every_screen(curator):
    for screen in SCREENS:
        if "{" not in screen:
            assert curator.get(f"/admin/{screen}", follow=True).status_code == 200, screen


def test_strangers_and_staff_without_permissions_see_nothing(client, powerless_staff):
    addresses = grow(2)
    for address in addresses.values():
        assert client.get(address).url.startswith("/admin/login/"), address
    assert "figures" not in powerless_staff.get("/admin/").context
    for address in set(addresses.values()) - {"/admin/", "/admin/?span=year"}:
        assert powerless_staff.get(address).status_code == 403, address
    field = LabelField.objects.get()
    for address in (
        "museum/artist/split/",
        f"museum/labelfield/{field.pk}/move/",
        "evaluation/run/",
        "museum/job/start/",
        "enfilade/invitation/",
        "corridors/page/about/",
        "languages/",
        "languages/nl/painting/title/",
    ):
        assert powerless_staff.post(f"/admin/{address}", {"kind": "refit", "name": "x", "text": "x"}).status_code == 403


@pytest.mark.parametrize(
    "address", ["auth/user/", "auth/user/{}/change/", "auth/user/{}/password/", "auth/group/", "backup/"]
)
def test_a_curator_cannot_reach_accounts(curator, administrator, address):
    address = "/admin/" + address.format(User.objects.get(username="carla").pk)
    assert administrator.get(address).status_code == 200
    assert curator.get(address).status_code == curator.post(address, {"is_superuser": "on"}).status_code == 403
    assert address not in curator.get("/admin/").text


def test_a_curator_cannot_learn_whose_account_a_visitor_is(curator):
    account = User.objects.create_user("secret-name", "secret@example.org")
    visitor = add_visitor({add_painting(): 5}, account=account)
    for address in ("visitors/visitor/", f"visitors/visitor/{visitor.pk}/change/", "enfilade/invitation/"):
        assert "secret" not in curator.get(f"/admin/{address}").text
    for probe in ("account__username__startswith=s", "account__isnull=False", "tokens__digest__startswith=a"):
        assert curator.get(f"/admin/visitors/visitor/?{probe}").status_code == 400
    assert (
        curator.get("/admin/autocomplete/?app_label=visitors&model_name=visitor&field_name=account").status_code == 403
    )


@pytest.mark.parametrize(
    "query", ["q=%00", "q=" + "a+" * 3000, "q=%C2%B2", "q=" + "9" * 30, "p=999", "o=9", "needs=x&rated=x"]
)
def test_odd_addresses_are_no_error(curator, query):
    add_visitor({add_painting(artist="A"): 5})
    for screen in ("museum/painting", "museum/artist", "visitors/visitor", "corridors/exhibition/find"):
        assert curator.get(f"/admin/{screen}/?{query}", follow=True).status_code == 200
