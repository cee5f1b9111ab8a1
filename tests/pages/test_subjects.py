import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from museum.models import Painting
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor, works_on
from tests.support.visitors import ApiVisitor

pytestmark = pytest.mark.django_db


def test_a_museum_without_subjects_shows_no_sign_of_them(client):
    painting = add_painting(genre="portrait")
    for path in ("/", "/corridors/", painting.get_absolute_url(), f"/iiif/paintings/{painting.pk}/manifest.json"):
        assert "Subject" not in client.get(path).text, path
    assert client.get(f"/api/v1/paintings/{painting.pk}").json()["subjects"] == []


def test_each_subject_of_a_hung_painting_has_a_corridor(client):
    one, two = add_painting(subjects=["boats", "Night"]), add_painting(subjects=["boats"])
    add_painting(subjects=["boats", "Secrets"], status=Painting.Status.DRAFT)
    assert sorted(works_on(client.get("/corridors/subject-boats/"))) == [one.pk, two.pk]
    for path in ("/", "/corridors/", "/corridors/?kind=subject&letter=B", "/sitemap.xml"):
        page = client.get(path).text
        assert "/corridors/subject-boats/" in page and "secrets" not in page.lower(), path
    listed = ApiVisitor().get("/corridors?kind=subject")["items"]
    assert [(each["name"], each["size"]) for each in listed] == [("Boats", 2), ("Night", 1)]


def test_a_paintings_page_links_to_all_its_subjects_and_has_doors_to_a_few(client):
    shared, own = [f"Shared {n}" for n in range(20)], [f"<b>Own {n}" for n in range(10)]
    painting = add_painting(subjects=shared + own)
    add_painting(subjects=shared), add_painting(subjects=shared)
    page = client.get(painting.get_absolute_url())
    assert len(set(re.findall(r'href="(/corridors/subject-[^"]+)"', page.text))) == 30
    assert [door.corridor.size for door in page.context["doors"]] == [3, 3, 3]
    assert "<b>Own" not in page.text
    artwork = json.loads(re.search(r'ld\+json">(.*?)</script>', page.text)[1])
    assert {each["name"] for each in artwork["about"]} == {*shared, *own}


def test_the_api_and_iiif_list_them_as_the_catalogue_spells_them(client):
    painting = add_painting(subjects=["Venice, Italy", "boats"])
    assert client.get(f"/api/v1/paintings/{painting.pk}").json()["subjects"] == ["boats", "Venice, Italy"]
    metadata = client.get(f"/iiif/paintings/{painting.pk}/manifest.json").json()["metadata"]
    assert {"label": {"en": ["Subjects"]}, "value": {"none": ["boats", "Venice, Italy"]}} in metadata


def test_a_list_in_the_api_makes_no_query_for_subjects(client):
    paintings = [add_painting(subjects=["Boats", f"Own {n}"]) for n in range(5)]
    client.get(f"/api/v1/paintings/{paintings[0].pk}")
    with CaptureQueriesContext(connection) as queries:
        items = client.get("/api/v1/paintings").json()["items"]
    assert [each["subjects"] for each in items] == [["Boats", f"Own {n}"] for n in range(5)]
    assert not any("subject" in query["sql"] for query in queries)


def test_hundreds_of_subjects_leave_the_lobby_its_painters(client):
    names = [f"Thing {n}" for n in range(450)]
    painting, *others = [add_painting(artist=f"Painter {n // 2}") for n in range(4)]
    painting.subjects.set(add_painting(subjects=names).subjects.all())
    others[0].subjects.set(painting.subjects.all())
    assert len(client.get("/").context["artists"]) == 2


def test_a_visitor_who_likes_a_subject_meets_more_of_it_and_is_told_so():
    dogs = [add_painting(subjects=["Dogs", f"Dog {n}"]) for n in range(6)]
    others = [add_painting(subjects=["Boats"] * (n % 2)) for n in range(12)]
    run_jobs()
    guest = PageVisitor({dogs[0]: 5, dogs[1]: 5, others[0]: 2, others[1]: 2})
    assert set(works_on(guest.get("/corridors/for-you/"))[:5]) >= {painting.pk for painting in dogs[2:]}
    for painting in [*dogs[2:4], *others[2:6]]:
        guest.rate(painting, 5 if painting in dogs else 3)
    assert re.findall(r"/corridors/(subject-[^/]+)/", guest.get("/gallery/taste/").text) == ["subject-dogs"]
