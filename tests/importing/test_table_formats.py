"""Opening CSV, workbooks and JSON."""

import json
from datetime import date

import pytest
from openpyxl import Workbook

from museum.importing.records import ImportRefused, Record
from museum.importing.sources.catalogue import read_catalogue
from tests.support.catalogues import table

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


def test_json_paintings_are_found_beside_a_longer_list_and_inside_a_wrapper(tmp_path):
    records = [{"id": "rec1", "fields": {"Title": "Iris", "Artist": "Ann", "Date": "1900"}}]
    document = {"facets": [{"id": n, "name": f"Room {n}"} for n in range(3)], "records": records}
    assert read(written(tmp_path, json.dumps(document), "t.json")) == [("rec1", "Iris", "Ann", "1900")]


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
