import json

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from museum.importing.records import ImportRefused, Record
from museum.importing.sources.iiif import collections, is_iiif, read_document
from museum.models import Painting
from tests.support.mock_site import CLOUDFLARE, Reply, page, picture

V2, V3 = (f"http://iiif.io/api/presentation/{version}/context.json" for version in (2, 3))


def canvas(body, label="p. 1", **more):
    body = {"id": body, "type": "Image"} if isinstance(body, str) else body
    annotation = {"type": "Annotation", "motivation": "painting", "body": body}
    return {"type": "Canvas", "label": {"none": [label]}, "items": [{"items": [annotation]}], **more}


def entries(**facts):
    return [{"label": {"en": [label]}, "value": {"none": [value]}} for label, value in facts.items()]


def manifest(*canvases, title="Harbour", **more):
    return {"@context": V3, "type": "Manifest", "label": {"en": [title]}, "items": list(canvases), **more}


def collection(*members):
    return {"@context": V3, "type": "Collection", "items": [{"id": member} for member in members]}


def publish(site, title):
    return site.serve(f"/{title}.json", manifest(canvas(site.serve(f"/{title}.png", picture(title))), title=title))


def records(document):
    return [row for row in read_document(document, None) if isinstance(row, Record)]


def hung_titles():
    return sorted(Painting.objects.hung().values_list("title", flat=True))


def test_a_version_2_manifest_becomes_a_labelled_painting(site, import_paintings):
    service = {"@id": f"{site.url}/pictures/7", "profile": "http://iiif.io/api/image/2/level1.json"}
    site.serve("/pictures/7/info.json", service | {"width": 64, "height": 48})
    site.serve("/pictures/7/full/full/0/default.jpg", picture("a"))
    choice = {"@type": "oa:Choice", "default": {"@type": "dctypes:Image", "service": service}, "item": ["rdf:nil"]}
    document = {
        "@context": V2,
        "@type": "sc:Manifest",
        "label": [{"@value": "Le port", "@language": "fr"}, {"@value": "The harbour", "@language": "en"}],
        "description": "<p>Boats &amp; <b>nets</b>.<script>run()</script></p><p>At dusk.</p>",
        "metadata": [
            {"label": "Auteur", "value": "<a href='x'>Morisot, Berthe</a>\nFrench, 1841-1895"},
            {"label": "Datierung", "value": 1869},
            {"label": [{"@value": "Afmetingen", "@language": "nl"}], "value": "43 x 72 cm"},
            {"label": "Format", "value": "image/jpeg"},
        ],
        "license": "https://creativecommons.org/licenses/by/4.0/",
        "attribution": "Harbour Museum",
        "sequences": [{"canvases": [{"images": [{"motivation": "sc:painting", "resource": choice}]}]}],
    }
    assert import_paintings(site.serve("/manifest", document)).problems == []
    painting = Painting.objects.hung().get()
    assert (painting.title, painting.artist.name, painting.year_from) == ("The harbour", "Berthe Morisot", 1869)
    assert (painting.description, painting.width_cm) == ("Boats & nets.\n\nAt dusk.", 72)
    assert (painting.rights, painting.credit) == (document["license"], "Harbour Museum")


def test_importing_again_fetches_no_picture_and_takes_corrections(site, import_paintings):
    url = site.serve("/all", collection(publish(site, "a"), publish(site, "b")))
    assert import_paintings(url).created == 2
    site.routes["/a.json"]["label"] = {"en": ["Alder"]}
    again = import_paintings(url)
    assert (again.created, again.updated, again.unchanged, hung_titles()) == (0, 1, 1, ["Alder", "b"])
    assert len(site.asked("/a.png") + site.asked("/b.png")) == 2


def test_nested_collections_that_contain_each_other_are_read_once(site, import_paintings):
    site.serve("/inner", collection("outer", "inner", publish(site, "a"), publish(site, "b")))
    assert import_paintings(site.serve("/outer", collection("/inner", "/a.json"))).problems == []
    assert (hung_titles(), len(site.requests)) == (["a", "b"], 6)


def test_pages_are_followed_and_only_as_far_as_the_limit(site, import_paintings):
    for number, title in enumerate("abc"):
        members = [{"@id": publish(site, title), "@type": "sc:Manifest"}]
        site.serve(
            f"/page{number}", {"@type": "sc:Collection", "manifests": members, "next": f"/page{(number + 1) % 3}"}
        )
    url = site.serve("/top", {"@context": V2, "@type": "sc:Collection", "first": {"@id": "/page0"}, "total": 3})
    assert import_paintings(url, "--limit", 2).created == 2
    assert site.asked("/page2") == []
    assert import_paintings(url).created == 1


def test_what_cannot_be_read_is_reported_while_the_rest_loads(site, private_site, import_paintings):
    film = canvas({"id": "/film.mp4", "type": "Video"})
    members = [
        f"{site.url}/gone",
        site.serve("/walled", CLOUDFLARE),
        site.serve("/film", manifest(film)),
        publish(private_site, "private"),
        site.serve("/broken", manifest(canvas("/gone.png"), title="Draft")),
        publish(site, "a"),
    ]
    report = import_paintings(site.serve("/all", collection(*members)))
    causes = ["HTTP 404", "Cloudflare", "has no image", "private network", "HTTP 404"]
    assert [problem["row"] for problem in report.problems] == [1, 2, 3, 4, 5]
    assert all(cause in problem["message"] for cause, problem in zip(causes, report.problems, strict=True))
    assert (hung_titles(), report.without_image, private_site.requests) == (["a"], 1, [])


def test_a_typed_address_is_trusted_and_one_in_a_file_is_not(private_site, import_paintings, tmp_path):
    url = publish(private_site, "a")
    (tmp_path / "a.json").write_text(json.dumps(private_site.routes["/a.json"] | {"id": url}))
    assert "private network" in import_paintings(tmp_path / "a.json").problems[0]["message"]
    assert private_site.requests == []
    import_paintings(url)
    assert (hung_titles(), Painting.objects.count()) == (["a"], 1)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (page("Viewer"), "web page"),
        (b"{ half", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        ({"data": []}, "not a IIIF manifest"),
        (collection(), "No image was found"),
        (Reply(status=404), "HTTP 404"),
        ({"@type": "sc:Collection", "first": "/page", "total": 3_000_000}, "set a limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_address_that_leads_to_no_painting_says_why(site, import_paintings, reply, cause):
    with pytest.raises(CommandError, match=cause):
        import_paintings(site.serve("/manifest", reply))


def test_endless_nesting_and_endless_pages_come_to_an_end(site, monkeypatch):
    monkeypatch.setattr(collections, "MAX_WITHOUT_PAINTING", 30)
    site.serve("/deep*", lambda request: collection(f"{request.path}x"))
    site.serve("/long*", lambda request: collection() | {"next": f"{request.path}x"})
    rows = read_document(collection(f"{site.url}/deep", f"{site.url}/long"), None)
    assert "more than 10 collections deep" in next(rows).message
    with pytest.raises(ImportRefused, match="30 IIIF addresses in a row"):
        next(rows)


def test_a_service_that_fails_gives_way_to_the_plain_image(site, import_paintings):
    body = {"id": site.serve("/a.png", picture("a")), "service": [{"id": "/nothing", "type": "ImageService3"}]}
    import_paintings(site.serve("/m", manifest(canvas({"type": "Choice", "items": [body, {"id": "/x-ray"}]}))))
    assert hung_titles() == ["Harbour"]


@pytest.mark.parametrize(
    ("labels", "about", "titles", "messages"),
    [
        (["Dunes", "Mill", "Dunes"], {"Artist": "Jacob Maris"}, ["Dunes", "Mill", "Dunes"], 0),
        (["Recto", "Verso", "Detail of the sky"], {}, ["Harbour"], 0),
        (["Harbour, 1870", "Harbour, 1870"], {}, ["Harbour"], 0),
        (["Before cleaning", "After cleaning"], {"Medium": "Oil"}, ["Harbour"], 0),
        (["Overall view", "X-ray view", "Raking light", "Infrared reflectogram"], {}, ["Harbour"], 0),
        (["Vorderseite", "Rückseite", "Röntgenaufnahme"], {}, ["Harbour"], 0),
        (["Left wing", "Central panel", "Right wing"], {}, ["Harbour"], 0),
        (["Harbour", "Stretcher marks", "The boats"], {}, ["Harbour"], 0),
        (["Study", "Hands"], {"Dimensions": "40 x 30 cm"}, ["Harbour"], 0),
        (["p. 1", "p. 2"], {}, ["Harbour"], 0),
        (["(seq. 1)", "(seq. 2)", "(seq. 3)"], {}, ["Harbour"], 0),
        (["Quay (seq. 1)", "Quay (seq. 2)"], {}, ["Harbour"], 0),
        (["Front cover", "Title page", "Plate IV", "Back cover"], {}, ["Harbour"], 0),
        (["Arkusz 1", "Arkusz 2"], {}, ["Harbour"], 0),
        (["DP-1234-001", "ep29.100.R", "scan_a.tif"], {}, ["Harbour"], 0),
        (["View of Delft", "The Back Garden"], {}, ["View of Delft", "The Back Garden"], 0),
        (["Dunes", "Dunes, back", "Mill", "Mill (detail)", "Mill, X-ray"], {}, ["Dunes", "Mill"], 0),
        ([f"p. {number}" for number in range(20)], {}, ["Harbour"], 1),
        (["Cover", "Dunes", "Mill", "Quay", "p. 4"], {}, ["Dunes", "Mill", "Quay"], 1),
    ],
)
def test_canvases_are_works_of_their_own_only_when_so_titled(labels, about, titles, messages):
    canvases = [canvas(f"/{number}.png", label) for number, label in enumerate(labels)]
    document = manifest(*canvases, metadata=entries(**about), requiredStatement=entries(By="Lent")[0])
    found = records(document)
    assert [(each.title, each.artist, each.credit) for each in found] == [
        (title, about.get("Artist", ""), "Lent") for title in titles
    ]
    assert len({each.ref for each in found}) == len(found) == len(list(read_document(document, None))) - messages


def version_2(*labels, motivation="sc:painting", **sequence):
    images = [[{"motivation": motivation, "resource": {"@id": f"/{label}.png"}}] for label in labels]
    canvases = [{"label": label, "images": each} for label, each in zip(labels, images, strict=True)]
    return {"@context": V2, "@type": "sc:Manifest", "label": "Album", "sequences": [{"canvases": canvases, **sequence}]}


@pytest.mark.parametrize(("hint", "count"), [("paged", 1), ("continuous", 1), ("individuals", 2)])
def test_a_book_or_a_scroll_is_one_work_wherever_it_says_so(hint, count):
    labels = ("Spring", "Autumn")
    assert len(records(version_2(*labels, viewingHint=hint))) == count
    assert len(records(version_2(*labels) | {"viewingHint": hint})) == count
    assert len(records(manifest(*(canvas(f"/{label}.png", label) for label in labels), behavior=[hint]))) == count


@pytest.mark.parametrize(
    ("facts", "behavior", "count"),
    [
        ([{"Title": "Composition 7"}, {"Title": "Composition 8"}], "individuals", 2),
        ([{"Title": "Spring"}, {"Title": "Autumn"}], "paged", 2),
        ([{"Title": "Spring"}, {"Title": "Autumn"}], "continuous", 1),
        ([{"Artist": "Jacob Maris"}, {"Artist": "Anton Mauve"}], "paged", 2),
        ([{"Artist": "Photo studio", "Date": "1998"}, {"Artist": "Photo studio", "Date": "2011"}], "paged", 1),
        ([{"Title": "Page 1"}, {"Title": "Page 2"}], "individuals", 1),
        ([{"Title": "Quay (seq. 1)"}, {"Title": "Quay (seq. 2)"}], "individuals", 1),
        ([{"Title": "Quay, overall"}, {"Title": "Quay, left panel"}], "individuals", 1),
    ],
)
def test_canvases_with_records_of_their_own_are_separate_if_those_differ(facts, behavior, count):
    canvases = [canvas(f"/{n}.png", label, metadata=entries(**facts[n])) for n, label in enumerate(["Dunes", "Mill"])]
    assert len(records(manifest(*canvases, behavior=[behavior]))) == count


def test_a_work_is_shown_by_its_face_and_under_its_own_title():
    views = [canvas(f"/{title}.png", metadata=entries(Title=title)) for title in ("X-ray", "Recto", "Verso")]
    assert [(each.title, each.image.identity) for each in records(manifest(*views))] == [("Harbour", "/Recto.png")]


@pytest.mark.parametrize("motivation", ["", [], None, "sc:painting", ["painting"]])
def test_an_image_needs_no_stated_motivation(motivation):
    assert len(records(version_2("Dunes", motivation=motivation))) == 1


@pytest.mark.parametrize(
    ("label", "values", "subjects"),
    [
        ("Subjects", ["Venice, Italy", "Canals"], ["Venice, Italy", "Canals"]),
        ("Sujet", ["Whistler, Anna, 1804-1881"], ["Whistler, Anna, 1804-1881"]),
        ("Keywords", ["boats, sea, night"], ["boats", "sea", "night"]),
        ("Thema", ['<a href="https://a.test/1">Meer</a>; Boote<br>Nacht'], ["Meer", "Boote", "Nacht"]),
        ("Materia", ["olio su tela"], []),
    ],
)
def test_subjects_are_read_from_the_metadata(label, values, subjects):
    metadata = [{"label": {"en": [label]}, "value": {"none": values}}]
    assert records(manifest(canvas("https://a.test/1.jpg"), metadata=metadata))[0].subjects == subjects


def test_an_image_that_only_comments_on_a_canvas_is_not_its_picture():
    with pytest.raises(ImportRefused, match="No image"):
        records(version_2("Dunes", motivation="oa:commenting"))


def test_manifests_that_claim_one_id_stay_apart(site, import_paintings):
    urls = [publish(site, title) for title in "ab"]
    for title in "ab":
        site.routes[f"/{title}.json"]["id"] = f"{site.url}/template/{'x' * 300}"
    assert import_paintings(site.serve("/all", collection(*urls))).created == 2


@pytest.mark.parametrize(("language", "title"), [("fr-be", "Le port"), ("de", "Harbour")])
def test_the_museums_language_is_preferred(settings, language, title):
    settings.LANGUAGE_CODE = language
    label = {"nl": ["Haven"], "en-US": ["Harbour"], "fr": ["Le port"]}
    assert records(manifest(canvas("/a.png"), label=label))[0].title == title


KEYS = "id @id type label value metadata items body service default rights summary homepage requiredStatement behavior"
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5) | st.sampled_from(["Title", "Artist", "http://["]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4),
)
PROPERTIES = st.dictionaries(st.sampled_from([key for key in KEYS.split() if key not in ("type", "items")]), ANYTHING)


@given(PROPERTIES, PROPERTIES, ANYTHING)
def test_a_manifest_of_any_shape_is_read_without_a_crash(of_manifest, of_canvas, body):
    document = manifest(canvas("/a.png") | of_canvas, canvas(body), canvas("/b.png")) | of_manifest
    assert all(0 < len(each.ref) <= 255 and isinstance(each.title, str) for each in records(document))


@pytest.mark.parametrize(
    ("name", "count", "title", "artist"),
    [
        ("v2_manifest_aic_seurat", 1, "A Sunday on La Grande Jatte — 1884", "Georges Seurat"),
        ("v2_manifest_nga_highlights", 26, "Self-Portrait", ""),
        ("v2_manifest_wikimedia_courbet", 1, "A Burial at Ornans.", "Gustave Courbet"),
        ("v3_manifest_cookbook0006_languages", 1, "Whistler's Mother", "James Abbott McNeill Whistler"),
        ("v3_manifest_cookbook0032_01", 1, "The Gulf Stream", "Winslow Homer"),
        ("v3_manifest_cookbook0033_choice", 1, "John Dee performing an experiment before Queen Elizabeth I.", ""),
        ("v3_manifest_dutch_ldmax", 1, "De familie van Grenthe, het kippenvrouwtje", ""),
    ],
)
def test_recorded_manifests_are_read(shared, import_paintings, name, count, title, artist):
    paintings = import_paintings(shared / "sources" / "iiif" / f"{name}.json", "--dry-run").paintings
    assert (len(paintings), paintings[0]["title"], paintings[0]["artist"] or "") == (count, title, artist)


def test_a_recorded_collection_is_imported_from_a_local_copy(shared, site, import_paintings):
    def local(name):
        recorded = (shared / "sources" / "iiif" / f"{name}.json").read_text()
        return recorded.replace("https://iiif.io", site.url).encode()

    for number in ("01", "02"):
        site.serve(
            f"/api/cookbook/recipe/0032-collection/manifest-{number}.json", local(f"v3_manifest_cookbook0032_{number}")
        )
    site.serve(
        "/api/image/*", lambda request: picture(request.path) if request.path.endswith(".jpg") else Reply(status=404)
    )
    import_paintings(site.serve("/collection.json", local("v3_collection_cookbook0032_homer")))
    assert hung_titles() == ["Northeaster", "The Gulf Stream"]


def test_recorded_files_are_told_from_other_json(shared):
    for file in (shared / "sources").glob("*/*.json"):
        assert is_iiif(json.loads(file.read_bytes())) == (file.parent.name == "iiif"), file.name


@pytest.mark.parametrize(
    ("facts", "status"),
    [
        *(({"Visibility": "private"}, "draft"), ({"Public": "No"}, "draft"), ({"Status": "Withdrawn"}, "withdrawn")),
        *(({"Visibility": "open"}, "hung"), ({"Published": "Paris, 1890"}, None), ({"Access": "Ask us"}, None)),
    ],
)
def test_a_manifest_or_its_canvas_can_be_marked_private(facts, status):
    image, marks = "https://example.org/a.png", entries(**facts)
    for document in manifest(canvas(image), metadata=marks), manifest(canvas(image, metadata=marks)):
        (record,) = records(document)
        assert (record.visibility and record.visibility.status) == status


@pytest.mark.parametrize(
    ("selector", "shape"),
    [
        ({"rotation": "90"}, (48, 64)),
        ({"region": "4,4,20,30"}, (20, 30)),
        ({"value": "xywh=percent:0,0,50,50"}, (32, 24)),
    ],
)
def test_a_canvas_s_crop_and_rotation_are_applied(site, import_paintings, selector, shape):
    body = {"type": "SpecificResource", "source": site.serve("/a.png", picture("a")), "selector": selector}
    import_paintings(site.serve("/manifest", manifest(canvas(body))))
    assert Painting.objects.values_list("picture__width", "picture__height").get() == shape


def test_panels_choices_and_views_are_one_work_s_images():
    choice = {"type": "Choice", "items": [{"id": "left"}, {"id": "x", "label": {"en": ["X-ray"]}}]}
    panels = [{"body": "right", "target": "c#xywh=120,0,120,180"}, {"body": choice, "target": "c#xywh=0,0,120,180"}]
    hidden = canvas("damage", "Detail", metadata=entries(Visibility="private"))
    (work,) = records(manifest({"items": [{"items": panels}]}, canvas("back", "Verso"), hidden))
    further = [(each.image.identity, each.caption) for each in work.further_images]
    assert (work.image.identity, further) == ("left", [("right", ""), ("x", "X-ray"), ("back", "Verso")])


def test_labels_that_fill_no_field_are_listed(site, import_paintings):
    document = manifest(
        canvas(site.serve("/a.png", picture("a"))), metadata=entries(Artist="Ann Lee", Watermark="Lily")
    )
    assert import_paintings(site.serve("/m", document)).unused == ["Watermark"]


def test_a_folder_of_manifests_is_one_import(site, import_paintings, tmp_path):
    for title in ("Dunes", "Mill"):
        document = manifest(canvas(site.serve(f"/{title}.png", picture(title))), title=title, id=f"urn:{title}")
        (tmp_path / f"{title}.json").write_text(json.dumps(document))
    import_paintings(tmp_path)
    assert hung_titles() == ["Dunes", "Mill"]
