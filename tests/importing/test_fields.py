"""Every declared catalogue field, through import, undo, export, the curator's form and the public's pages."""

import pytest
from django.db import models
from django.utils.html import escape

from museum.importing.parsing.export_keys import KEY_COLUMN, read_key, write_key
from museum.importing.parsing.headings import SHARING_FIELDS, field_named, ranked_field
from museum.importing.writing.undoing import undo
from museum.models import Import, Painting
from museum.models.fields import CATALOGUE_FIELDS, ImageUse, Shown, fields_shown
from tests.support.catalogues import counts, exported, painting, picture, run, saved, table
from tests.support.collection import add_painting
from tests.support.forms import change_tab

pytestmark = pytest.mark.django_db
every_field = pytest.mark.parametrize("field", CATALOGUE_FIELDS, ids=lambda field: field.name)
# From an export that has only the fields of the first release.
RELEASED_ROW = {
    **{"ref": "7", "title": "Iris", "medium": "Oil", "credit": "A gift", "status": "published"},
    KEY_COLUMN: "e1:-:7:7R6EAAAAAAAAAAAAAAAAAAAAAAAAAAAAdLzuAAAAAAAAAAAAAAAAAAAAAAAAMT8RAAAAAAAAaDxg",
}


def example(field, version):
    """One of three values for a field. Of two numbers, the one declared later is the greater."""
    if field.is_flag:
        return version == 0
    if field.name == "image_use":
        return ("open", "restricted", "withheld")[version]
    if field.is_number:
        return 1000 + 10 * CATALOGUE_FIELDS.index(field) + version
    word = ("alpha", "beta", "gamma")[version]
    return f"https://example.org/{word}" if isinstance(field.model_field, models.URLField) else f"{field.label} {word}"


def worded(field, version):
    value = example(field, version)
    return (
        ("Yes" if value else "No")
        if field.is_flag
        else ImageUse(value).label
        if value in ImageUse.values
        else str(value)
    )


@pytest.fixture
def catalogue(tmp_path):
    """Writes a table of one painting that has every field, with some cells changed."""
    first = {"ref": "1962.14", "image": picture(tmp_path / "a.png", 1).name}
    first |= {field.name: example(field, 0) for field in CATALOGUE_FIELDS}
    return lambda **cells: table(tmp_path / "t.csv", [(first | cells).values()], list(first))


def only(value):
    """A field of several names is given one."""
    (value,) = value if isinstance(value, list) else [value]
    return value


def stored(field):
    return only(field.value_of(Painting.objects.get()))


@every_field
def test_it_is_recognised_under_each_of_its_headings(field):
    headings = filter(str.strip, [field.name, *field.headings.split(","), *field.weak_headings.split(",")])
    only = field.name if field.name in SHARING_FIELDS else ""
    assert {ranked_field(heading, only)[0] for heading in headings} == {field.name}


@every_field
def test_it_is_imported_corrected_and_put_back(field, catalogue):
    run(catalogue())
    assert stored(field) == example(field, 0)
    corrected = catalogue(**{field.name: example(field, 1)})
    assert (counts(run(corrected, "--dry-run")), stored(field)) == ((0, 1, 0), example(field, 0))
    assert (counts(run(corrected)), stored(field)) == ((0, 1, 0), example(field, 1))
    undo(Import.objects.first())
    assert stored(field) == example(field, 0)


@every_field
def test_it_is_edited_in_the_form_and_the_edit_outlasts_an_import(field, catalogue, admin_client):
    run(catalogue())
    name, typed = field.name, example(field, 2)
    if name == "artist":
        name = "maker"
    elif (related := Painting._meta.get_field(field.name).related_model) and not field.several:
        typed = related.objects.create(name=typed).pk
    assert change_tab(admin_client, Painting.objects.get()).send(**{name: typed}).succeeded
    assert (counts(run(catalogue())), stored(field)) == ((0, 0, 1), example(field, 2))


@every_field
def test_it_is_edited_in_an_export_which_counts_once(field, catalogue, tmp_path):
    run(catalogue())
    (row,) = exported()
    assert counts(run(saved(tmp_path, [row]))) == (0, 0, 1)
    assert counts(run(saved(tmp_path, [row | {field.name: example(field, 1)}]))) == (0, 1, 0)
    assert (counts(run(saved(tmp_path, [row]))), stored(field)) == ((0, 0, 1), example(field, 1))


def test_the_preview_offers_every_field_and_shows_its_change(catalogue, admin_client):
    run(catalogue())
    corrected = catalogue(**{field.name: example(field, 1) for field in CATALOGUE_FIELDS[1:]})
    files = [path.open("rb") for path in (corrected, corrected.with_name("a.png"))]
    address = admin_client.post("/admin/museum/import/add/", {"files": files}).url
    Import.objects.update(target=Painting.objects.get().source.key)
    page = admin_client.get(address)
    assert all(page.context["form"].initial[field.name] for field in CATALOGUE_FIELDS)
    assert {(change["old"], change["new"]) for change in page.context["changes"]} == {
        (worded(field, 0), worded(field, 1)) for field in CATALOGUE_FIELDS[1:]
    }


def test_the_public_sees_each_field_where_it_is_declared_to_be_shown(catalogue, client):
    run(catalogue())
    shown = Painting.objects.get()
    page = client.get(shown.get_absolute_url()).text
    for field in fields_shown(Shown.LABEL_ROW):
        assert f"<dt>{field.label}</dt>" in page and f"<dd>{escape(example(field, 0))}</dd>" in page
    api = client.get(f"/api/v1/paintings/{shown.pk}").json()
    assert {field.name: only(api[field.name]) for field in CATALOGUE_FIELDS if field.name in api} == {
        field.name: example(field, 0) for field in fields_shown(Shown.API)
    } | {"on_view": True, "room": "Room alpha"}
    metadata = client.get(f"/iiif/paintings/{shown.pk}/manifest.json").json()["metadata"]
    assert {field_named(entry["label"]["en"][0]): entry["value"]["none"][0] for entry in metadata}.items() >= {
        field.name: example(field, 0) for field in fields_shown(Shown.IIIF)
    }.items()


def test_an_export_of_the_first_release_still_tells_its_edited_cells(tmp_path):
    add_painting("Edited since", ref="7", medium="Oil", credit="Bought")
    assert counts(run(saved(tmp_path, [RELEASED_ROW | {"medium": "Tempera"}]))) == (0, 1, 0)
    assert (painting("7").title, painting("7").medium, painting("7").credit) == ("Edited since", "Tempera", "Bought")


def test_a_key_checks_a_later_field_by_name_and_takes_it_for_empty_in_an_older_export():
    def is_untouched(key, cell):
        return "later_field" in read_key({KEY_COLUMN: key, "later_field": cell}).untouched

    add_painting()
    key = write_key("-", "7", exported()[0] | {"later_field": "Signed"}, 0)
    assert [is_untouched(key, cell) for cell in ("Signed", "Dated", "")] == [True, False, False]
    assert [is_untouched(RELEASED_ROW[KEY_COLUMN], cell) for cell in ("", "Signed")] == [True, False]
