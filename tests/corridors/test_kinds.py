import corridors.api  # noqa: F401 (it reads KINDS once, which must be before a test adds to them)
from corridors.kinds import KINDS, ByText
from museum.models import Painting
from tests.support.pages import PageVisitor, works_on
from tests.support.visitors import ApiVisitor


class Media(ByText):
    name, label, plural = "medium", "Medium", "Media"
    listed_in_lobby, worth = True, 2


def test_a_new_kind_needs_only_its_class(two_schools, monkeypatch):
    monkeypatch.setitem(KINDS, "medium", Media())
    pastels = two_schools[0][:5]
    Painting.objects.filter(pk__in=[painting.pk for painting in pastels]).update(medium="Pastel")
    Painting.objects.filter(pk=pastels[2].pk).update(medium="pastel")
    guest, address = (
        PageVisitor(dict.fromkeys(pastels, 5) | dict.fromkeys(two_schools[0][5:10], 3)),
        "/corridors/medium-pastel/",
    )
    assert sorted(works_on(guest.get(address))) == [painting.pk for painting in pastels]
    lists = ["/", "/corridors/", "/corridors/?kind=medium", "/gallery/taste/", "/search/?q=pastel", "/sitemap.xml"]
    for path in [*lists, pastels[1].get_absolute_url()]:
        assert address in guest.get(path).text, path
    assert guest.get("/iiif/corridors/medium-pastel/collection.json").status_code == 200
    listed = {item["slug"]: (item["kind"], item["size"]) for item in ApiVisitor().get("/corridors")["items"]}
    assert listed["medium-pastel"] == ("medium", 5)


def test_the_api_takes_every_kind(client, db):
    parameters = client.get("/api/v1/openapi.json").json()["paths"]["/api/v1/corridors"]["get"]["parameters"]
    assert next(each["schema"]["enum"] for each in parameters if each["name"] == "kind") == ["", *KINDS]
