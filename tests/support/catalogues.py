"""Small catalogues on disk, and importing them."""

import csv
import io
import json
import random
import zipfile
from contextlib import contextmanager

from django.core.management import call_command
from PIL import Image

from museum.models import Painting

HEADER = ["id", "title", "artist", "date", "image"]
OURS = [
    ["1", "Water Lilies", "Claude Monet", "1906", "1.png"],
    ["2", "The Milkmaid", "Johannes Vermeer", "c. 1660", "2.png"],
    ["3", "Rain, Steam and Speed", "J. M. W. Turner", "1844", "3.png"],
    ["4", "The Cradle", "Berthe Morisot", "1872", "4.png"],
]
THEIRS = [
    ["1", "Harbour at Dusk", "Ann Ayre", "1921", "1.png"],
    ["2", "Two Pears", "Ben Brook", "1950s", "2.png"],
    ["3", "Moorland", "Cy Cole", "1899", "3.png"],
    ["4", "A Kitchen", "Di Dean", "1930", "4.png"],
]


def picture(path, seed):
    """Noise, so that pictures of different seeds do not look alike."""
    path.parent.mkdir(parents=True, exist_ok=True)
    noise = Image.frombytes("RGB", (8, 6), random.Random(str(seed)).randbytes(144))
    noise.resize((64, 48)).save(path)
    return path


def table(path, rows, header=HEADER, encoding="utf-8", **dialect):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows([header, *rows] if header else rows)
    return path


def collection(folder, rows=OURS):
    for row in rows:
        picture(folder / row[-1], row[1])
    return table(folder / "catalogue.csv", rows)


def workbook(path, rows):
    from openpyxl import Workbook

    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def zipped(path, folder, top=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in folder.rglob("*"):
            archive.write(file, top + file.relative_to(folder).as_posix())
    return path


def edited(rows, row, **cells):
    """A copy of `rows` with some cells of one row changed."""
    copy = [list(each) for each in rows]
    for name, value in cells.items():
        copy[row][HEADER.index(name)] = value
    return copy


def run(source, *options):
    out = io.StringIO()
    call_command("import_paintings", str(source), "--json", *map(str, options), stdout=out, stderr=io.StringIO())
    return json.loads(out.getvalue())


def exported():
    out = io.StringIO()
    call_command("export_paintings", stdout=out)
    return list(csv.DictReader(io.StringIO(out.getvalue().removeprefix("\ufeff"), newline="")))


def saved(folder, rows):
    """As Excel saves it in France."""
    return table(folder / "edited.csv", [row.values() for row in rows], list(rows[0]), "cp1252", delimiter=";")


@contextmanager
def receiving(signal, receiver, sender):
    signal.connect(receiver, sender)
    try:
        yield
    finally:
        signal.disconnect(receiver, sender)


def counts(result):
    return result["created"], result["updated"], result["unchanged"]


def painting(ref):
    return Painting.objects.get(ref=ref)


def titles():
    return list(Painting.objects.order_by("pk").values_list("title", flat=True))
