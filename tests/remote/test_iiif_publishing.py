import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corridors.iiif import documents as iiif_documents
from corridors.iiif import language_maps
from museum.importing.sources.json_values import plain_text
from museum.licences import licence_address
from museum.models import Painting
from tests.support.collection import add_painting
from tests.support.skipping import skip_for_lack_of
from tests.support.visitors import ApiVisitor

LABEL = {
    "date": "c. 1872",
    "genre": "interior",
    "medium": "Oil on canvas",
    "dimensions": "56 × 46 cm",
    "description": "Mother & child.\n\n<script>alert(1)</script> 1 < 2",
    "alt_text": "A woman watches a sleeping baby.",
    "rights": "CC BY 4.0",
    "credit": "Lent by R&amp;D",
}


@pytest.fixture
def cradle(db):
    return add_painting("<i>The Cradle</i>", "Berthe Morisot", "Impressionism", **LABEL)


def manifest_url(painting):
    return f"/iiif/paintings/{painting.pk}/manifest.json"


def test_a_manifest_names_an_image_that_other_sites_may_read(client, cradle):
    response = client.get(manifest_url(cradle))
    manifest = response.json()
    assert manifest["id"] == f"http://testserver{manifest_url(cradle)}"
    assert manifest["rights"] == "http://creativecommons.org/licenses/by/4.0/"
    body = manifest["items"][0]["items"][0]["items"][0]["body"]
    image = client.get(body["id"])
    assert (image["Content-Type"], body["width"], body["height"]) == (body["format"], 64, 48)
    preflight = client.options(manifest_url(cradle))
    for reply in (response, preflight, image, client.get(manifest["thumbnail"][0]["id"])):
        assert (reply.status_code < 300, reply["Access-Control-Allow-Origin"]) == (True, "*")


def test_addresses_are_the_museums_public_ones(client, cradle, settings):
    settings.PUBLIC_URL = "https://museum.example"
    assert b"testserver" not in client.get(manifest_url(cradle)).content


def test_markup_is_sent_as_text(client, cradle):
    manifest = client.get(manifest_url(cradle)).json()
    assert "<script" not in str(manifest)
    assert "<i>" not in str(manifest["metadata"])


@given(st.lists(st.sampled_from(["<b>", "</b>", "&amp;", "&", "<", "&lt", "&x1;", "a b", "é", "a\nb"]), min_size=1))
def test_any_text_reads_back_as_it_was(pieces):
    text = "".join(pieces)
    assert plain_text(language_maps.as_html({"none": [text]})["none"][0]) == text


@pytest.mark.parametrize(("status", "code"), [("withdrawn", 410), ("draft", 404)])
def test_only_what_hangs_is_published(client, cradle, status, code):
    assert len(client.get("/iiif/corridors/for-you/collection.json").json()["items"]) == 1
    cradle.status = status
    cradle.save()
    response = client.get(manifest_url(cradle))
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (code, "*")
    assert b"Cradle" not in response.content
    assert client.get("/iiif/corridors/for-you/collection.json").json()["items"] == []


@pytest.mark.parametrize(
    "path",
    [
        "paintings/999/manifest",
        "corridors/x/collection",
        "corridors/for-you/part-1/collection",
        "corridors/for-you/part-0/collection",
    ],
)
def test_what_does_not_exist_is_not_found(client, cradle, path):
    assert client.get(f"/iiif/{path}.json").status_code == 404


def test_a_collection_is_the_same_for_everyone(client, cradle):
    url = "/iiif/corridors/for-you/collection.json"
    visitor = ApiVisitor({add_painting(): 5, cradle: 1})
    theirs = client.get(url, headers={"Authorization": f"Bearer {visitor.token}"})
    assert (theirs.content, list(theirs.cookies)) == (client.get(url).content, [])


def test_a_large_corridor_comes_in_parts(client, db, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(iiif_documents, "PART", 4)
    titles = [add_painting(f"No. {number}").title for number in range(9)]
    parts = client.get("/iiif/corridors/for-you/collection.json").json()["items"]
    with django_assert_max_num_queries(2 * len(parts)):
        pages = [client.get(part["id"]).json()["items"] for part in parts]
    assert [len(page) for page in pages] == [4, 4, 1]
    assert [item["label"]["none"][0] for page in pages for item in page] == titles


def test_documents_fit_the_models_generated_from_the_iiif_schema(client, cradle, monkeypatch):
    try:
        from iiif_prezi3 import Collection, Manifest
    except ImportError:
        skip_for_lack_of("iiif-prezi3: pip install --no-deps iiif-prezi3")
    monkeypatch.setattr(iiif_documents, "PART", 1)
    corridors = ("for-you", "for-you/part-2", "artist-berthe-morisot")
    documents = [(Manifest, manifest_url(painting)) for painting in (cradle, add_painting())]
    for model, url in documents + [(Collection, f"/iiif/corridors/{path}/collection.json") for path in corridors]:
        document = client.get(url).json()
        # Writing it out again shows that the model neither dropped a property nor had to supply one.
        assert json.loads(model(**document).jsonld()) == document


def test_one_enfilade_imports_another(client, site, import_paintings, settings, monkeypatch):
    monkeypatch.setattr(iiif_documents, "PART", 1)
    settings.PUBLIC_URL = site.url
    originals = [
        add_painting("<i>The Cradle</i>", "Berthe Morisot", "Impressionism", **LABEL),
        add_painting("1984", colour=(0, 0, 200), rights="© The estate", credit="Lent"),
    ]
    site.serve("/*", lambda request: client.get(request.path).content)
    report = import_paintings(f"{site.url}/iiif/corridors/for-you/collection.json")
    assert (report.created, report.without_image) == (2, 0)
    for original in originals:
        copy = Painting.objects.hung().get(source_url=site.url + original.get_absolute_url())
        for field in ("title", "artist", "style", *LABEL):
            assert getattr(copy, field) == getattr(original, field)


@pytest.mark.parametrize(
    ("rights", "address"),
    [
        ("CC0", "http://creativecommons.org/publicdomain/zero/1.0/"),
        ("Public Domain.", "http://creativecommons.org/publicdomain/mark/1.0/"),
        ("cc-by-nc-sa 3.0", "http://creativecommons.org/licenses/by-nc-sa/3.0/"),
        ("https://creativecommons.org/licenses/by/4.0/deed.fr", "http://creativecommons.org/licenses/by/4.0/"),
        ("https://creativecommons.org/licenses/by/3.0/nl/", "http://creativecommons.org/licenses/by/3.0/nl/"),
        ("https://rightsstatements.org/page/InC/1.0/?language=en", "http://rightsstatements.org/vocab/InC/1.0/"),
        *[(text, "") for text in ("Not public domain", "Public domain?", "CC BY", "Image: CC0. Text: CC BY 4.0", "")],
    ],
)
def test_only_a_plain_statement_of_rights_gets_its_address(rights, address):
    assert licence_address(rights) == address
