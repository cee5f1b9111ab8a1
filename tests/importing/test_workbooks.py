"""What a workbook shows besides its values."""

import zipfile
from datetime import date

import pytest
import xlsxwriter

from museum.models import Painting
from tests.support.catalogues import picture, run
from tests.support.sources import opened

pytestmark = pytest.mark.django_db


@pytest.fixture
def book(tmp_path):
    """Three rows under ID, Title, Artist and Photo. Closing it saves it."""
    book = xlsxwriter.Workbook(tmp_path / "t.xlsx")
    book.sheet = book.add_worksheet("Works")
    for row, cells in enumerate([["ID", "Title", "Artist", "Photo"], ["a", "Harbour"], ["b", "Jug"], ["c", "Road"]]):
        book.sheet.write_row(row, 0, cells)
    return book


def read(book):
    book.close()
    return opened(book.filename)


def test_a_merged_cell_covers_its_rows_and_no_others(book):
    book.sheet.merge_range("C2:C3", "Ann Lee")
    assert [record.artist for record in read(book).records] == ["Ann Lee", "Ann Lee", ""]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (1985.1, "0.00", "1985.10"),
        (7, "000", "007"),
        (42, '"INV-"0000', "INV-0042"),
        (1985.125, "0.0", "1985.125"),
        (1985, "#,##0", "1985"),
        (1985, "0.00", "1985"),
        (date(1951, 1, 1), "yyyy", "1951"),
    ],
)
def test_a_number_is_read_as_shown_but_never_rounded(book, value, code, shown):
    book.sheet.write("A2", value, book.add_format({"num_format": code}))
    assert read(book).records[0].ref == shown


def test_what_is_hidden_is_reported_and_its_rows_wait_as_drafts(book, tmp_path):
    book.sheet.write_column("D2", [picture(tmp_path / f"{n}.png", n).name for n in range(3)])
    book.sheet.set_row(2, options={"hidden": True})
    book.sheet.set_column("D:D", options={"hidden": True})
    book.add_worksheet("Valuations").hide()
    notes = " ".join(read(book).notes)
    assert all(words in notes for words in ("not read: Valuations", "the rest: Photo", "drafts: 3."))
    assert [each["row"] for each in run(book.filename)["unpublished"]] == [3]
    assert sorted(Painting.objects.published().values_list("title", flat=True)) == ["Harbour", "Road"]


def test_pasted_pictures_go_to_their_rows(book, tmp_path):
    book.sheet.insert_image("F1", picture(tmp_path / "logo.png", 0))
    book.sheet.insert_image("D2", picture(tmp_path / "a.png", 1))
    book.sheet.embed_image("D4", picture(tmp_path / "c.png", 2))
    source = read(book)
    files = [record.image and record.image.fetch(tmp_path / "out").read_bytes() for record in source.records]
    assert files == [(tmp_path / "a.png").read_bytes(), None, (tmp_path / "c.png").read_bytes()]
    assert source.notes[-1].endswith("not used: 1.")


def test_a_link_gives_the_image_and_leaves_a_title_alone(book, tmp_path):
    book.sheet.write_url("D2", f"external:{picture(tmp_path / 'a.png', 1).name}", string="view")
    book.sheet.write_formula("D3", '=HYPERLINK("https://example.org/b.jpg?a=1&b=2","view")', value="view")
    book.sheet.write_url("B4", "https://example.org/road", string="Road")
    records = read(book).records
    assert [record.image_name for record in records] == ["a.png", "https://example.org/b.jpg?a=1&b=2", ""]
    assert records[2].title == "Road"


def test_an_open_document_sheet_is_read_as_shown_too(tmp_path):
    def cell(text, more='office:value-type="string"'):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    merged = cell("Ann Lee", 'office:value-type="string" table:number-rows-spanned="2"')
    rows = (
        f"<table:table-row>{cell('ID')}{cell('Title')}{cell('Artist')}</table:table-row><table:table-row>"
        + cell("1985.10", 'office:value-type="float" office:value="1985.1"')
        + f'{cell("Jug")}{merged}</table:table-row><table:table-row table:visibility="collapse">'
        + f"{cell('b')}{cell('Road')}<table:covered-table-cell/></table:table-row>"
    )
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest/>")
        ods.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="S">{rows}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    found = [(record.ref, record.artist, bool(record.held_back)) for record in opened(tmp_path / "t.ods").records]
    assert found == [("1985.10", "Ann Lee", False), ("b", "Ann Lee", True)]


@pytest.mark.parametrize("more", [[], ["Style", "Genre"]])
def test_a_header_on_two_rows_is_read_as_one(tmp_path, more):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        sheet = book.add_worksheet()
        for cells, text in {"A1:A2": "No", "B1:B2": "Title", "C1:D1": "Artist", "E1:F1": "Size, cm"}.items():
            sheet.merge_range(cells, text)
        sheet.write_row("C2", ["Name", "Dates", "Height", "Width", *more])
        sheet.write_row("A3", [1, "Jug", "Ann Lee", "1850-1920", 50, 60])
    source = opened(tmp_path / "t.xlsx")
    (work,) = source.records
    assert (work.row, work.title, work.artist, work.height_cm, work.width_cm) == (3, "Jug", "Ann Lee", 50, 60)
    assert not source.problems and not source.columns
