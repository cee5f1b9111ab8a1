from corridors.admin import exhibitions
from corridors.models import Exhibition
from museum.models import Painting
from tests.support.collection import add_painting
from tests.support.curating import act, edit, errors

ADD = "/admin/corridors/exhibition/add/"


def walk(client, slug):
    return [item["id"] for item in client.get(f"/api/v1/corridors/exhibition-{slug}").json()["items"]]


def test_visitors_walk_an_exhibition_in_the_curators_order(curator):
    a, b, c = (add_painting().pk for _ in range(3))
    edit(curator, ADD, title="Été", paintings=[c, a, b], published=True)
    assert walk(curator, "ete") == [c, a, b]

    address = f"/admin/corridors/exhibition/{Exhibition.objects.get().pk}/change/"
    edit(curator, address, title="Summer", paintings=[b, c, b, "x", 10**30, 9999])
    assert walk(curator, "ete") == [b, c]


def test_ticked_paintings_start_a_draft_or_join_an_exhibition(curator):
    first, second = add_painting(), add_painting()
    act(curator, "exhibit", [second], title="Skies")
    show = Exhibition.objects.get(published=False)
    act(curator, "exhibit", [first, second], exhibition=show.pk)
    assert show.painting_ids() == [second.pk, first.pk]
    assert act(curator, "exhibit", [first], title="").context["form"].errors


def test_an_exhibition_with_nothing_to_see_cannot_be_published(curator):
    draft = add_painting(status="draft")
    assert "published" in errors(edit(curator, ADD, title="Soon", paintings=[draft.pk], published=True))


def test_each_exhibition_gets_an_address_of_its_own(curator):
    for title in ("Skies", "Skies", "浮世絵", "山水"):
        edit(curator, ADD, title=title)
    assert sorted(Exhibition.objects.values_list("slug", flat=True)) == ["skies", "skies-2", "untitled", "untitled-2"]


def test_too_many_paintings_are_refused(curator, monkeypatch):
    monkeypatch.setattr(exhibitions, "MOST_EXHIBITS", 1)
    assert "An exhibition holds up to" in act(curator, "exhibit", [add_painting(), add_painting()]).text


def test_deleting_an_exhibition_keeps_its_paintings(curator):
    edit(curator, ADD, title="Skies", paintings=[add_painting().pk], published=True)
    curator.post(f"/admin/corridors/exhibition/{Exhibition.objects.get().pk}/delete/", {"post": "yes"})
    assert (Exhibition.objects.count(), Painting.objects.count()) == (0, 1)
