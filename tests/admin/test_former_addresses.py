"""Corridors keep answering at the addresses that they had."""

import pytest

from corridors.models import Exhibition
from museum.models import Painting
from tests.support.collection import add_painting
from tests.support.curating import act

ADDRESSES = ["/corridors/{}/?view=grid&at=%C3%A9", "/api/v1/corridors/{}?limit=1"]
everywhere = pytest.mark.parametrize("address", ADDRESSES)


def exhibition(*slugs, published=True):
    show = Exhibition.objects.create(title="Skies", slug=slugs[0], published=published)
    show.hang([add_painting().pk])
    for show.slug in slugs[1:]:
        show.save()
    return show


def led_to(client, address, slug):
    response = client.get(address.format(slug))
    return response.url if response.status_code == 301 else response.status_code


@everywhere
def test_each_former_address_of_an_exhibition_leads_straight_to_the_present_one(db, client, address):
    exhibition("a", "b", "a", "c")
    for former in ("exhibition-a", "exhibition-b"):
        assert led_to(client, address, former) == address.format("exhibition-c")
    assert led_to(client, address, "exhibition-c") == 200


@everywhere
@pytest.mark.parametrize("kind", ["artist", "style"])
def test_a_merged_name_leads_to_the_one_that_was_kept(curator, client, address, kind):
    a, b, c = (getattr(add_painting(**{kind: name}), kind) for name in "ABC")
    act(curator, "merge", [a, b], survivor=b.pk)
    act(curator, "merge", [b, c], survivor=c.pk)
    assert [led_to(client, address, f"{kind}-{slug}") for slug in "ab"] == [address.format(f"{kind}-c")] * 2
    assert led_to(client, address, f"{kind}-") == 404

    act(curator, "withdraw", Painting.objects.all())
    assert led_to(client, address, f"{kind}-a") == 404


@everywhere
def test_a_former_address_does_not_reveal_a_draft(db, client, address):
    show = exhibition("a")
    show.slug, show.published = "secret", False
    show.save()
    assert led_to(client, address, "exhibition-a") == 404


def test_a_iiif_viewer_finds_a_collection_at_its_former_address(db, client):
    exhibition("a", "b")
    assert "/exhibition-b/" in client.get("/iiif/corridors/exhibition-a/collection.json").json()["id"]


def test_a_former_address_goes_to_another_exhibition_only_on_request(db, client):
    exhibition("skies", "skies-2026")
    assert Exhibition.objects.create(title="Skies").slug == "skies-2"

    heir = exhibition("skies", published=False)
    assert led_to(client, ADDRESSES[0], "exhibition-skies") == ADDRESSES[0].format("exhibition-skies-2026")
    heir.published = True
    heir.save()
    assert led_to(client, ADDRESSES[0], "exhibition-skies") == 200
    heir.slug = "skies-2027"
    heir.save()
    assert led_to(client, ADDRESSES[0], "exhibition-skies") == ADDRESSES[0].format("exhibition-skies-2027")
