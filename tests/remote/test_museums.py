import json
from itertools import pairwise

import pytest
from django.core.management import CommandError

from museum.importing.sources import museums
from museum.importing.sources.museums import chicago, cleveland, met
from museum.models import Painting
from tests.support.mock_museums import Chicago, Cleveland, Met
from tests.support.mock_site import CLOUDFLARE, IMPERVA, Reply, in_turn, page

MOCKS = {"chicago": Chicago, "cleveland": Cleveland, "met": Met}
SEARCHES = {"chicago": "/api/v1/artworks/search", "cleveland": "/api/artworks/", "met": "/api/v1.1/search"}
IMAGES = {"chicago": "/iiif/2/", "cleveland": "/cdn/", "met": "/images/"}
each_museum = pytest.mark.parametrize("name", MOCKS)


@pytest.fixture
def mock(site, settings):
    def start(name, works=0):
        museum = MOCKS[name](site)
        setattr(settings, f"{name.upper()}_API", museum.url)
        for _ in range(works):
            museum.add()
        return museum

    return start


def label(*fields):
    return list(Painting.objects.order_by("ref").values_list(*fields))


@each_museum
def test_300_by_default_at_one_request_a_second(name, mock, site, import_paintings):
    mock(name, 320)
    paintings = import_paintings(name, "--dry-run").paintings
    assert [painting["ref"] for painting in paintings] == [str(number) for number in range(1, 301)]
    assert min(later.at - earlier.at for earlier, later in pairwise(site.requests)) >= 1
    assert site.asked(IMAGES[name]) == []


@each_museum
def test_a_search_and_a_limit_choose_the_paintings(name, mock, import_paintings):
    museum = mock(name, 2)
    for title in ("Cats & dogs I", "Cats & dogs II", "Cats & dogs III"):
        museum.add(title=title)
    assert import_paintings(name, "--search", "cats & dogs", "--limit", 2).created == 2
    assert label("title", "status", "rights", "credit") == [
        (title, "hung", "CC0", museums.NAMES[name]) for title in ("Cats & dogs I", "Cats & dogs II")
    ]


@each_museum
def test_an_empty_search_says_so(name, mock, import_paintings):
    mock(name, 2)
    with pytest.raises(CommandError, match="no public-domain painting that matches “unicorn”"):
        import_paintings(name, "--search", "unicorn")


@each_museum
def test_a_refused_import_keeps_what_it_got_and_resumes(name, mock, site, import_paintings):
    mock(name, 5)
    images = site.routes[f"{IMAGES[name]}*"]
    site.serve(f"{IMAGES[name]}*", lambda request: images if "5" not in request.path.split("/full")[0] else CLOUDFLARE)
    with pytest.raises(CommandError, match=r"Cloudflare.*run it again"):
        import_paintings(name)
    kept = Painting.objects.hung().count()
    assert kept == 4
    site.serve(f"{IMAGES[name]}*", images)
    site.requests.clear()
    report = import_paintings(name)
    assert (report.unchanged, report.problems, Painting.objects.hung().count()) == (kept, [], 5)
    assert len(site.asked(IMAGES[name])) == 1
    assert len(site.asked("/api/v1/objects")) == (name == "met")
    assert label("title") == [(f"Work {number}",) for number in range(1, 6)]
    assert import_paintings(name, "--dry-run").paintings[0]["title"] == "Work 1"


@each_museum
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (CLOUDFLARE, "Cloudflare"),
        (IMPERVA, "Imperva"),
        (page("Down for maintenance"), "web page"),
        (Reply(status=503), "out of order"),
        (Reply(status=429), "too many requests"),
        (Reply({"message": "Retired.", "replacement": "/v2"}, 410), "Retired.: /v2"),
        ({"results": []}, "may have changed"),
    ],
)
def test_a_refusal_names_its_cause(name, mock, site, import_paintings, reply, cause):
    mock(name, 1)
    site.serve(SEARCHES[name], reply)
    with pytest.raises(CommandError, match=cause):
        import_paintings(name)
    assert not Painting.objects.exists()


def test_chicago_keeps_the_licence_of_its_descriptions(mock, import_paintings):
    museum = mock("chicago")
    museum.add(
        artist_title="Berthe Morisot",
        artist_display="Berthe Morisot\nFrench, 1841–1895",
        description="<p>A <em>quiet</em> morning.</p>\n",
        style_title="19th century",
        style_titles=["19th century", "impressionism"],
        credit_line="Gift of a friend",
        thumbnail={"width": 700, "alt_text": "A work made of oil on canvas."},
    )
    museum.add(is_public_domain=False)
    museum.add(artwork_type_title="Print")
    museum.add(lost=True)
    report = import_paintings("chicago")
    assert (report.created, report.without_image, len(report.problems)) == (2, 1, 1)
    painting = Painting.objects.hung().get()
    assert (painting.description, painting.alt_text, painting.style.name) == ("A quiet morning.", "", "Impressionism")
    assert (painting.credit, painting.artist.dates) == ("Art Institute of Chicago, Gift of a friend", "1841–1895")
    assert "Art Institute of Chicago, CC BY 4.0" in painting.rights


@pytest.mark.parametrize(("search", "found"), [("monet", ["Lilies", "Stacks"]), ("Monet lilies", ["Lilies"])])
def test_a_chicago_search_is_not_filled_up_with_other_works(mock, search, found):
    museum = mock("chicago")
    museum.add(title="Lilies in a vase", artist_display="Édouard Manet", description="He knew Monet.")
    for title in ("Lilies", "Stacks"):
        museum.add(title=title, artist_display="Claude Monet")
    museum.add(title="Lilies, etched", artist_display="Claude Monet", artwork_type_title="Print", stale_index=True)
    assert [record.title for record in museums.read_museum("chicago", search, 40)] == found


def test_chicago_is_searched_by_date_beyond_its_first_thousand(mock):
    museum = mock("chicago")
    for number in range(1300):
        museum.add(date_start=1500 + number % 400 if number % 50 else None)
    museum.add(title="Other", date_start=1700)
    found = museums.read_museum("chicago", "work", 5000)
    assert sorted(int(record.ref) for record in found) == list(range(1, 1301))


def test_cleveland_gives_the_painting_without_its_frame(mock, site, import_paintings):
    museum = mock("cleveland")
    lost = {"print": {"url": f"{site.url}/cdn/lost.jpg"}, "web": {"url": f"{site.url}/cdn/web.jpg"}}
    size = {"framed": {"height": 1.2, "width": 1.5}, "unframed": {"height": 0.805, "width": 1}}
    hals = {"description": "Frans Hals (Dutch, c. 1581-1666)", "qualifier": None}
    museum.add(creators=[hals], dimensions=size, wall_description="Old name.", images=lost)
    museum.add(creators=[hals | {"qualifier": "follower of"}], description="New name.")
    museum.add(images={})
    museum.add(share_license_status="Copyrighted")
    assert import_paintings("cleveland").problems == []
    assert label("artist__name", "artist_qualifier", "artist__dates", "height_cm", "description", "status") == [
        ("Frans Hals", "", "c. 1581-1666", 80.5, "Old name.", "hung"),
        ("Frans Hals", "follower of", "c. 1581-1666", None, "New name.", "hung"),
    ]
    assert not any("full" in request.path for request in site.requests)


def test_the_met_fills_the_limit_with_open_works_only(mock, import_paintings):
    museum = mock("met")
    museum.add(departmentId="6", objectBeginDate=-50, objectEndDate=-1, objectDate="1st century BCE")
    for unusable in ({"isPublicDomain": False}, {"primaryImage": ""}, {"removed": True}):
        museum.add(**unusable)
    sizes = [
        {"elementName": name, "elementMeasurements": {"Height": cm, "Width": 9}}
        for name, cm in (("Glazing", 75.2), ("Overall", 73.2))
    ]
    museum.add(measurements=sizes)
    assert import_paintings("met", "--limit", 3).created == 2
    assert label("ref", "year_from", "height_cm") == [("1", -50, None), ("5", None, 73.2)]


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("chicago", {"subject_titles": ["Venice, Italy", "churches"]}),
        ("met", {"tags": [{"term": "Venice, Italy"}, {"term": "churches"}]}),
    ],
)
def test_subjects_come_too_even_for_paintings_that_were_imported_without(name, fields, mock, import_paintings):
    mock(name).add(**fields)
    import_paintings(name)
    assert sorted(label("subjects__name")) == [("Venice, Italy",), ("churches",)]
    painting = Painting.objects.get()
    painting.subjects.clear()
    del painting.imported["subjects"]
    painting.save()
    assert (import_paintings(name).updated, painting.subjects.count()) == (1, 2)


def test_the_mets_bot_protection_is_waited_out(mock, site, import_paintings):
    museum = mock("met", 1)
    site.serve("/api/v1/objects/*", in_turn(IMPERVA, museum.work))
    assert import_paintings("met").created == 1
    blocked, answered = site.asked("/api/v1/objects")
    assert answered.at - blocked.at > 30


def test_the_same_number_in_two_museums_is_two_paintings(mock, import_paintings):
    for name in MOCKS:
        mock(name, 1)
        import_paintings(name)
    assert sorted(label("source__key", "ref")) == [(name, "1") for name in MOCKS]


def test_each_museum_gives_makers_further_images_and_the_object_s_record():
    rubens, jan = "Peter Paul Rubens", "Jan Brueghel"
    works = [
        chicago.record_of(
            {"artist_titles": [rubens, jan], "artist_display": f"Workshop of {rubens} (1577–1640)\n{jan} (1568–1625)"}
            | {"image_id": "a", "alt_image_ids": ["b"], "main_reference_number": "1.5", "is_on_view": True},
            "",
        ),
        cleveland.record_of(
            {"creators": [{"description": f"{rubens} (1577–1640)", "qualifier": "workshop of"}, {"description": jan}]}
            | {"images": {"web": {"url": "a"}}, "alternate_images": [{"web": {"url": "b"}}]}
            | {"accession_number": "1.5", "current_location": "212"}
        ),
        met.record_of(
            {"artistDisplayName": rubens, "artistPrefix": "Workshop of", "artistBeginDate": 1577, "artistEndDate": 1640}
            | {"constituents": [{"name": rubens}, {"name": jan}, {"name": "Ann Gray", "role": "Sitter"}]}
            | {"primaryImage": "a", "additionalImages": ["b"], "accessionNumber": "1.5", "GalleryNumber": "822"}
        ),
    ]
    for work in works:
        assert [(maker.name, maker.qualifier) for maker in work.makers] == [(rubens, "workshop of"), (jan, "")]
        assert work.makers[0].dates == "1577–1640"
        assert (len(work.further_images), work.inventory_number, work.on_view) == (1, "1.5", True)


def test_recorded_works_are_read(shared):
    def recorded(name):
        return json.loads((shared / "sources" / f"{name}.json").read_bytes())

    work = chicago.record_of(recorded("aic/dump_artwork_11"), "")
    assert (work.artist, work.artist_dates, work.year_from, work.alt_text) == ("Walter Shirlaw", "1838–1909", 1878, "")
    work = met.record_of(recorded("met/object_436535"))
    assert (work.artist, work.artist_dates, work.height_cm) == ("Vincent van Gogh", "1853–1890", 73.2)
    assert work.subjects == ["Landscapes", "Cypresses", "Summer"]
    works = [cleveland.record_of(work) for work in recorded("cleveland/search_page_limit100")["data"]]
    assert (works[0].artist, works[0].height_cm, works[0].width_cm) == ("Thomas Cole", 99.8, 160.6)
    assert all(work.title and work.image.identity.endswith("_print.jpg") and "(" not in work.artist for work in works)
