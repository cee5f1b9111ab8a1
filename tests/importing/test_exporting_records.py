"""An export's columns for makers, images and label fields."""

import pytest

from museum import name_edits
from museum.importing.exporting import export_workbook
from museum.models import Artist, Import, LabelField, Painting, Style
from tests.support.catalogues import counts, exported, painting, picture, run, table
from tests.support.collection import add_painting
from tests.support.feeds import images, makers, undo_last
from tests.support.import_pages import upload
from tests.support.records import add_image, add_maker, change

pytestmark = pytest.mark.django_db
RUBENS, BRUEGHEL, SNYDERS = "Peter Paul Rubens", "Jan Brueghel", "Frans Snyders"
FLOWERS = f"{BRUEGHEL} / workshop of / flowers"


@pytest.fixture(autouse=True)
def eden():
    frame, value = LabelField.objects.create(name="Frame"), LabelField.objects.create(name="Value", public=False)
    return add_painting(
        "Eden",
        Artist.objects.create(name=RUBENS, dates="1577–1640", biography="Of *Antwerp*.", sort_name="Rubens, P. P."),
        Style.objects.create(name="Baroque", introduction="Drama.\n\nAnd light."),
        ref="1",
        artist_role="figures",
        further_makers=[(BRUEGHEL, "workshop of", "flowers")],
        image_caption="Recto",
        further_images=["Verso", "Frame; detail | left"],
        label_values={str(frame.pk): "Gilt", str(value.pk): "£1,000"},
        rights="© The heirs",
        image_use="site only",
        on_view=False,
    )


@pytest.fixture
def load(tmp_path):
    def load(*rows, options=()):
        return run(table(tmp_path / "export.csv", [row.values() for row in rows], list(rows[0])), *options)

    return load


def without_key(rows):
    return [{name: cell for name, cell in row.items() if name != "enfilade_key"} for row in rows]


def empty_the_museum():
    for model in Painting, Artist, Style, LabelField:
        model.objects.all().delete()


def test_there_are_columns_for_as_many_makers_and_images_as_any_painting_has(load):
    (row,) = exported()
    assert [row[name] for name in ("artist_2", "artist_2_qualifier", "image_3_caption", "label: Value (private)")] == [
        *(BRUEGHEL, "workshop of", "Frame; detail | left", "£1,000")
    ]
    assert not row.keys() & {"artist_3", "image_4"}
    result = load(row)
    assert (counts(result), result["problems"], result["unused"]) == ((0, 0, 1), [], [])


@pytest.mark.parametrize("as_workbook", [False, True])
def test_another_museum_gets_everything_just_as_it_was(load, settings, tmp_path, as_workbook):
    odd = {"description": "<b>A &amp; B</b>", "medium": "unknown", "provenance": "n/a", "inscriptions": "a | b"}
    add_painting("A|B", "Smith, Jones & Co (after)", "Unknown; other", ref="2", date="44000", **odd)
    add_painting("No image", f"{RUBENS}; {SNYDERS}", ref="3", picture=None, object_type="Teapot", room="7")
    add_painting("Licensed", ref="4", rights="© Somebody", object_type="Painting", further_images=[""], on_view=True)
    add_painting("Hidden", ref="5", status="withdrawn", image_use="withheld")
    rows, options = exported(), ("--images", settings.MEDIA_ROOT)
    with (tmp_path / "e.xlsx").open("wb") as file:
        export_workbook(file)
    empty_the_museum()
    result = run(tmp_path / "e.xlsx", *options) if as_workbook else load(*rows, options=options)
    assert (result["created"], result["unused"], exported()) == (5, [], rows)
    assert dict(LabelField.objects.values_list("name", "public")) == {"Frame": True, "Value": False}


def test_a_paintings_own_public_size_is_exported_edited_and_taken_to_another_museum(curator, load, eden, tmp_path):
    assert "largest_public_size" not in exported()[0]
    change(eden, largest_public_size=800), add_painting(ref="2")
    row, other = exported()
    for cell, size, problems in ("400", 400, 0), ("", None, 0), ("small", None, 1), ("100", None, 1):
        result = load(row | {"largest_public_size": cell}, other)
        assert (painting("1").largest_public_size, len(result["problems"]), result["unused"]) == (size, problems, [])
    undo_last()
    assert painting("1").largest_public_size == 400
    assert curator.get(upload(curator, tmp_path / "export.csv")).status_code == 200
    empty_the_museum()
    assert "unpublished" not in load(row, other)
    assert [painting(ref).largest_public_size for ref in "12"] == [800, None]


def test_an_export_without_its_key_column_lists_a_public_size_as_not_used(load, eden):
    change(eden, largest_public_size=800)
    result = load(*without_key(exported()))
    assert (counts(result), result["unused"]) == ((0, 0, 1), ["largest_public_size"])


def test_a_report_counts_the_makers_and_images_that_a_painting_is_given(load):
    (row,) = exported()
    load(row | {"medium": "Oil"})
    assert Import.objects.first().notes == []
    load(row | {"artist_2": SNYDERS, "artist_2_qualifier": ""})
    assert Import.objects.first().notes == [f"Works with several makers: 1, such as “{RUBENS}; {SNYDERS}”."]


def test_private_texts_stay_out_of_another_museums_public_field(load):
    rows = exported()
    empty_the_museum()
    value = LabelField.objects.create(name="Value")
    load(*rows)
    assert list(painting("1").label_values.values()) == ["Gilt"]
    assert any("visitors see these label fields: Value." in note for note in Import.objects.first().notes)
    undo_last(), change(value, public=False), load(*rows, options=["--restore-deleted"])
    assert painting("1").label_values[str(value.pk)] == "£1,000"


def test_without_its_originals_it_waits_for_them_in_another_museum(load, settings):
    rows, before = exported(), images()
    empty_the_museum()
    load(*rows)
    assert (painting("1").status, images()) == ("draft", [])
    load(*rows, options=["--images", settings.MEDIA_ROOT])
    assert (painting("1").status, images()) == ("hung", before)


def test_without_its_key_column_it_changes_nothing_and_shows_nothing_private(load, settings):
    rows = without_key(exported())
    assert counts(load(*rows)) == (0, 0, 1)
    empty_the_museum()
    load(*rows, options=["--images", settings.MEDIA_ROOT])
    assert without_key(exported()) == rows


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"artist_2_role": "landscape"}, [f"{RUBENS} / figures", f"{BRUEGHEL} / workshop of / landscape"]),
        ({"artist_2": ""}, [f"{RUBENS} / figures"]),
        ({"artist": ""}, [FLOWERS]),
        ({"artist": SNYDERS}, [f"{SNYDERS} / figures", FLOWERS]),
        ({"artist_3": SNYDERS, "artist_3_role": "game"}, [f"{RUBENS} / figures", FLOWERS, f"{SNYDERS} / game"]),
        ({"artist": BRUEGHEL, "artist_2": RUBENS}, [f"{BRUEGHEL} / figures", f"{RUBENS} / workshop of / flowers"]),
    ],
)
def test_an_edit_to_the_makers_counts_once_and_is_undone(load, cells, expected):
    row, artists = exported()[0] | cells, list(Artist.objects.values())
    assert (counts(load(row)), makers()) == ((0, 1, 0), expected)
    assert counts(load(row)) == (0, 0, 1)
    assert list(Artist.objects.exclude(name=SNYDERS).values()) == artists
    assert not Artist.objects.filter(name=SNYDERS).exclude(biography="", dates="", sort_name="").exists()
    undo_last()
    assert makers() == [f"{RUBENS} / figures", FLOWERS]


def test_an_old_export_leaves_the_makers_and_images_that_have_changed_since(load, eden):
    (row,) = exported()
    add_maker(eden, SNYDERS, position=5), change(add_image(eden, "X-ray"), position=5)
    eden.further_images.first().delete()
    eden.artist.name = "Rubens"
    name_edits.save(eden.artist)
    load(row | {"artist_2_qualifier": "", "image_3_caption": "Corner"})
    assert makers() == ["Rubens / figures", f"{BRUEGHEL} / flowers", SNYDERS]
    assert [caption for _digest, caption in images()] == ["Recto", "Corner", "X-ray"]


def test_a_shared_text_is_edited_on_one_row_for_all(load):
    add_painting("Sight", RUBENS, "Baroque", ref="2")
    rows = exported()
    load(rows[0] | {"artist_biography": "A diplomat.", "artist_sort_name": "", "style_introduction": "Grand."}, rows[1])
    other = painting("2")
    assert (other.artist.biography, other.artist.sort_name, other.style.introduction) == ("A diplomat.", "", "Grand.")
    undo_last()
    assert without_key(exported()) == without_key(rows)


def test_images_are_swapped_dropped_and_added_in_their_cells(load, tmp_path):
    (row,), (recto, verso, frame) = exported(), images()
    swapped = {"image": row["image_2"], "image_caption": "Verso", "image_2": row["image"], "image_2_caption": "Recto"}
    for cells, expected in (swapped, [verso, recto, frame]), ({"image_2": ""}, [recto, frame]):
        assert (load(row | cells)["problems"], images()) == ([], expected)
        undo_last()
    load(row | {"image_4": picture(tmp_path / "new.png", 1).name, "image_4_caption": "X-ray"})
    assert (images()[:3], images()[3][1]) == ([recto, verso, frame], "X-ray")


def test_an_image_that_is_not_found_does_not_cost_the_one_in_its_cell(load):
    before = images()
    result = load(exported()[0] | {"image_2": "absent.png"})
    assert (images(), len(result["problems"])) == (before, 1)


def test_the_preview_words_each_change(admin_client, tmp_path):
    edits = {"artist_2": "", "artist_biography": "A diplomat.", "style_introduction": "Grand.", "on_view": "yes"}
    edits |= {"label: Frame": "Oak", "image_2": "", "image_3_caption": "Corner", "image_use": "withheld"}
    row = exported()[0] | edits | {"status": "draft"}
    address = upload(admin_client, table(tmp_path / "export.csv", [row.values()], list(row)))
    assert {each["field"]: (each["old"], each["new"]) for each in admin_client.get(address).context["changes"]} == {
        "Artist": (f"{RUBENS} (figures); Workshop of {BRUEGHEL} (flowers)", f"{RUBENS} (figures)"),
        f"Biography ({RUBENS})": ("Of *Antwerp*.", "A diplomat."),
        "Style's introduction": ("Drama.\n\nAnd light.", "Grand."),
        "On view": ("No", "Yes"),
        "Frame": ("Gilt", "Oak"),
        "Image": (
            "image 1 (“Recto”); image 2 (“Verso”); image 3 (“Frame; detail | left”)",
            "image 1 (“Recto”); image 3 (“Corner”)",
        ),
        "Image use": ("This site only", "Withheld"),
        "Status": ("Published", "Draft"),
    }


def test_columns_that_were_deleted_change_nothing(load):
    (row,) = exported()
    some = {name: row[name] for name in ("ref", "artist_2_role", "image_2_caption", "enfilade_key")}
    assert counts(load(some)) == (0, 0, 1)
    load(some | {"artist_2_role": "trees", "image_2_caption": "Back"})
    assert makers() == [f"{RUBENS} / figures", f"{BRUEGHEL} / workshop of / trees"]
    assert [caption for _digest, caption in images()] == ["Recto", "Back", "Frame; detail | left"]


def test_a_column_that_is_added_makes_a_label_field(load):
    load(exported()[0] | {"label: Donor (private)": "A. Ayre", "label: Frame": ""})
    donor = LabelField.objects.get(name="Donor", public=False)
    assert list(painting("1").label_values.values()) == ["£1,000", "A. Ayre"]
    assert painting("1").label_values[str(donor.pk)] == "A. Ayre"


def test_a_draft_without_an_image_is_published_by_its_cell(load):
    add_painting(ref="2", picture=None, status="draft")
    load(exported()[1] | {"status": "published"})
    assert painting("2").status == "hung"


def test_a_notice_that_is_typed_in_restricts_a_work_unless_its_use_is_edited_too(load):
    add_painting(ref="2"), add_painting(ref="3")
    rows = [row | {"rights": "© The estate"} for row in exported()]
    load(rows[1], rows[2] | {"image_use": "site only"})
    assert [painting(ref).image_use for ref in "23"] == ["restricted", "site only"]


def test_a_column_is_read_by_its_heading_whatever_it_holds(load):
    empty_the_museum()
    texts = {"medium": "https://example.org/oil", "credit": "1921", "object_type": "a.jpg"}
    add_painting("7", "1234", "1900", inventory_number="x.png", subjects=["12"], **texts)
    rows = exported()
    empty_the_museum()
    assert load(rows[0] | {"image": ""})["unused"] == []
    assert without_key(exported()) == without_key([rows[0] | {"image": ""}])


def test_a_field_that_is_left_out_is_not_read(load):
    row = exported()[0] | {"artist": SNYDERS, "image": "", "image_use": "open", "medium": "Oil"}
    options = [f"--map={field}=" for field in ("artist", "image", "image_use", "medium")]
    assert counts(load(row, options=options)) == (0, 0, 1)
