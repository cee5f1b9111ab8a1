"""What a table's cells and rows mean, beyond one value in each."""

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from museum.importing.parsing.markup import without_html
from museum.models import Painting
from museum.rich_text import as_html
from tests.support import catalogues
from tests.support.tables import read_text


def test_every_column_that_is_not_read_is_listed_with_a_value(tmp_path):
    table = read_text(tmp_path, "Title,Date,Year,Insurer,Empty,Collection\nA,c. 1850,1848,,,demo\nB,,1900,Acme,,demo\n")
    assert table.unused == {"Year": "1848", "Insurer": "Acme", "Collection": "demo"}


def test_an_inventory_number_is_read_beside_an_identifier_or_as_one(tmp_path):
    for text, ref in ("ID,Accession no,Title\n7,1985.10,A\n", "7"), ("Nr inw.,Tytuł\n1985.10,A\n", "1985.10"):
        table = read_text(tmp_path, text)
        assert (table.of("ref"), table.of("inventory_number")) == ([ref], ["1985.10"])


@pytest.mark.parametrize(
    ("headings", "cells", "object_type"),
    [
        ("Object name", "Teapot and painting", "Teapot and painting"),
        ("Classification,Object name", ",Painting", "Painting"),
        ("Type", "Image;StillImage", None),
        ("Category", "Abstract", None),
        ("Object type", "non renseigné", None),
    ],
)
def test_only_a_kind_of_object_is_an_object_type(tmp_path, headings, cells, object_type):
    assert read_text(tmp_path, f"Title,Date,{headings}\nA,1900,{cells}\n").of("object_type") == [object_type]


@pytest.mark.parametrize(
    ("headings", "rows", "places"),
    [
        ("Gallery,On view", ["Room 3,yes", "Store,no"], [("Room 3", True), ("Store", False)]),
        ("Gallery number", ["825", ""], [("825", True), ("", False)]),
        ("Location", ["Gallery 3", "Not on View"], [("Gallery 3", True), ("", False)]),
        ("Location", ["Room 12", "Rack 4"], [("Room 12", None), ("Rack 4", False)]),
        ("Location", ["Moscow", "Spokane"], [(None, None), (None, None)]),
    ],
)
def test_a_work_is_on_view_only_where_the_table_says_so(tmp_path, headings, rows, places):
    table = read_text(tmp_path, f"Title,Date,{headings}\n" + "".join(f"A,1900,{row}\n" for row in rows))
    assert [(record.room, record.on_view) for record in table.records] == places


def test_several_styles_make_no_joint_one_and_placeholders_make_none(tmp_path):
    cells = ['"Impressionism, Realism"', "unknown|Cubism/Futurism", "non renseigné", "Arts and Crafts"]
    table = read_text(tmp_path, "Title,Style,Genre\n" + "".join(f"A,{cell},{cell}\n" for cell in cells))
    assert table.of("style") == table.of("genre") == ["Impressionism", "Cubism", "", "Arts and Crafts"]
    assert [labels.get("Other styles") for labels in table.labels] == ["Realism", "Futurism", None, None]
    assert "Realism" in table.notes


def test_html_becomes_text_and_in_a_description_rich_text(tmp_path):
    description = "<p>A <em>quiet </em>day, 5*6.</p><p><a href='https://example.org/a'>More</a><script>x</script></p>"
    table = read_text(
        tmp_path, f'Title,Artist,Tags,Description\n<i>Baker</i>&#39;s,Smith &amp; Sons,caf&eacute;s,"{description}"\n'
    )
    (record,) = table.records
    assert (record.title, record.artist, record.subjects) == ("Baker's", "Smith & Sons", ["cafés"])
    assert as_html(record.description) == (
        '<p>A <em>quiet</em> day, 5*6.</p>\n\n<p><a href="https://example.org/a">More</a></p>'
    )


@pytest.mark.parametrize("text", ["<untitled>", "a < b > c", "R&D; more", "https://example.org/?a=1&copy=2", "AT&T"])
def test_text_that_only_resembles_html_is_left_alone(text):
    assert without_html(text) == text


PIECES = ["<i>", "</i>", "<a href='https://a.b'>", "</a>", "<p>", "<br>", "<![", "<!--", "&#0;", "&amp;", "<", "x", " "]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.booleans())
def test_any_html_gives_text_without_its_breaks(text, rich):
    assert not without_html(f"<br>{text}", rich=rich).startswith("<br>")


@pytest.mark.parametrize(
    ("headings", "cells", "labels"),
    [
        ("Title,Title (original)", "Le port,The Harbour", {"Other titles": "The Harbour"}),
        ("Title (fr),Title (German)", "Le port,Der Hafen|Boote", {"Other titles": "Boote"}),
        ("Title,Alternative title", "Le port|The Harbour,Boats", {"Other titles": "The Harbour; Boats"}),
        ("o:title,dcterms:title", "Le port,Le port", {}),
    ],
)
def test_further_titles_are_kept_as_label_fields(tmp_path, headings, cells, labels):
    table = read_text(tmp_path, f"{headings}\n{cells}\n")
    assert (table.of("title"), table.labels, table.unused) == (["Le port"], [labels], {})


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (["804", "4140", "44927", "1880"], ["1902-03-14", "1911-05-02", "2023-01-01", "1880"]),
        (["804", "1880", "1902", "44927"], ["804", "1880", "1902", "2023-01-01"]),
        (["2550", "9999"], ["2550", "9999"]),
        (["1889-01-01T00:00:00Z", "1889-06-18T00:00:00Z"], ["1889", "1889-06-18"]),
    ],
)
def test_what_programs_make_of_a_date_is_worded_again(tmp_path, cells, dates):
    assert read_text(tmp_path, "Title,Date\n" + "".join(f"A,{cell}\n" for cell in cells)).of("date") == dates


def test_a_size_that_names_its_part_outweighs_the_columns_beside_it(tmp_path):
    table = read_text(
        tmp_path, "Title,Dimensions,Height (cm),Width (cm)\nA,support: 50 x 70 cm,70,50\nB,frame: 90 x 110 cm,90,110\n"
    )
    assert (table.of("height_cm"), table.of("width_cm")) == ([50, None], [70, None])


def test_a_section_row_is_no_painting_and_a_ditto_repeats_the_cell_above(tmp_path):
    table = read_text(
        tmp_path,
        'Title,Artist,Date\nRoom 1,,\nHarbour,Ann Lee,1902\nDitto,ditto,1903\nSTILL LIFE,,\nJug,"""",1925\n'
        "Apples,,\nPears,Tom Hart,1926\n",
    )
    assert [(record.title, record.artist, record.room) for record in table.records] == [
        ("Harbour", "Ann Lee", "Room 1"),
        ("Ditto", "Ann Lee", "Room 1"),
        ("Jug", "Ann Lee", None),
        ("Apples", "", None),
        ("Pears", "Tom Hart", None),
    ]
    assert "STILL LIFE" in table.notes


def test_rows_that_repeat_a_work_are_one_and_the_strictest_counts(tmp_path):
    table = read_text(
        tmp_path, "ID,Title,Tag,Status\n1,A,sea,public\n2,B,dogs,public\n1,A,boats,private\n2,C,x,public\n"
    )
    assert [(record.title, record.subjects, record.visibility.status) for record in table.records] == [
        ("A", ["sea", "boats"], "draft"),
        ("B", ["dogs"], "hung"),
        ("C", ["x"], "hung"),
    ]


def images(record):
    further = [(each.name, each.caption) for each in record.further_images or []]
    return [(record.image_name, record.image_caption), *further]


def test_a_work_s_parts_are_its_images_unless_they_are_private_or_works_themselves(tmp_path):
    table = read_text(
        tmp_path,
        "id,parentid,title,creator,file,public\np,,Tides,Ann Lee,,yes\np1,p,Front,,a.jpg,\np2,p,Back,,b.jpg,yes\n"
        "p3,p,Label,,c.jpg,no\np4,p,Wing,Tom Hart,d.jpg,yes\n",
    )
    assert (table.of("title"), table.problems) == (["Tides", "Wing"], [5])
    assert images(table.records[0]) == [("a.jpg", "Front"), ("b.jpg", "Back")]


def test_the_pages_before_a_compound_object_are_its_images(tmp_path):
    table = read_text(tmp_path, "Title,Date,File\nJug,1925,1.jp2\nFront,,2.jp2\nBack,,3.jp2\nHarbour,1902,4.cpd\n")
    assert table.of("title") == ["Jug", "Harbour"]
    assert images(table.records[1]) == [("2.jp2", "Front"), ("3.jp2", "Back")]


def test_further_image_columns_are_read_with_their_captions_and_thumbnails_are_not(tmp_path):
    table = read_text(tmp_path, "Title,Thumbnail,Full,Image 2,Caption 2,Verso\nA,s.jpg,a.jpg,b.jpg,Detail,c.jpg\n")
    assert [name for name, _caption in images(table.records[0])] == ["a.jpg", "b.jpg", "c.jpg"]
    assert (images(table.records[0])[1:], list(table.unused)) == (
        [("b.jpg", "Detail"), ("c.jpg", "Verso")],
        ["Thumbnail"],
    )


@pytest.mark.django_db
def test_a_table_with_no_titles_only_updates_the_paintings_that_it_identifies(tmp_path):
    update = catalogues.table(
        tmp_path / "update.csv", [["1", "Boats"], ["2", "A jug"], ["9", "Nothing"]], ["ID", "Description"]
    )
    with pytest.raises(CommandError, match="no title column"):
        catalogues.run(update)
    catalogues.run(
        catalogues.table(
            tmp_path / "all.csv", [["1", "Harbour", "Ann Lee"], ["2", "Jug", "Tom Hart"]], ["ID", "Title", "Artist"]
        )
    )
    assert [problem["row"] for problem in catalogues.run(update)["problems"] if "identifier" in problem["message"]] == [
        4
    ]
    assert list(Painting.objects.order_by("ref").values_list("title", "artist__name", "description")) == [
        ("Harbour", "Ann Lee", "Boats"),
        ("Jug", "Tom Hart", "A jug"),
    ]


@pytest.mark.django_db
def test_an_identifier_that_two_lists_share_updates_only_the_list_that_is_named(tmp_path):
    for name, title, artist in ("ours.csv", "Harbour", "Ann Lee"), ("theirs.csv", "Jug", "Tom Hart"):
        catalogues.run(catalogues.table(tmp_path / name, [["1", title, artist]], ["ID", "Title", "Artist"]))
    update = catalogues.table(tmp_path / "update.csv", [["1", "A jug"]], ["ID", "Description"])
    with pytest.raises(CommandError):
        catalogues.run(update)
    catalogues.run(update, "--update", "theirs.csv")
    assert dict(Painting.objects.values_list("title", "description")) == {"Harbour": "", "Jug": "A jug"}
