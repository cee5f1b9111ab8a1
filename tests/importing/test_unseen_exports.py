"""Tables as other systems and volunteers write them, where a guess would be wrong or would show too much."""

import pytest

from museum.dates import read_years
from museum.dimensions import read_dimensions
from museum.importing.parsing.artists import read_makers
from museum.licences import is_copyright
from museum.models import Painting
from tests.support import catalogues
from tests.support.tables import read_text


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("Description (internal)", "description"),
        ("Provenance [confidential]", "provenance"),
        ("Credit (do not publish)", "credit"),
        ("Owner", "credit"),
        ("Date (acquired)", "date"),
        ("Dimensions (framed)", "dimensions"),
    ],
)
def test_a_column_that_is_private_or_about_something_else_fills_no_field(tmp_path, heading, field):
    table = read_text(tmp_path, f"Title,Artist,{heading}\nMill,Ann Lee,Mrs Day 1990\n")
    assert (table.of(field), list(table.unused)) == ([None], [heading])


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Title,Artist,Dates\nMill,Ann Lee,1903-1980", "artist_dates", "1903-1980"),
        ("Title,Artist,Dates\nMill,Ann Lee,1600-1699", "date", "1600-1699"),
        ("Title,Record creator\nMill,Sue Day", "artist", None),
        ("Title,Artist,First name,Last name\nMill,,Sue,Day\nSea,Bo Ek,Al,Day", "artist", ""),
        ("Title,Artist,Attribution\nMill,Rubens,Formerly attributed to Van Dyck", "artist", "Rubens"),
        ('Title,Height (mm),Width (mm)\nMill,"1,200",800', "height_cm", 120),
        ('Title,Subject\nMill,"Washington, George, 1732-1799"', "subjects", ["Washington, George, 1732-1799"]),
    ],
)
def test_a_cell_is_read_for_whom_or_what_it_is_about(tmp_path, text, field, value):
    assert read_text(tmp_path, text).of(field)[0] == value


@pytest.mark.parametrize(
    ("heading", "public", "private"),
    [("May we show this on the website?", "Yes", "No"), ("eMuseum", "1", "0"), ("Disposal date", "", "2001")],
)
def test_other_wordings_keep_a_row_from_the_public(tmp_path, heading, public, private):
    table = read_text(tmp_path, f"Title,Artist,{heading}\nMill,Ann Lee,{public}\nSea,Ann Lee,{private}\n")
    assert [each.status for each in table.of("visibility")] == ["hung", "draft"]


def test_the_works_of_a_series_are_not_its_parts(tmp_path):
    table = read_text(tmp_path, "ID,Title,Parent,Image\n1,Harbour series,,\n2,Dawn,1,a.jpg\n3,Dusk,1,b.jpg\n")
    assert table.of("title") == ["Harbour series", "Dawn", "Dusk"]


def test_a_size_without_the_frame_is_the_paintings(tmp_path):
    assert read_text(tmp_path, "Title,Dimensions (without frame)\nMill,50 x 60 cm\n").of("height_cm") == [50]


def test_a_column_of_artists_numbers_is_listed_as_not_used(tmp_path):
    assert list(read_text(tmp_path, "ID,Title,Creators\n1,Mill,23|67\n2,Sea,9\n").unused) == ["Creators"]


@pytest.mark.parametrize(
    ("text", "works"),
    [
        ("ID,Title,Artist\n1,Mill,Ann Lee\n1,Mill,Bo Ek\n", 1),
        ("ID,Title,Artist\n1,Mill,Ann Lee\n1,,Bo Ek\n", 1),
        ("ID,Title,Artist,Date\n1,Untitled,Ann Lee,1950\n1,Untitled,Bo Ek,1950\n", 1),
        ("ID,Title,Artist\nTBC,Mill,Ann Lee\nTBC,Mill,Bo Ek\n", 2),
        ("ID,Title,Artist\n1,Untitled,Ann Lee\n1,Untitled,Bo Ek\n", 2),
        ("ID,Title,Artist,Description\n1,Mill,Ann Lee,Red\n1,Mill,Bo Ek,Blue\n", 2),
    ],
)
def test_an_identifier_alone_does_not_make_two_artists_rows_one_work(tmp_path, text, works):
    table = read_text(tmp_path, text)
    assert (len(table.records), "row 3 into row 2" in table.notes) == (works, works == 1)


def test_a_title_in_capitals_is_no_heading_in_a_list_without_sections(tmp_path):
    text = "Title,Artist,Date\nHarbour,Ann Lee,1900\nSUNSET,,\nMill,Ann Lee,1901\nLane,Bo Ek,1902\nBarn,Bo Ek,1903\n"
    assert "SUNSET" in read_text(tmp_path, text).of("title")


@pytest.mark.parametrize(
    "cell",
    [
        "<img alt='A' data-src='small.jpg' src='https://example.org/a.jpg?x=1&amp;y=2'>",
        "<a href='https://example.org/a.jpg?x=1&y=2'><img src=https://example.org/small.jpg></a>",
        "<a href='https://example.org/page'><img src='https://example.org/a.jpg?x=1&y=2'/> View</a>",
    ],
)
def test_an_image_cell_may_be_html(tmp_path, cell):
    assert read_text(tmp_path, f"Title,Image\nMill,{cell}\n").of("image_name") == ["https://example.org/a.jpg?x=1&y=2"]


@pytest.mark.parametrize(
    ("text", "name", "qualifier"),
    [
        ("Rembrandt Workshop", "Rembrandt", "workshop"),
        ("Cranach-Werkstatt", "Cranach", "Werkstatt"),
        ("Umkreis Lucas Cranach", "Lucas Cranach", "Umkreis"),
        ("Jan Steen zugeschrieben", "Jan Steen", "zugeschrieben"),
        ("In the circle of Rubens", "Rubens", "in the circle of"),
        ("?Jan Steen", "Jan Steen", "?"),
        ("Smith, John RA", "John Smith RA", ""),
        ("Leonardo, da Vinci, 1452-1519", "Leonardo da Vinci", ""),
        ("Smith, R.A.", "R.A. Smith", ""),
    ],
)
def test_what_stands_bare_beside_a_name_is_told_from_it(text, name, qualifier):
    assert [(maker.name, maker.qualifier) for maker in read_makers(text)] == [(name, qualifier)]


@pytest.mark.parametrize(
    "name",
    [
        *("Omega Workshop", "Walt Disney Studio", "Dutch School", "John Smith, R.A.", "Frederic, Lord Leighton"),
        *("Anna Ancher, f. Brøndum", "Albert Namatjira, Western Arrernte", "Ivan Aivazovsky / Иван Айвазовский"),
    ],
)
def test_one_maker_stays_whole(name):
    assert [(maker.name, maker.qualifier) for maker in read_makers(name)] == [(name, "")]


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("n.d. (presented 1932)", (None, None)),
        ("acquired May 5, 1987", (None, None)),
        ("artist died 1920", (None, None)),
        ("1350 H.", (None, None)),
        ("1885, purchased 1920", (1885, 1885)),
        ("1. H. 16. Jh.", (1500, 1549)),
        ("1856 avant", (1846, 1856)),
        ("195-", (1950, 1959)),
        ("'800", (1800, 1899)),
    ],
)
def test_only_the_years_of_the_making_count(text, years):
    assert read_years(text) == years


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("70 x 80 cm incl. frame", (None, None)),
        ("70 x 80 cm (inkl. Rahmen)", (None, None)),
        ("Crate: 100 x 120 cm; canvas: 50 x 60 cm", (50, 60)),
        ("Image: 460mm (width), 370mm (height)", (37, 46)),
        ("1' 6\" x 2'", (45.72, 60.96)),
    ],
)
def test_only_the_size_of_the_painting_counts(text, size):
    assert read_dimensions(text) == size


@pytest.mark.parametrize(
    ("heading", "cell", "restricted"),
    [
        ("Copyright", "Ann Lee", True),
        ("Copyright", "The artist", True),
        ("Bildrechte", "Nachlass der Künstlerin", True),
        ("Out of copyright", "no", True),
        ("Rights cleared", "no", True),
        ("Rights cleared", "yes", False),
        ("copyrightStatusLabel", "copyrighted", True),
        ("Rights", "Contact us for copyright information", True),
        ("Rights", "No known copyright restrictions. Contact us for copyright information.", False),
        ("Rights", "The copyright on this work has expired", False),
    ],
)
def test_copyright_is_read_in_plain_words(tmp_path, heading, cell, restricted):
    (rights,) = read_text(tmp_path, f'Title,Artist,{heading}\nMill,"Lee, Ann",{cell}\n').of("rights")
    assert is_copyright(rights) == restricted


def test_notes_on_rights_restrict_a_work_and_are_not_shown(tmp_path):
    table = read_text(tmp_path, "Title,Copyright notes\nMill,Her son holds the copyright: ring him\nSea,Checked\n")
    assert (table.of("rights"), list(table.unused)) == (["In copyright", ""], ["Copyright notes"])


def test_under_a_vague_object_type_the_medium_says_what_is_a_painting(db, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text(
        "Title,Classification,Medium\nA,Paintings,Oil\nB,Fine Art,Oil on canvas\nC,Fine Art,Bronze\n"
        "D,Furniture,Oil on wood\n"
    )
    catalogues.run(path, "--publish-without-image")
    assert sorted(Painting.objects.published().values_list("title", flat=True)) == ["A", "B"]


def test_a_refused_permission_restricts_and_its_note_stays_private(tmp_path):
    table = read_text(tmp_path, "Title,Image permission\nMill,Refused by Mrs Day\nSea,no\nSky,Given in 2019\n")
    assert table.of("rights") == ["In copyright", "In copyright", ""]
    assert list(table.unused) == ["Image permission"]


def test_an_unknown_word_in_brackets_is_a_role_unless_it_has_a_capital():
    makers = read_makers("Jan Brueghel (paysage); Jacopo Robusti (Tintoretto); Alexandre Dumas (fils)")
    assert [(maker.name, maker.role) for maker in makers] == [
        ("Jan Brueghel", "paysage"),
        ("Jacopo Robusti (Tintoretto)", ""),
        ("Alexandre Dumas (fils)", ""),
    ]
