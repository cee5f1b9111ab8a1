"""Reading tables as people save them."""

import pytest

from museum.importing.matching.rows import ImportRow
from museum.importing.records import ImportRefused, Record, RowProblem
from museum.importing.sources.catalogue import read_catalogue
from tests.support.catalogues import picture, table, workbook

HEADER = ["id", "title", "artist", "date"]
ROWS = [["007", "Été, à Argenteuil", "Monet, Claude", "vers 1874"], ["1e5", "NA", "NULL", "1984"]]
READ = [("007", "Été, à Argenteuil", "Claude Monet", "vers 1874"), ("1e5", "NA", "", "1984")]


def read(path, **options):
    return [(r.ref, r.title, r.artist, r.date) for r in read_catalogue(path, **options) if isinstance(r, Record)]


def written(tmp_path, text, name="t.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


def test_titles_empty_rows_repeated_headers_and_totals_are_passed_over(tmp_path):
    rows = [["Paintings, 2024"], ["Date", "1 May"], [], HEADER, ROWS[0], ["", "", ""], HEADER, ROWS[1], ["Total", "2"]]
    for path in table(tmp_path / "t.csv", rows, None), workbook(tmp_path / "t.xlsx", rows):
        assert read(path) == READ
        assert [record.row for record in read_catalogue(path)] == [5, 8, 9]


def test_a_stray_separator_is_noticed_though_the_last_cell_is_empty(tmp_path):
    text = "id,title,artist,date,notes\n1,Harbour, evening,Ann,1900,\n2,Pears,Ben,1901,,\n3,Moor,Cy,1902,\n"
    assert [type(row) for row in read_catalogue(written(tmp_path, text))] == [RowProblem, Record, Record]


def test_other_programs_marks_on_numbers_are_dropped(tmp_path):
    assert read(written(tmp_path, 'id,title,year\n="007",A,1900.0\n')) == [("007", "A", None, "1900")]


@pytest.mark.parametrize("header", ["Nom,Prénom,Titre", "Cognome,Nome,Titolo", "Artist last,Artist first,Title"])
def test_an_artist_s_name_may_be_in_two_columns(tmp_path, header):
    assert read(written(tmp_path, f"{header}\nMonet,Claude,Iris\n")) == [("", "Iris", "Claude Monet", None)]


def test_an_empty_title_or_date_is_taken_from_its_second_column(tmp_path):
    path = written(tmp_path, "Title (English),Title (French),Date,Year\nSummer,Été,,1900\n,Hiver,c. 1850,1850\n")
    assert read(path) == [("", "Summer", None, "1900"), ("", "Hiver", None, "c. 1850")]
    assert read(path, mapping={"date": "Date"})[0][3] == ""


def test_a_repeated_placeholder_is_no_identifier(tmp_path):
    path = written(tmp_path, "id,title\n?,A\n?,B\nNULL,C\nNULL,D\nNA,E\n")
    assert [row[0] for row in read(path)] == ["", "", "", "", "NA"]


def test_a_heading_may_put_the_width_first(tmp_path):
    (record,) = read_catalogue(written(tmp_path, "Titel,Maße in cm (B x H)\nAbend,92 x 73\n"))
    assert (record.height_cm, record.width_cm) == (73, 92)


def test_a_table_with_no_header_is_refused_until_it_is_mapped_by_number(tmp_path):
    path = table(tmp_path / "t.csv", ROWS, None)
    with pytest.raises(ImportRefused, match="no header row"):
        read(path)
    assert read(path, mapping={"ref": "1", "title": "2", "artist": "3", "date": "4"}) == READ


def test_unknown_headings_can_be_mapped_by_name_or_number(tmp_path):
    path = table(tmp_path / "t.csv", ROWS, ["Sygnatura", "Teitl", "Arlunydd", "Blwyddyn"])
    with pytest.raises(ImportRefused, match=r"no title column.*2 “Teitl”"):
        read(path)
    assert read(path, mapping={"id": "sygnatura", "title": "TEITL", "artist": "3", "date": "4"}) == READ


def test_a_row_shifted_by_a_stray_comma_is_reported_and_not_misread(tmp_path):
    rows = list(read_catalogue(written(tmp_path, "title,artist\nA,B\nRain, Steam,Turner\n")))
    assert isinstance(rows[1], RowProblem) and rows[1].row == 3


def test_a_museum_s_years_are_used_unless_they_are_the_artist_s_life(tmp_path):
    def years(rows):
        path = table(tmp_path / "t.csv", rows, ["Title", "Date", "Begin Date", "End Date"])
        return [(row.values["year_from"], row.values["year_to"]) for row in map(ImportRow, read_catalogue(path))]

    assert years([["A", "c. 1830", "1825", "1835"], ["B", "n.d.", "1852", "1916"]]) == [(1825, 1835), (1852, 1916)]
    assert years([["A", "1896", "1841", "1918"], ["B", "n.d.", "1852", "1916"]]) == [(1896, 1896), (None, None)]


def test_sides_are_read_only_where_their_unit_is_known(tmp_path):
    def size(*header):
        record = next(read_catalogue(table(tmp_path / "t.csv", [["A", "10", "20,5"]], ["Title", *header])))
        return record.height_cm, record.width_cm

    assert size("Hauteur (cm)", "Largeur (cm)") == (10, 20.5)
    assert size("height_in", "width_in") == (25.4, 52.07)
    assert size("Height", "Width") == (None, None)


def test_the_day_a_record_was_made_is_not_the_painting_s_date(tmp_path):
    path = table(tmp_path / "t.csv", [["A", "2004-05-17", "1874"]], ["Titre", "Date_creation", "Millesime_de_creation"])
    assert read(path)[0][3] == "1874"


def test_first_names_and_surnames_in_two_columns_are_joined(tmp_path):
    path = table(tmp_path / "t.csv", [["A", "Monet", "Claude"]], ["Title", "Artist last name", "Artist first name"])
    assert read(path)[0][2] == "Claude Monet"


@pytest.mark.parametrize(
    "cell", ["images/Été.png", "IMAGES\\e\u0301te\u0301.PNG", "C:\\Me\\images\\Été.png", "Été.png"]
)
def test_an_image_is_found_as_windows_and_macos_name_it(tmp_path, cell):
    image = picture(tmp_path / "images" / "Été.png", 1)
    assert next(read_catalogue(table(tmp_path / "t.csv", [["A", cell]], ["title", "file"]))).image == image


def test_an_image_cannot_come_from_outside_the_folders_given(tmp_path):
    private = picture(tmp_path / "private" / "me.png", 1)
    picture(tmp_path / "in" / "holiday" / "beach.png", 2)
    (tmp_path / "in" / "link.png").symlink_to(private)
    (tmp_path / "in" / "door").symlink_to(private.parent)
    cells = ["../private/me.png", str(private), f"file://{private}", "link.png", "door/me.png", "beach.png", "x" * 999]
    path = table(tmp_path / "in" / "t.csv", [["A", cell] for cell in cells], ["title", "image"])
    assert all(record.image is None and record.image_problem for record in read_catalogue(path))
    assert [record.image for record in read_catalogue(path, images=private.parent)][:3] == [private] * 3


REAL = {
    "autry_objects.xlsx": (193, "81.G.2", None, None),
    "carnegie_paintings.json": (150, "cmoa:things/002867f4-e4cb-4dd2-acb7-4bbbca177001", "Pietro Consagra", "1958"),
    "cleveland_data.csv": (12, "74570", "Louis Rolland Trinquesse", "18th century"),
    "collectionbuilder_demo-metadata.csv": (7, "demo_001", "Pacific Photo Co.", "1910"),
    "moma_Artworks.csv": (150, "2", "Otto Wagner", "1896"),
    "moma_paintings_derived.csv": (150, "", "Joan Miró", "1935"),
    "nga_objects.csv": (4, "70238", "John Ruskin", "c. 1845"),
    "nmwa_wildlife_art.csv": (150, "3197", "William Acheff", "2000"),
    "nmwa_wildlife_art.xlsx": (2212, "168", "Jackson Miles Abbott", "1957"),
    "omeka_s_export.csv": (25, "2522", "", ""),
    "tate_artwork_data_2013.csv": (150, "1035", "Robert Blake", ""),
    "tate_artwork_data_current_header.csv": (3, "13031", "John Ruskin", "before 1877"),
}


@pytest.mark.parametrize("name", REAL)
def test_a_museum_s_own_export_is_read(shared, name):
    rows = read(shared / "exports" / name)
    assert (len(rows), rows[0][0], *rows[0][2:]) == REAL[name]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("crystal_bridges_objects.csv", "no title column"),
        ("nga_vangogh_no_header.csv", "no header row"),
        ("rijksmuseum_schilderijen_no_header.csv", "no header row"),
    ],
)
def test_a_museum_s_export_that_needs_a_mapping_says_so(shared, name, cause):
    with pytest.raises(ImportRefused, match=cause):
        read(shared / "exports" / name)
