"""What holds of an export, whatever has happened to the museum before or since."""

import itertools
import shutil
from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import transaction
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from museum import bulk_edits, name_edits
from museum.importing.writing.undoing import undo
from museum.keywords import infer_styles
from museum.models import (
    Artist,
    ArtistAlias,
    FurtherImage,
    FurtherMaker,
    ImageUse,
    Import,
    LabelField,
    Painting,
    Style,
    StyleAlias,
)
from museum.models.imports import FormerRef
from tests.support.catalogues import counts, exported, picture, run, table
from tests.support.collection import add_painting
from tests.support.records import add_image, add_maker, change
from visitors.models import Rating, Visitor

HEADER = ["id", "title", "artist", "date", "style", "description", "public", "image"]
ROWS = [
    ["1", "Water Lilies", "Claude Monet (1840–1926)", "1906", "Impressionism", "", "yes", "1.png"],
    ["2", "Hunters", "Pieter Brueghel (1525–1569)", "1565", "", "Long before the Cubists.", "yes", "2.png"],
    ["3", "Bird Trap", "Pieter Brueghel (1564–1638)", "c. 1620", "Baroque", "", "no", "3.png"],
    ["4", "Łódź, 007", "Paul Cezanne", "March 1890", "Baroque", "", "yes", "missing.png"],
]
# Each is a table's rows and the columns that it leaves out.
VERSIONS = [
    (ROWS, ()),
    (ROWS, ("id",)),
    ([[*row[:6], "no" if row[6] == "yes" else "yes", row[7]] for row in ROWS], ()),
    ([[*row[:2], "Paul Cézanne", *row[3:7], f"{row[0]}.png"] for row in ROWS], ("public",)),
    ([[*row[:2], f"Workshop of Jan Both; {row[2]}", *row[3:7], f"{row[7]}|4.png"] for row in ROWS], ()),
]
EDITS = [
    *({"title": "=Retitled"}, {"date": "1920s"}, {"dimensions": "73 × 92 cm"}, {"description": ""}),
    *({"artist": "Paul Cézanne"}, {"artist": ""}, {"artist_dates": "1700–1760"}, {"style": "Rococo"}, {"style": ""}),
    *({"status": "published"}, {"status": "draft"}, {"status": "withdrawn"}),
    *({"artist_2": "Frans Snyders"}, {"artist_2": ""}, {"artist_qualifier": "after"}, {"artist_biography": "Born."}),
    *({"image_2": "4.png"}, {"image": ""}, {"image_caption": "Recto"}, {"style_introduction": "A style."}),
    *({"label: Frame": "Oak"}, {"rights": "© The heirs"}, {"image_use": "withheld"}, {"on_view": "yes"}),
]


def one(rows, number):
    rows = list(rows)
    return rows[number % len(rows) :][:1] if rows else []


def chosen(number):
    return Painting.objects.filter(pk__in=one(Painting.objects.order_by("pk").values_list("pk", flat=True), number))


def names(number):
    return (Artist, Style)[number % 2].objects.all()


class Museum:
    """Each step takes two numbers, which choose what it is done to and how."""

    def __init__(self, folder):
        self.folder, self.exports, self.numbers = folder, [], itertools.count()

    def import_table(self, number, _):
        rows, without = VERSIONS[number % len(VERSIONS)]
        kept = [
            [cell for name, cell in zip(HEADER, row, strict=True) if name not in without] for row in [HEADER, *rows]
        ]
        earlier = Painting.objects.exclude(source=None).values_list("source", flat=True).first()
        run(table(self.folder / "catalogue.csv", kept, None), *(["--update", earlier] if earlier else []))

    def import_edited_export(self, number, how):
        for export in one(self.exports, how):
            self.load([row | EDITS[how % len(EDITS)] for row in one(export, number)])

    def add_by_hand(self, number, _):
        add_painting("By hand", ref=str(number % 2), date="NA", height_cm=73.0)

    def edit(self, number, how):
        for painting in chosen(number):
            painting.title, painting.style, painting.style_inferred = f"Mine {how}", None, False
            painting.ref = painting.ref if painting.source_id else f"new {how % 2}"
            painting.save()

    def add_to_record(self, number, how):
        for painting in chosen(number):
            field = LabelField.objects.get_or_create(key="frame", defaults={"name": "Frame", "public": how % 2})[0]
            change(painting, label_values={str(field.pk): f"Gilt {how}"}, image_use=ImageUse.values[how % 4])
            if painting.artist:
                add_maker(painting, f"Helper {next(self.numbers)}", role="frame", position=9)
            if painting.picture:
                change(add_image(painting, f"Verso {how}"), position=9)

    def take_from_record(self, number, how):
        for row in one((FurtherMaker, FurtherImage, LabelField)[how % 3].objects.all(), number):
            row.delete()

    def rename_label_field(self, number, how):
        for field in one(LabelField.objects.all(), number):
            change(field, name=f"Field {next(self.numbers)}", public=how % 2)

    def withdraw(self, number, _):
        bulk_edits.withdraw(chosen(number))

    def publish(self, number, _):
        bulk_edits.publish(chosen(number))

    def delete(self, number, _):
        bulk_edits.delete(chosen(number))

    def rate(self, number, _):
        for painting in chosen(number):
            Rating.objects.create(visitor=Visitor.objects.create(), painting=painting, value=4)

    def merge(self, number, how):
        for survivor in one(names(how), number):
            name_edits.merge(survivor, one(names(how), number + 1))

    def rename(self, number, how):
        for row in one(names(how), number):
            row.name = f"Renamed, {next(self.numbers)}"
            name_edits.save(row)

    def delete_name(self, number, how):
        name_edits.delete(one(names(how), number))

    def undo(self, *_):
        for last in Import.objects.filter(state="done")[:1]:
            undo(last)

    def load(self, rows):
        # With its originals at hand, a row that is wrongly taken for new would be published.
        path = table(self.folder / "export.csv", [row.values() for row in rows], list(rows[0]))
        return run(path, "--images", self.folder / "media")

    def take_export(self):
        infer_styles()
        if (rows := exported()) and rows not in self.exports:
            self.exports.append(rows)


def everything():
    models = [*apps.get_app_config("museum").get_models(), Rating, Visitor]
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


STEPS = [
    *(Museum.import_table, Museum.import_edited_export, Museum.add_by_hand, Museum.edit, Museum.withdraw),
    *(Museum.publish, Museum.delete, Museum.rate, Museum.merge, Museum.rename, Museum.delete_name, Museum.undo),
    *(Museum.add_to_record, Museum.take_from_record, Museum.rename_label_field),
]
NUMBERS = st.integers(0, len(EDITS) - 1)
HISTORIES = st.lists(st.tuples(st.sampled_from(STEPS), NUMBERS, NUMBERS), min_size=3, max_size=8)
# Shrinking a history takes minutes.
quick = settings(
    max_examples=20,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
pytestmark = pytest.mark.django_db


@contextmanager
def museum_after(folder, first, steps):
    shutil.rmtree(folder / "media", ignore_errors=True)
    for number in "1234":
        picture(folder / f"{number}.png", number)
    museum = Museum(folder)
    with transaction.atomic():
        for step, *numbers in [(Museum.import_table, first, 0), *steps]:
            step(museum, *numbers)
            museum.take_export()
        yield museum
        transaction.set_rollback(True)


def catalogue():
    # Paintings that were added by hand under one ref are numbered in another museum.
    rows = [row | {"ref": row["ref"].partition("~")[0], "enfilade_key": ""} for row in exported()]
    return [{name: cell for name, cell in row.items() if cell} for row in rows]


@quick
@given(first=NUMBERS, steps=HISTORIES)
@example(first=0, steps=[(Museum.rate, 0, 0), (Museum.undo, 0, 0)])
@example(first=0, steps=[(Museum.import_edited_export, 0, 11)])
@example(first=1, steps=[(Museum.import_table, 0, 0), (Museum.undo, 0, 0), (Museum.delete, 0, 0)])
@example(first=0, steps=[(Museum.add_by_hand, 0, 0), (Museum.add_by_hand, 0, 0), (Museum.edit, 4, 0)])
def test_an_untouched_export_changes_nothing(tmp_path, first, steps):
    with museum_after(tmp_path, first, steps) as museum:
        before = everything()
        for rows in museum.exports:
            assert counts(museum.load(rows))[:2] == (0, 0)
            assert everything() == before


@quick
@given(first=NUMBERS, steps=HISTORIES)
def test_an_export_is_the_same_from_the_museum_that_it_was_taken_to(tmp_path, first, steps):
    with museum_after(tmp_path, first, steps) as museum:
        if rows := exported():
            before = catalogue()
            for model in Painting, Artist, Style, LabelField, FormerRef, ArtistAlias, StyleAlias:
                model.objects.all().delete()
            museum.load(rows)
            assert catalogue() == before


@quick
@given(first=NUMBERS, steps=HISTORIES, number=NUMBERS, how=NUMBERS)
def test_undoing_an_edited_export_puts_everything_back(tmp_path, first, steps, number, how):
    with museum_after(tmp_path, first, steps) as museum:
        before = catalogue()
        for row in one(exported(), number):
            if museum.load([row | EDITS[how]])["updated"]:
                museum.undo()
        assert catalogue() == before
