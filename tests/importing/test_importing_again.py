"""A corrected file updates, a different one never overwrites, and the curator's edits last."""

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from museum.models import Artist, ArtistAlias, Painting, Source, Style
from tests.support.catalogues import (
    HEADER,
    OURS,
    THEIRS,
    collection,
    counts,
    edited,
    painting,
    picture,
    run,
    table,
    titles,
    workbook,
)

pytestmark = pytest.mark.django_db


def without_ids(path, rows):
    return table(path, [row[1:4] for row in rows], HEADER[1:4])


def test_a_corrected_file_updates_though_it_was_moved_resaved_and_reordered(ours, tmp_path):
    rows = [[int(row[0]), *row[1:]] for row in reversed(edited(OURS, 0, title="Nymphéas", date="1907"))]
    result = run(workbook(tmp_path / "final version.xlsx", [HEADER, *rows]))
    assert (counts(result), result["problems"]) == ((0, 1, 3), [])
    assert (painting("1").title, painting("1").year_to, painting("1").status) == ("Nymphéas", 1907, "hung")


@pytest.mark.parametrize("cells", [{"title": "Nymphéas"}, {"artist": "Édouard Manet"}, {"date": "1920"}])
def test_a_file_of_just_the_corrected_row_updates(ours, cells):
    assert counts(run(table(ours, edited(OURS, 0, **cells)[:1]))) == (0, 1, 0)


def test_a_different_file_of_the_same_name_and_ids_is_added_beside_it(ours):
    assert counts(run(collection(ours.parent, THEIRS))) == (4, 0, 0)
    assert titles() == [row[1] for row in OURS + THEIRS]
    assert [source.name for source in Source.objects.order_by("pk")] == ["catalogue.csv", "catalogue.csv (2)"]
    assert counts(run(table(ours, edited(THEIRS, 1, title="Three Pears")))) == (0, 1, 3)
    assert counts(run(collection(ours.parent, OURS))) == (0, 0, 4)


def test_two_lists_of_bare_titles_stay_apart(tmp_path):
    for rows in OURS, THEIRS:
        assert counts(run(table(tmp_path / "t.csv", [row[:2] for row in rows], HEADER[:2]))) == (4, 0, 0)


@pytest.mark.parametrize(("answer", "outcome"), [(["--as-new"], (4, 0, 0)), (["--update", "catalogue.csv"], (0, 2, 2))])
def test_a_file_that_is_half_the_same_needs_an_answer(ours, tmp_path, answer, outcome):
    path = collection(tmp_path / "other", OURS[:2] + THEIRS[2:])
    with pytest.raises(CommandError, match=r"Row 4, “Moorland”.*Rain, Steam.*--update.*--as-new"):
        run(path)
    assert titles() == [row[1] for row in OURS]
    assert counts(run(path, *answer)) == outcome


def test_a_row_that_became_another_work_is_pointed_out(ours):
    (problem,) = run(collection(ours.parent, OURS[:3] + THEIRS[3:]))["problems"]
    assert problem["row"] == 5 and "The Cradle" in problem["message"]


def test_lists_whose_titles_differ_by_a_letter_are_not_taken_for_one(tmp_path):
    run(table(tmp_path / "t.csv", [[n, f"Painting A{n}", "Ann", "1900", ""] for n in range(3)]))
    with pytest.raises(CommandError, match="not clear"):
        run(table(tmp_path / "t.csv", [[n, f"Painting B{n}", "Ann", "1900", ""] for n in range(3)]))


def test_renumbered_rows_follow_their_paintings(ours):
    rows = [[str(number), *row[1:]] for number, row in enumerate([[*THEIRS[0][:4], ""], *OURS], 1)]
    for outcome in (1, 0, 4), (0, 0, 5):
        assert counts(run(table(ours, rows))) == outcome
    assert titles() == [row[1] for row in [*OURS, THEIRS[0]]]


def test_identifiers_that_a_spreadsheet_turned_into_numbers_still_match(tmp_path):
    run(table(tmp_path / "t.csv", [[f"00{row[0]}", *row[1:]] for row in OURS]))
    assert counts(run(table(tmp_path / "t.csv", edited(OURS, 0, title="Water Lillies")))) == (0, 1, 3)
    assert painting("001").title == "Water Lillies"


def test_a_table_with_no_identifiers_can_be_corrected_and_given_some_later(tmp_path):
    path = tmp_path / "t.csv"
    run(without_ids(path, OURS))
    ref = Painting.objects.get(title="Water Lilies").ref
    corrected = edited(edited(OURS, 0, title="Waterlilies"), 1, date="1658")
    assert counts(run(without_ids(path, corrected[::-1]))) == (0, 2, 2)
    assert painting(ref).title == "Waterlilies"
    assert counts(run(table(path, corrected))) == (0, 4, 0)
    assert painting("1").title == "Waterlilies"


def test_alike_rows_with_no_identifiers_are_separate_paintings(tmp_path):
    path = table(tmp_path / "t.csv", [["Untitled", "Mark Rothko"]] * 3, ["title", "artist"])
    assert [counts(run(path)), counts(run(path))] == [(3, 0, 0), (0, 0, 3)]


def test_a_new_version_of_a_subject_does_not_replace_the_old_one(tmp_path):
    run(without_ids(tmp_path / "a.csv", OURS))
    later = [["", "Water Lilies", "Claude Monet", "1919"], *THEIRS]
    assert counts(run(without_ids(tmp_path / "b.csv", later))) == (5, 0, 0)


def test_a_file_that_joins_two_earlier_ones_updates_both(tmp_path):
    run(table(tmp_path / "a.csv", OURS[:2]))
    run(table(tmp_path / "b.csv", OURS[2:]))
    assert counts(run(table(tmp_path / "all.csv", edited(OURS, 3, date="1873")))) == (0, 1, 3)


def test_the_curator_s_edits_last_unless_the_file_changes_the_same_field(ours):
    Painting.objects.filter(ref="1").update(title="Mine", date="my date", status="withdrawn", genre="garden")
    assert counts(run(ours)) == (0, 0, 4)
    assert counts(run(table(ours, edited(OURS, 0, date="1907")))) == (0, 1, 3)
    kept = painting("1")
    assert (kept.title, kept.date, kept.status, kept.genre) == ("Mine", "1907", "withdrawn", "garden")


def test_an_empty_cell_clears_only_what_the_file_had_filled(ours):
    Painting.objects.filter(ref="1").update(genre="garden")
    run(table(ours, [[*row, ""] for row in edited(OURS, 0, date="")], [*HEADER, "genre"]))
    assert (painting("1").date, painting("1").year_from, painting("1").genre) == ("", None, "garden")


def test_a_merged_artist_stays_merged_for_old_rows_and_new(ours):
    monet = Artist.objects.get(name="Claude Monet")
    Painting.objects.filter(ref="4").update(artist=monet)
    Artist.objects.get(name="Berthe Morisot").delete()
    ArtistAlias.objects.create(key="berthe morisot", name="Berthe Morisot", artist=monet)
    run(table(ours, [*OURS, ["5", "Summer's Day", "Morisot, Berthe", "1879", ""]]))
    assert painting("4").artist == painting("5").artist == monet


def test_a_file_s_style_replaces_an_inferred_one(ours):
    Painting.objects.update(style=Style.objects.create(name="Baroque"), style_inferred=True)
    run(table(ours, [[*row, "baroque" if row[0] == "2" else ""] for row in OURS], [*HEADER, "style"]))
    assert [(p.style.name, p.style_inferred) for p in map(painting, "12")] == [("Baroque", True), ("Baroque", False)]


def test_a_new_scan_replaces_the_picture_but_an_old_one_leaves_the_curator_s(ours):
    mine, old = painting("3").picture, painting("2").picture
    Painting.objects.filter(ref="1").update(picture=mine)
    collection(ours.parent)
    picture(ours.parent / "2.png", "rescanned")
    assert counts(run(ours)) == (0, 1, 3)
    assert painting("1").picture == mine and painting("2").picture != old


def test_a_list_that_shares_only_a_title_does_not_overwrite(tmp_path):
    path = tmp_path / "t.csv"
    run(table(path, [["1", "Self-Portrait", "Ann Ayre", "1650", ""]]))
    assert counts(run(table(path, [["1", "Self-Portrait", "Cy Cole", "1920", ""]]))) == (1, 0, 0)
    with pytest.raises(CommandError, match="not clear"):
        run(table(path, [["1", "Self-Portrait", "Di Dean", "", ""]]))


def test_a_list_with_every_title_translated_is_not_silently_doubled(tmp_path):
    path, header = tmp_path / "t.csv", HEADER[:3]
    run(table(path, [["1", "Harbour", "Ann"], ["2", "Pears", "Ben"]], header))
    with pytest.raises(CommandError, match="not clear"):
        run(table(path, [["1", "Port", "Ann"], ["2", "Poires", "Ben"]], header))


@pytest.mark.parametrize(
    ("old", "new", "outcome"), [("Harbor", "Harbour", (0, 1, 1)), ("Composition II", "Composition III", (1, 0, 1))]
)
def test_a_title_is_corrected_in_a_table_with_no_identifiers_or_dates(tmp_path, old, new, outcome):
    path, header = tmp_path / "t.csv", HEADER[1:3]
    run(table(path, [[old, "Ann"], ["Pears", "Ann"]], header))
    assert counts(run(table(path, [["Pears", "Ann"], [new, "Ann"]], header))) == outcome


def test_a_table_with_no_identifiers_can_gain_its_dates(tmp_path):
    run(table(tmp_path / "t.csv", [row[1:3] for row in OURS], HEADER[1:3]))
    assert counts(run(without_ids(tmp_path / "t.csv", OURS))) == (0, 4, 0)


def test_an_unchanged_source_takes_no_query_for_each_row(feed):
    def queries(count):
        more = {"style": "Baroque", "subjects": ["Boats"], "images": ["a", "b"], "labels": {"Frame": "Gilt"}}
        works = [feed.work(str(n), makers=["Ann Ayre", "Ben Brook"] if n % 2 else None, **more) for n in range(count)]
        feed(*works)
        with CaptureQueriesContext(connection) as captured:
            assert counts(feed(*works)) == (0, 0, count)
        return len(captured)

    assert queries(2) == queries(12)
