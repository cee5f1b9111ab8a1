"""Rows that are marked as not public stay so, and an import shows only what an import had hidden."""

import io
import json

import pytest
from django.core.management import call_command

from museum import bulk_edits
from museum.importing.sources.catalogue import read_catalogue
from museum.importing.writing.undoing import undo
from museum.models import Import, Painting
from tests.support.catalogues import HEADER, OURS, collection, counts, exported, painting, picture, run, saved, table
from tests.support.collection import add_painting
from visitors.models import Rating, Visitor


def statuses(path):
    return [record.visibility.status if record.visibility else "hung" for record in read_catalogue(path)]


def column(folder, heading, cells):
    return table(
        folder / "t.csv", [[f"Work {n}", cell, "1900"] for n, cell in enumerate(cells)], ["Title", heading, "Date"]
    )


def marked(folder, *cells):
    collection(folder)
    return table(
        folder / "catalogue.csv", [[*row, cell] for row, cell in zip(OURS, cells, strict=True)], [*HEADER, "Status"]
    )


def shown():
    return sorted(Painting.objects.hung().values_list("ref", flat=True))


@pytest.mark.parametrize(
    ("heading", "public", "hidden"),
    [
        *(("o:is_public", "1", "0"), ("PublicAccess", "-1", "0"), ("ISPUBLIC", "TRUE", "FALSE"), ("access", "1", "0")),
        *(
            ("post_status", "publish", "pending"),
            ("AdmPublishWebNoPassword", "Yes", "No"),
            ("Publish to web?", "Y", "N"),
        ),
        *(("Visibility", "Public", "none"), ("Public (y/n)", "x", ""), ("Show on website", "✓", "")),
        *(("Private", "", "x"), ("Hidden", "no", "yes"), ("Do not publish", "FALSE", "TRUE"), ("Embargo", "", "2031")),
        *(("Not for publication", "0", "1"), ("Public/Private", "public", "private"), ("Status", "", "Not published")),
        *(("published_at", "2021-03-04T10:00:00Z", ""), ("Status", "Published", ""), ("Active", "1", "0")),
        *(("Statut", "Publié", "Brouillon"), ("En ligne", "oui", "non"), ("Veröffentlicht", "WAHR", "FALSCH")),
        *(("Publikationsstatus", "freigegeben", "in Arbeit"), ("Sichtbarkeit", "öffentlich", "nicht öffentlich")),
        *(("Openbaar", "ja", "nee"), ("Estado", "Publicado", "Borrador"), ("Pubblicato", "sì", "no")),
        *(("Статус", "Опубликовано", "Черновик"), ("公開", "はい", "いいえ"), ("Stage", "live", "draft")),
        *(("Status", "published", "ask the lender"), ("Public", "yes", "yes?"), ("Public", "1", "NULL")),
        *(("Hide from public", "no", "yes"), ("Hidden on website", "", "x"), ("Exclude from web", "", "x")),
        *(("Ready for web", "yes", "no"), ("Include in Web Export", "Yes", "No"), ("WEBINCLUDE", "T", "F")),
        *(("Keep private", "no", "yes"), ("Permission to publish", "y", "n"), ("Can be shown online", "yes", "no")),
        *(("Embargo until", "", "2031-01-01"), ("Deaccession date", "", "2001"), ("Culturally sensitive", "N", "Y")),
        *(("Published", "2020-01-01", ""), ("suppressFromDiscovery", "false", "true"), ("acf.hide", "False", "True")),
        *(("Lender lets us publish", "yes", "no"), ("Lender says do not publish", "", "x")),
        *(("À publier", "oui", "non"), ("Ne pas diffuser", "", "x"), ("Für Web freigegeben", "ja", "nein")),
        *(("Показывать на сайте", "да", "нет"), ("是否公开", "是", "否"), ("공개여부", "Y", "N")),
        *(("Notes", "Fine frame", "Lender asks: do not publish!"), ("Bemerkung", "", "Bitte nicht veröffentlichen")),
        *(("Publish on", "2020-01-01", "2099-01-01"), ("Collection status", "Public", "Private")),
        *(("Confidential loan", "no", "yes"), ("Leihgabe vertraulich", "", "x")),
    ],
)
def test_a_status_is_read_in_any_spelling(tmp_path, heading, public, hidden):
    assert statuses(column(tmp_path, heading, [public, hidden])) == ["hung", "draft"]


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        *(
            ("Is Public Domain", ["True", "False"]),
            ("Copyright status", ["Protected", "Free"]),
            ("On view", ["1", "0"]),
        ),
        *(("On display", ["yes", "no"]), ("State", ["Ohio", "ii/iii"]), ("Website", ["https://example.org/1", ""])),
        *(
            ("Published", ["Smith 1995, p. 4", ""]),
            ("Status", ["", ""]),
            ("Web", ["", ""]),
            ("Concept", ["A quiet sea", ""]),
            ("Private", ["NULL", ""]),
            ("Rights status", ["Cleared", "Open"]),
        ),
        *(("Ownership", ["Public", "Private"]), ("Location", ["Private", "Private"]), ("Frame", ["Removed", ""])),
        *(("Signature", ["visible", "hidden"]), ("Loan status", ["active", "closed"])),
        *(("Literature", ["Unpublished", ""]), ("Publication", ["Smith 1990", ""]), ("Zugang", ["1921 Kauf", ""])),
        *(("Estado", ["Bueno", "Regular"]), ("Status", ["Long-term loan", "Promised gift"])),
        *(("Access rights", ["Public domain", "Free access"]), ("Restrictions", ["None", "No known restrictions"])),
        *(("Date published", ["1890", ""]), ("Published by", ["Goupil", ""]), ("Private notes", ["Ask Bob", ""])),
        *(("Notes", ["Not published in Smith", ""]), ("Private collection", ["yes", "no"]), ("State", ["1", "2"])),
        *(("Image permission", ["yes", "no"]), ("Light sensitive", ["yes", "no"]), ("Web page", ["", ""])),
        *(("Export status", ["Licensed", ""]), ("Export restrictions", ["yes", "no"]), ("VAT", ["excluded", ""])),
        ("Confidential notes", ["Ask Bob", "yes"]),
    ],
)
def test_a_column_about_something_else_hides_nothing(tmp_path, heading, cells):
    assert statuses(column(tmp_path, heading, cells)) == ["hung", "hung"]


def test_a_column_is_not_overlooked_because_some_of_it_cannot_be_read(tmp_path):
    assert statuses(column(tmp_path, "Stage", ["live", "draft", "wip"])) == ["hung", "draft", "draft"]
    assert statuses(column(tmp_path, "Published", ["not before 2031"])) == ["draft"]


def test_any_of_several_columns_can_hide_a_record_in_json(tmp_path):
    records = [
        {"title": "Shown", "meta": {"public": True}, "status": {"name": "published"}, "hidden": None},
        {"title": "Flagged", "meta": {"public": False}, "status": {"name": "published"}},
        {"title": "Gone", "meta": {"public": True}, "status": {"name": "deaccessioned"}},
        {"title": "Hidden", "meta": {"public": True}, "status": {"name": "published"}, "hidden": True},
        {"title": "Unsaid", "status": {"name": "published"}},
    ]
    (tmp_path / "t.json").write_text(json.dumps(records))
    assert statuses(tmp_path / "t.json") == ["hung", "draft", "withdrawn", "draft", "draft"]


@pytest.mark.parametrize("name", ["omeka.csv", "own.csv"])
def test_the_real_cases(db, shared, name):
    run(shared / "cases" / "01-private-rows-published" / name)
    assert [each.title for each in Painting.objects.hung()] == ["Open Field"]


def test_the_report_says_what_stayed_unpublished_and_why(db, tmp_path):
    path, out = marked(tmp_path, "public", "private", "withdrawn", "ask"), io.StringIO()
    for result in run(path, "--dry-run"), run(path), run(path):
        assert [each["row"] for each in result["unpublished"]] == [3, 4, 5]
        assert [each["row"] for each in result["problems"]] == [5]
    assert list(Painting.objects.order_by("ref").values_list("status", flat=True)) == [
        "hung",
        "draft",
        "withdrawn",
        "draft",
    ]
    call_command("import_paintings", str(path), stdout=out, stderr=io.StringIO())
    assert "Row 3: “The Milkmaid”: Its “Status” says “private”." in out.getvalue()


def test_a_status_that_says_where_a_work_is_hides_nothing(db, tmp_path):
    run(marked(tmp_path, "In storage", "On loan", "Not on view", "Private"))
    assert shown() == ["1", "2", "3"]


def test_the_column_can_be_left_out_or_chosen(db, tmp_path):
    path = marked(tmp_path, "Stable", "Flaking", "Stable", "Relined")
    assert len(run(path, "--dry-run")["unpublished"]) == 4
    assert "unpublished" not in run(path, "--dry-run", "--map", "status=")
    run(table(path, [[*row, row[0] == "2"] for row in OURS], [*HEADER, "Cleared"]), "--map", "status=Cleared")
    assert shown() == ["2"]


def test_leaving_out_one_column_does_not_silence_another(db, tmp_path):
    rows = [[*row, row[0] != "2", "Stable"] for row in OURS]
    run(table(collection(tmp_path), rows, [*HEADER, "Public", "Status"]), "--map", "status=")
    assert shown() == ["1", "3", "4"]


def test_a_column_that_is_added_to_an_export_counts(ours, tmp_path):
    run(saved(tmp_path, [row | {"Private": "x" * (row["ref"] == "2")} for row in exported()]))
    assert shown() == ["1", "3", "4"]


def test_a_source_hides_and_shows_its_paintings_but_not_against_a_curator(ours):
    run(marked(ours.parent, "private", "private", "private", "public"))
    assert shown() == ["4"]
    bulk_edits.withdraw(Painting.objects.filter(ref__in="24"))
    bulk_edits.publish(Painting.objects.filter(ref="3"))
    assert counts(run(ours)) == (0, 0, 4) and shown() == ["3"]
    result = run(marked(ours.parent, *["public"] * 4))
    assert shown() == ["1", "3"] and [each["row"] for each in result["unpublished"]] == [3, 5]


def test_a_late_image_publishes_only_what_waited_for_it(db, tmp_path):
    path = table(tmp_path / "t.csv", [[*row, row[0] != "2"] for row in OURS], [*HEADER, "Public"])
    run(path)
    bulk_edits.withdraw(Painting.objects.filter(ref="3"))
    (third := painting("3")).status = "draft"
    third.save()
    for row in OURS:
        picture(tmp_path / "scans" / row[-1], row[1])
    run(tmp_path / "scans")
    assert shown() == ["1", "4"] and not Painting.objects.filter(picture=None).exists()


def test_a_curators_draft_is_not_published_by_an_image_in_an_export(db, tmp_path):
    add_painting(picture=None, status="draft")
    run(saved(tmp_path, [exported()[0] | {"image": picture(tmp_path / "new.png", 1).name}]))
    assert Painting.objects.get(status="draft").picture


def test_importing_again_after_an_undo_hangs_only_what_the_undo_hid(ours):
    for each in Painting.objects.all():
        Rating.objects.create(visitor=Visitor.objects.create(), painting=each, value=3)
    (first := painting("1")).status = "draft"
    first.save()
    undo(Import.objects.get())
    bulk_edits.withdraw(Painting.objects.filter(ref="2"))
    run(ours)
    assert shown() == ["3", "4"]


def test_an_older_export_without_its_key_publishes_nothing(ours, tmp_path):
    rows = [{name: cell for name, cell in row.items() if name != "enfilade_key"} for row in exported()]
    bulk_edits.withdraw(Painting.objects.filter(ref="1"))
    run(saved(tmp_path, rows))
    assert shown() == ["2", "3", "4"]


def test_an_untouched_export_leaves_the_sample_withdrawn(db, tmp_path):
    run("sample", "--limit", 1)
    earlier = exported()
    run(collection(tmp_path))
    for rows in earlier, exported():
        assert counts(run(saved(tmp_path, rows)))[:2] == (0, 0)
    assert shown() == list("1234") and not Visitor.objects.exists()


def test_a_withdrawal_outlasts_an_undo_and_the_next_import(db, tmp_path):
    run(path := marked(tmp_path, "public", "private", "public", "public"))
    bulk_edits.withdraw(Painting.objects.filter(ref="3"))
    undo(Import.objects.get())
    assert [each.ref for each in Painting.objects.all()] == ["3"]
    run(path)
    assert shown() == ["1", "4"]


def test_a_hidden_paintings_image_is_not_published_under_another_name(db, tmp_path):
    run(marked(tmp_path / "table", "public", "private", "public", "public"))
    bulk_edits.withdraw(Painting.objects.filter(ref="3"))
    for name, seed in ("a", OURS[1][1]), ("b", OURS[2][1]), ("new", "new"):
        picture(tmp_path / "scans" / f"{name}.png", seed)
    assert "The Milkmaid" in run(tmp_path / "scans")["unpublished"][0]["message"]
    run(tmp_path / "scans")
    assert shown() == ["1", "4", "new"]
