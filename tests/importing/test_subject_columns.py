"""Which columns hold subjects, and how their cells are parted."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from museum.importing.parsing.lists import MOST_NAMES, join_names, split_names
from tests.support.catalogues import picture, run, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def read(tmp_path):
    """The subjects of each row of a table with these columns beside its titles."""

    def read(header, *rows, options=()):
        path = table(tmp_path / "t.csv", [[f"Work {n}", *row] for n, row in enumerate(rows)], ["Title", *header])
        return [each["subjects"] for each in run(path, "--dry-run", *options)["paintings"]]

    return read


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (
            ["Saint John, the Baptist", "Sea|Boats; small"],
            [["Saint John, the Baptist"], ["Boats; small", "Sea"]],
        ),
        (["Venice, Italy; Canals;", "Paris, France"], [["Canals", "Venice, Italy"], ["Paris, France"]]),
        (["Venice, Italy\r\nCanals", "Dogs;\nCats"], [["Canals", "Venice, Italy"], ["Cats", "Dogs"]]),
        (["sea, boats", "Mary (Virgin, Saint), angels"], [["boats", "sea"], ["angels", "Mary (Virgin, Saint)"]]),
        (['"Venice, Italy", canals', 'the "Mona" type'], [["canals", "Venice, Italy"], ['the "Mona" type']]),
        (["['Sea', \"St John's, Malta\"]", "[]"], [["Sea", "St John's, Malta"], []]),
        (["Sea| SEA |sea.|Café|cafe||", "Washington, D.C."], [["Café", "Sea"], ["Washington, D.C."]]),
        (["Unknown", "n/a", "Non renseigné; Mer", "?", "NULL", "k.A."], [[], [], ["Mer"], [], [], []]),
        (
            ["Sea|https://example.org/sea|Q165", "1848|Boats|Men|War|sh85015148"],
            [["Sea"], ["1848", "Boats", "Men", "War"]],
        ),
        (["山水|鳥", "Ночь"], [["山水", "鳥"], ["Ночь"]]),
    ],
)
def test_a_columns_cells_are_parted_by_its_surest_separator(read, cells, expected):
    assert read(["Subjects"], *([cell] for cell in cells)) == expected


@pytest.mark.parametrize(("usual", "stray"), [(",", ";"), (",", "|"), (";", "|"), (";", "\n")])
def test_one_stray_separator_does_not_change_the_columns(read, usual, stray):
    cells = [f"boats{stray} sea", *[f"boats{usual} sea"] * 20]
    assert read(["Keywords"], *([cell] for cell in cells)) == [["boats", "sea"]] * 21


@pytest.mark.parametrize(
    "header",
    [
        ["Subject 1", "Subject 2", "Subject 3"],
        ["Schlagwort1", "Schlagwort2", "Schlagwort3"],
        ["dc:subject", "dc:subject", "dc:subject"],
        ["tags/0/term", "tags/1/term", "tags/2/term"],
        ["Subject", "Subject.1", "Subject.2"],
    ],
)
def test_numbered_columns_are_read_together(read, header):
    rows = ["Venice, Italy", "Canals", ""], ["", "", "Dogs"]
    assert read(header, *rows) == [["Canals", "Venice, Italy"], ["Dogs"]]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Subjects", "http://vocab.example/300132294|http://vocab.example/300343641"),
        ("Subjects", "TM-122|TM-120"),
        ("Iconography", "25F23(LION); 11H(JOHN THE BAPTIST)"),
        ("Tag", "12"),
        ("Subject ID", "sea"),
        ("Materia", "olio su tela"),
        ("Materia/Soporte", "Pergamino"),
    ],
)
def test_identifiers_and_materials_are_no_subjects(read, heading, cell):
    assert read([heading], [cell]) == [[]]


def test_the_column_of_words_is_preferred_and_can_be_chosen_or_left_out(read):
    header, row = (
        ["Subjects", "Tags", "Tags AAT URL", "Field 1", "Field 2"],
        ["Q165", "Sea", "https://a.test/1", "x", "y"],
    )
    assert read(header, row) == [["Sea"]]
    assert read(header, row, options=["--map", "subjects=Field 1"]) == [["x"]]
    assert read(header, row, options=["--map", "subjects="]) == [[]]


@pytest.mark.parametrize("heading", ["Soggetto", "Subject title"])
def test_a_heading_that_can_mean_the_title_does_so_first(read, tmp_path, heading):
    (alone,) = run(table(tmp_path / "a.csv", [["1", "Marina"]], ["ID", heading]), "--dry-run")["paintings"]
    assert (alone["title"], alone["subjects"]) == ("Marina", [])
    assert read([heading], ["Marina"]) == [["Marina"]]


def test_subjects_that_read_like_headings_are_not_taken_for_a_header(read):
    names = ["Motif", "Subject 1", "Subject 2", "Subject 3", "Theme", "Topic"]
    assert read(["Tags"], ["|".join(names)], ["Sea"]) == [names, ["Sea"]]


def test_tags_that_mark_rows_as_private_still_hold_them_back(tmp_path):
    image = picture(tmp_path / "a.png", 1).name
    rows = [["One", "private", image], ["Two", "public", image]]
    result = run(table(tmp_path / "t.csv", rows, ["Title", "Keywords", "Image"]), "--dry-run")
    assert [each["row"] for each in result["unpublished"]] == [2]
    assert [each["subjects"] for each in result["paintings"]] == [[], []]


@pytest.mark.parametrize(
    "listed",
    [
        lambda names: {"subjects": names},
        lambda names: {"tags": [{"term": name, "AAT_URL": "https://a.test/1"} for name in names]},
        lambda names: {"subjects": [{"id": 7, "title": name, "url": "https://a.test/1"} for name in names]},
        lambda names: {"fields": {"Keywords": [{"id": 7, "name": name} for name in names]}},
    ],
)
def test_each_item_of_a_json_list_is_one_subject(tmp_path, listed):
    path = tmp_path / "t.json"
    for subjects in ([["Venice, Italy"], []], [["Boats", "Venice, Italy"], ["Dogs"]]):
        path.write_text(json.dumps([{"title": f"Work {n}"} | listed(names) for n, names in enumerate(subjects)]))
        assert [each["subjects"] for each in run(path, "--dry-run")["paintings"]] == subjects


def test_a_row_over_the_limit_is_reported_and_a_long_name_is_cut(tmp_path):
    names = [f"Thing {n}" for n in range(MOST_NAMES + 1)]
    rows = [["One", "|".join(names)], ["Two", "|".join(names[1:])], ["Three", "x" * 300]]
    result = run(table(tmp_path / "t.csv", rows, ["Title", "Tags"]), "--dry-run")
    assert [len(each["subjects"]) for each in result["paintings"]] == [0, MOST_NAMES, 1]
    assert result["paintings"][2]["subjects"] == ["x" * 255]
    assert result["problems"] == [{"row": 2, "message": "It has over 100 subjects, so they were not read."}]


@given(st.lists(st.text("ab |;,\"'()[]", min_size=1).map(str.strip).filter(bool)), st.sampled_from([";", "|\n;,"]))
def test_joined_names_are_read_back_exactly(names, separators):
    assert split_names(join_names(names), separators) == names


def test_real_exports(shared):
    def subjects(name):
        return [each["subjects"] for each in run(shared / "exports" / name, "--dry-run")["paintings"]]

    met = {name for row in subjects("met_MetObjects_excel_semicolon_cp1252.csv") for name in row}
    assert met and not any("http" in name or "|" in name for name in met)
    assert subjects("collectionbuilder_demo-metadata.csv")[0][:2] == ["buildings", "campuses"]
