"""Simulated lovers of a subject, through the API on opening day. What they love is a label that the museum lacks.

Runs inside `enfilade shell`, in a museum of real paintings with the image model.
"""

import csv
import random
import shutil
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import Any

from django.test import Client

ROOM, GRIDS, VISITS, TARGET = 12, 3, 20, 9
# The chance of a tap on a painting that is loved, and on one that is not.
TAPS, SLIPS = 0.85, 0.02

# For each label, the refs of the paintings that have it.
Loves = dict[str, set[str]]


class Visitor:
    def __init__(self) -> None:
        self._client = Client(HTTP_HOST="localhost")
        self._token = self._client.post("/api/v1/visitors").json()["token"]

    def items(self, method: str, path: str, body: Any = None) -> list[dict[str, Any]]:
        options = {"content_type": "application/json", "headers": {"Authorization": f"Bearer {self._token}"}}
        return getattr(self._client, method)(f"/api/v1{path}", body, **options).json()["items"]

    def first_room(self) -> set[str]:
        return {painting["ref"] for painting in self.items("get", f"/corridors/for-you?limit={ROOM}")}


def after_wish(loves: Loves) -> set[str]:
    (visitor := Visitor()).items("put", "/wish", {"text": " and ".join(loves)})
    return visitor.first_room()


def after_grids(loves: Loves, draw: random.Random) -> set[str]:
    visitor, loved = Visitor(), set().union(*loves.values())
    grid = visitor.items("get", "/training/picks")
    for _ in range(GRIDS):
        picked = [each["id"] for each in grid if draw.random() < (TAPS if each["ref"] in loved else SLIPS)]
        grid = visitor.items("post", "/training/picks", {"shown": [each["id"] for each in grid], "picked": picked})
    return visitor.first_room()


def print_rows(labels: str, ref: str, label: str) -> None:
    """`labels` is a table with those two columns. Each label of at least a roomful of paintings is a love."""
    having, draw = defaultdict(set), random.Random(0)
    with Path(labels).open(newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            having[row[label]].add(row[ref])
    common = sorted(name for name, refs in having.items() if name and len(refs) >= ROOM)
    separate = [(one, other) for one, other in pairwise(common) if len(having[one] & having[other]) < 3]
    for names in [*zip(common), *separate]:
        loves = {name: having[name] for name in names}
        loved = set().union(*loves.values())
        wished = _counted([after_wish(loves) for _ in range(VISITS)], loves)
        picked = _counted([after_grids(loves, draw) for _ in range(VISITS)], loves)
        work = f"Simulated lovers of {' and '.join(names)} ({len(loved)} paintings): liked of the first {ROOM}"
        chance = f"nothing said: {len(Visitor().first_room() & loved)}"
        print(f"| {work} | a wish: {wished}; three grids: {picked} | {chance} | | {TARGET} |", flush=True)


def _counted(rooms: list[set[str]], loves: Loves) -> str:
    """With two loves, also how many are of the one that got fewer."""
    liked = mean(len(room & set().union(*loves.values())) for room in rooms)
    fewer = mean(min(len(room & refs) for refs in loves.values()) for room in rooms)
    return f"{liked:.1f}" if len(loves) == 1 else f"{liked:.1f} ({fewer:.1f})"


def copy_without_genres(catalogue: Path, folder: Path) -> Path:
    """Only the rows that have one, since the others might be of any."""
    shutil.copytree(catalogue.parent, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    with catalogue.open(newline="", encoding="utf-8-sig") as file:
        rows = [row | {"genre": ""} for row in csv.DictReader(file) if row["genre"]]
    with (folder / catalogue.name).open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return folder / catalogue.name
