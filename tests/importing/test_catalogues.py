"""Reading tables as people save them."""

import json
from datetime import date

import pytest
from openpyxl import Workbook

from museum.importing.matching.rows import values_of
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_encoding_and_separator_reads_the_same(tmp_path, encoding, separator):
    assert read(table(tmp_path / "t.csv", ROWS, HEADER, encoding, delimiter=separator)) == READ


@pytest.mark.parametrize("title", ["竟够到梨", "Ω", "Łódź", "Ночь", "É"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, title):
    assert read(written(tmp_path, f"title,id\n{title},009\nbob,008\nnew,007\n"))[0][1] == title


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
    path = written(tmp_path, "Title (French),Title (English),Date,Year\nÉté,Summer,,1900\n,Winter,c. 1850,1850\n")
    assert read(path) == [("", "Été", None, "1900"), ("", "Winter", None, "c. 1850")]
    assert read(path, mapping={"date": "Date"})[0][3] == ""


def test_a_repeated_placeholder_is_no_identifier(tmp_path):
    path = written(tmp_path, "id,title\n?,A\n?,B\nNULL,C\nNULL,D\nNA,E\n")
    assert [row[0] for row in read(path)] == ["", "", "", "", "NA"]


def test_json_paintings_are_found_beside_a_longer_list_and_inside_a_wrapper(tmp_path):
    records = [{"id": "rec1", "fields": {"Title": "Iris", "Artist": "Ann", "Date": "1900"}}]
    document = {"facets": [{"id": n, "name": f"Room {n}"} for n in range(3)], "records": records}
    assert read(written(tmp_path, json.dumps(document), "t.json")) == [("rec1", "Iris", "Ann", "1900")]


def test_a_heading_may_put_the_width_first(tmp_path):
    (record,) = read_catalogue(written(tmp_path, "Titel,Maße in cm (B x H)\nAbend,92 x 73\n"))
    assert (record.height_cm, record.width_cm) == (73, 92)


def test_a_cell_of_several_lines_is_one_row(tmp_path):
    path = written(tmp_path, 'sep=;\ntitle;description\nA;"one\ntwo"\nB;three\n')
    assert [(r.row, r.description) for r in read_catalogue(path)] == [(2, "one\ntwo"), (3, "three")]


def test_a_workbook_s_numbers_and_dates_become_text_and_its_best_sheet_is_read(tmp_path):
    book = Workbook()
    book.active["A1"] = "Read me"
    sheet = book.create_sheet()
    for column, cells in enumerate([("ID", 12), ("Title", 1984), ("Date", date(1921, 3, 5))], 2):
        sheet.cell(3, column, cells[0]), sheet.cell(4, column, cells[1])
    book.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx") == [("12", "1984", None, "1921-03-05")]
    assert [(r.row, r.title) for r in read_catalogue(tmp_path / "t.xlsx", mapping={"title": "2"})] == [(4, "12")]


def test_an_open_document_sheet_is_read(tmp_path):
    import zipfile

    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in [HEADER, *ROWS])
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest/>")
        ods.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="S">{rows}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    assert read(tmp_path / "t.ods") == READ


def test_json_is_read_however_it_is_wrapped(tmp_path):
    records = [{"id": r[0], "title": r[1], "creators": [{"name": r[2], "id": 9}], "date": r[3]} for r in ROWS]
    keyed = {record["id"]: {k: v for k, v in record.items() if k != "id"} for record in records}
    texts = [json.dumps(each) for each in (records, {"info": {"total": 2}, "data": {"items": records}}, keyed)]
    for text in [*texts, "\n".join(map(json.dumps, records))]:
        assert read(written(tmp_path, text, "t.json")) == READ


def test_a_table_with_no_header_is_refused_until_it_is_mapped_by_number(tmp_path):
    path = table(tmp_path / "t.csv", ROWS, None)
    with pytest.raises(ImportRefused, match="no header row"):
        read(path)
    assert read(path, mapping={"ref": "1", "title": "2", "artist": "3", "date": "4"}) == READ


def test_unknown_headings_can_be_mapped_by_name_or_number(tmp_path):
    path = table(tmp_path / "t.csv", ROWS, ["Sygnatura", "Tytuł", "Twórca", "Rok"])
    with pytest.raises(ImportRefused, match=r"no title column.*2 “Tytuł”"):
        read(path)
    assert read(path, mapping={"id": "sygnatura", "title": "TYTUŁ", "artist": "3", "date": "4"}) == READ


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.csv", "", "is empty"),
        ("t.csv", "id,title\n", "no rows"),
        ("t.csv", 'id,title\n1,"Open\n2,Next\n3,"Last"\n', "Row 2 has a quotation mark"),
        ("t.csv", "id,title\n1," + "x" * 1_000_001, "million characters"),
        ("t.csv", "\0\1\2\3" * 99, "not a table"),
        ("t.xlsx", "PK\3\4 broken", "damaged"),
        ("t.json", '[{"title": "A"},\n{"title"}]', "line 2"),
        ("t.json", "[" * 100_000, "nested too deeply"),
        ("t.json", "[1, 2]", "no records"),
    ],
    ids=lambda value: value[:20].encode().hex(),
)
def test_an_unreadable_file_is_refused_with_the_cause(tmp_path, name, text, cause):
    with pytest.raises(ImportRefused, match=cause):
        read(written(tmp_path, text, name))


def test_a_workbook_with_one_cell_in_its_far_corner_is_refused_before_it_is_loaded(tmp_path):
    book = Workbook()
    book.active["A1"], book.active["XFD1048576"] = "title", "x"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(ImportRefused, match="stray cells"):
        read(tmp_path / "t.xlsx")


def test_a_row_shifted_by_a_stray_comma_is_reported_and_not_misread(tmp_path):
    rows = list(read_catalogue(written(tmp_path, "title,artist\nA,B\nRain, Steam,Turner\n")))
    assert isinstance(rows[1], RowProblem) and rows[1].row == 3


def test_a_museum_s_years_are_used_unless_they_are_the_artist_s_life(tmp_path):
    def years(rows):
        path = table(tmp_path / "t.csv", rows, ["Title", "Date", "Begin Date", "End Date"])
        return [(values["year_from"], values["year_to"]) for values in map(values_of, read_catalogue(path))]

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
    "nmwa_wildlife_art.xlsx": (2213, "168", "Jackson Miles Abbott", "1957"),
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
