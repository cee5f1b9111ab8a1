"""What an import says it passes over, and the choices that it offers: label fields, encodings, works with no image."""

import csv
import io

import pytest
from django.core.management import CommandError
from django.urls import reverse

from museum.models import Import, LabelField, Painting
from tests.support.catalogues import HEADER, OURS, collection, painting, picture, run, table, titles, zipped
from tests.support.forms import Tab
from tests.support.import_pages import said, text, upload, work

pytestmark = pytest.mark.django_db
POLISH = [["Łąka", "Paweł Lis"], ["Żniwa", "Jan Kamiński"]]


@pytest.fixture
def spare(tmp_path):
    """A catalogue in a folder, with two columns and two files that nothing uses."""
    path = collection(tmp_path / "c")
    picture(path.with_name("stray.png"), "stray")
    path.with_name("notes.pdf").write_bytes(b"%PDF-1.4")
    return table(path, [[*row, "<Gilt>", "=1+1"] for row in OURS], [*HEADER, "Moulding", "Crate"])


def labels(ref="1"):
    names = {str(field.pk): field.name for field in LabelField.objects.all()}
    return {names[key]: value for key, value in painting(ref).label_values.items()}


def test_the_command_names_every_unused_column_and_file(spare):
    for options in ["--dry-run"], []:
        assert run(spare.parent, *options)["unused"] == ["Moulding", "Crate", "notes.pdf", "stray.png"]
        printed = said(spare.parent, *options)
        assert "Column 6, “Moulding”, such as: <Gilt>" in printed and "notes.pdf" in printed


def test_a_limit_calls_no_image_unused(spare):
    assert run(spare.parent, "--limit", 1)["unused"] == ["Moulding", "Crate", "notes.pdf"]


def test_the_preview_the_outcome_and_the_download_name_them(curator, spare):
    tab = Tab(curator, upload(curator, *sorted(spare.parent.iterdir(), reverse=True)))
    tab.send(start="")
    work()
    for page in tab.text, text(curator, tab.address):
        assert all(words in page for words in ("2 columns are not used", "&lt;Gilt&gt;", "notes.pdf", "stray.png"))
    download = text(curator, reverse("admin:museum_import_unused", args=[Import.objects.get().pk]))
    assert list(csv.reader(io.StringIO(download)))[2] == ["Column", "Crate", "'=1+1"]
    assert Import.objects.get().name == "catalogue.csv"


def test_long_lists_are_cut_short_on_the_page_and_whole_in_the_download(curator, tmp_path):
    table(tmp_path / "c" / "t.csv", [["Iris", *["x"] * 300]], ["title", *(f"Zq{n}x" for n in range(300))])
    for number in range(300):
        (tmp_path / "c" / f"letter {number}.pdf").write_text("x")
    page = text(curator, upload(curator, zipped(tmp_path / "c.zip", tmp_path / "c")))
    assert "300 files are not used" in page and "letter 299.pdf" not in page and 'name="label_301"' in page
    download = text(curator, reverse("admin:museum_import_unused", args=[Import.objects.get().pk]))
    assert len(download.splitlines()) == 601
    assert "and 200 more files, which --json lists." in said(tmp_path / "c", "--dry-run")


def test_an_upload_of_nothing_readable_says_so(curator, spare):
    assert "no table and no images" in text(curator, upload(curator, spare.with_name("notes.pdf")))


def test_the_command_makes_label_fields(spare):
    options = ["--label", "moulding", "--label", "7=Sum"]
    listed = run(spare, "--dry-run", *options)["paintings"][0]
    assert listed["label_fields"] == {"Moulding": "<Gilt>", "Sum": "=1+1"} and not LabelField.objects.exists()
    assert run(spare, *options)["unused"] == [] and labels() == listed["label_fields"]
    with pytest.raises(CommandError, match=r"no column “Nothing”.*--label takes"):
        run(spare, "--label", "Nothing")


def test_a_ticked_column_outlasts_other_changes_and_can_be_renamed_and_taken_back(curator, spare):
    tab = Tab(curator, upload(curator, spare)).send(label_6="on").send(label_7="on").send(publishes_without_image="on")
    assert "See which" not in tab.text and "visitors will see" in tab.text
    curator.post(tab.address, {"more": "yes", "files": spare.with_name("1.png").open("rb")})
    tab = Tab(curator, tab.address).send(label_6_name="Its frame").send(label_7=None)
    assert "1 column is not used" in tab.text
    tab.send(start="")
    work()
    assert labels() == {"Its frame": "<Gilt>"}


def test_a_tick_follows_its_heading_into_a_corrected_file_or_can_be_dropped(curator, spare):
    url = Tab(curator, upload(curator, spare)).send(label_6="on").address

    def corrected(*headings):
        file = table(spare, [[*row, *headings] for row in OURS], [*HEADER, *headings]).open("rb")
        return Tab(curator, url, curator.post(url, {"more": "yes", "files": file}, follow=True))

    assert corrected("Crate", "Moulding").fields.keys() & {"label_6", "label_7"} == {"label_7"}
    refused = corrected("Crate")
    assert "no column “Moulding”" in refused.text and "Import 4" in refused.send(forget="").text


def test_a_column_that_fills_a_label_field_by_its_heading_says_so(curator, spare):
    LabelField.objects.create(name="Crate", public=False)
    page = text(curator, upload(curator, spare))
    assert "It fills the label field “Crate”" in page and "not shown to visitors" in page


def test_the_command_names_the_encoding_and_takes_another(tmp_path):
    path = table(tmp_path / "t.csv", POLISH, ["title", "artist"], "iso8859-2")
    assert "--encoding" in said(path, "--dry-run")
    result = run(path, "--encoding", "Latin2")
    assert (result["encoding"], result["accented_word"], titles()) == ("iso8859-2", "Łąka", ["Łąka", "Żniwa"])
    assert "ISO 8859-2" in Import.objects.get().notes[0]
    for wrong in "utf-8", "nonsense":
        with pytest.raises(CommandError, match="--encoding"):
            run(path, "--encoding", wrong)


def test_the_preview_offers_encodings_also_when_the_file_cannot_be_read(curator, tmp_path):
    tab = Tab(curator, upload(curator, table(tmp_path / "t.csv", POLISH, ["title", "artist"], "iso8859-2")))
    assert "not in Unicode" in tab.text and "Łąka · Central European (ISO 8859-2)" in tab.text
    tab = tab.send(encoding="utf-8")
    assert "cannot be read as" in tab.text
    tab.send(encoding="iso8859-2").send(start="")
    work()
    assert titles() == ["Łąka", "Żniwa"] and "“Łąka”" in text(curator, tab.address)


def test_a_stray_byte_in_utf_8_offers_encodings_too(curator, tmp_path):
    (tmp_path / "t.csv").write_bytes("title\nŁąka\nŻniwa\n".encode() + b"Baker\x92s\n")
    assert 'name="encoding"' in text(curator, upload(curator, tmp_path / "t.csv"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_unicode_file_shows_nothing_of_encodings(curator, tmp_path, encoding):
    path = table(tmp_path / "t.csv", POLISH, ["title", "artist"], encoding)
    assert "encoding" not in text(curator, upload(curator, path)) + said(path, "--dry-run") + str(run(path))


def test_the_command_publishes_rows_without_an_image_when_asked(tmp_path):
    path = table(tmp_path / "t.csv", OURS)
    assert "--publish-without-image" in said(path)
    assert run(path, "--publish-without-image", "--dry-run")["paintings"][0]["status"] == "published"
    assert "stay drafts" not in said(path, "--publish-without-image")
    assert (Painting.objects.published().count(), Painting.objects.hung().count()) == (4, 0)


def test_the_preview_offers_that_only_where_images_are_missing(curator, tmp_path):
    path = collection(tmp_path)
    assert "publishes_without_image" not in text(curator, upload(curator, path, *tmp_path.glob("*.png")))
    tab = Tab(curator, upload(curator, path, tmp_path / "1.png")).send(publishes_without_image="on")
    assert "stay drafts" not in tab.text
    tab = tab.send(publishes_without_image=None)
    assert "stay drafts" in tab.text
    tab.send(publishes_without_image="on").send(start="")
    work()
    assert Painting.objects.published().count() == 4 and "are drafts" not in text(curator, tab.address)


def test_makers_images_and_rights_are_shown_and_counted(curator, tmp_path):
    images = [picture(tmp_path / f"{name}.png", name) for name in ("front", "back", "other")]
    rows = [
        ["Eden", "Workshop of Peter Paul Rubens; Jan Brueghel", "front.png|back.png", "Public domain"],
        ["Flag", "Ann Ayre", "other.png", "© Ann Ayre"],
    ]
    path = table(tmp_path / "t.csv", rows, ["title", "artist", "image", "rights"])
    eden, flag = run(path, "--dry-run")["paintings"]
    assert eden["makers"][0] == {"name": "Peter Paul Rubens", "role": "", "qualifier": "workshop of"}
    assert (eden["artist"], eden["images"]) == (rows[0][1], ["front.png", "back.png"])
    assert (eden["image_use"], flag["image_use"], flag["rights"]) == ("open", "restricted", "© Ann Ayre")
    page = text(curator, upload(curator, path, *images))
    assert "2 images" in page and "Restricted" in page
    for report in page, said(path):
        assert all(
            words in report for words in ("several makers: 1", "several images: 1", "no zoom: 1", "“© Ann Ayre”")
        )


def test_the_fields_that_have_no_column_are_folded(curator, tmp_path):
    form = curator.get(upload(curator, table(tmp_path / "t.csv", [["Iris", "Oil"]], ["title", "medium"]))).context[
        "form"
    ]
    assert [field.name for field in form.main_columns()] == ["title", "artist", "date", "ref", "image", "medium"]
    assert "provenance" in [field.name for field in form.other_columns()]


def test_changes_to_makers_images_and_label_fields_are_listed(curator, tmp_path):
    header, long = ["id", "title", "artist", "image", "description", "label: Frame"], "A garden. " * 50
    images = [picture(tmp_path / f"{name}.png", name) for name in ("front", "back")]
    run(table(tmp_path / "t.csv", [["1", "Eden", "Peter Paul Rubens", "front.png", f"{long}Adam.", "Oak"]], header))
    row = ["1", "Eden", "Peter Paul Rubens; Jan Brueghel", "front.png|back.png", f"{long}Eve.", "Gilt"]
    page = curator.get(upload(curator, table(tmp_path / "t.csv", [row], header), *images))
    changes = {each["field"]: (each["old"], each["new"]) for each in page.context["changes"]}
    assert changes["Artist"] == ("Peter Paul Rubens", row[2]) and changes["Frame"] == ("Oak", "Gilt")
    assert changes["Image"] == ("the present one", "the present one; back.png")
    assert changes["Description"][1].endswith("A garden. Eve.")


def test_a_dry_run_lists_every_field_of_every_row(tmp_path):
    given, bare = run(table(tmp_path / "t.csv", [["A", "Oil"], ["B", ""]], ["title", "medium"]), "--dry-run")[
        "paintings"
    ]
    assert given.keys() == bare.keys() >= {"makers", "rights", "status", "image_use", "provenance", "label_fields"}
    assert (bare["medium"], bare["makers"], bare["year_from"], bare["status"]) == ("", [], None, "draft")


@pytest.mark.parametrize(("heading", "cell"), [("Rights", "© Ann Ayre"), ("Is Public Domain", "False")])
def test_rights_that_become_a_label_field_still_restrict(tmp_path, heading, cell):
    result = run(table(tmp_path / "t.csv", [["Flag", cell]], ["title", heading]), "--label", heading, "--dry-run")
    assert (result["restricted"], result["paintings"][0]["label_fields"]) == (1, {heading: cell})


def test_a_column_that_adds_to_a_field_is_shown_and_can_be_ticked(curator, tmp_path):
    path = table(
        tmp_path / "t.csv", [["1", "Eden", "Jan Brueghel", "animals"]], ["id", "title", "artist", "Artist role"]
    )
    tab = Tab(curator, upload(curator, path))
    assert "Columns that add to these (1)" in tab.text and "Other columns" not in tab.text
    tab.send(label_4="on").send(start="")
    work()
    assert labels() == {"Artist role": "animals"}


def test_xml_and_a_file_for_each_object_can_be_uploaded(curator, tmp_path):
    for title, _artist in POLISH:
        (tmp_path / f"{title}.json").write_text(f'{{"title": "{title}", "artist": "Ann Ayre"}}', "utf-8")
    records = "".join(f"<work><title>{title}</title><artist>{artist}</artist></work>" for title, artist in POLISH)
    (tmp_path / "t.xml").write_text(f"<works>{records}</works>", "utf-8")
    for files, name in ([tmp_path / "t.xml"], "t.xml"), (tmp_path.glob("*.json"), "2 files"):
        page = text(curator, upload(curator, *files))
        assert "Import 2 paintings" in page and "Żniwa" in page and f"<strong>{name}</strong>" in page
