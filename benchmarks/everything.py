"""Everything that has no peer, timed at two sizes on both databases to show how it grows."""

import csv
import json
import shutil
from collections.abc import Callable
from pathlib import Path

from benchmarks.generated import SIZES
from benchmarks.museums import Museum
from benchmarks.report import figure


def time_museum(size: str, museum: Museum, new_database: Callable[[], str]) -> dict[str, float]:
    """Seconds for each piece of work. The imports go into an empty museum beside it."""
    times = json.loads(museum.call("benchmarks.timing.time_requests").output)
    times["A command's start"] = museum.measure("shell", "--no-imports", "--command", "pass").seconds
    scratch = museum.folder / "scratch"
    shutil.rmtree(scratch, ignore_errors=True)
    empty = Museum(scratch, new_database())
    empty.measure("recompute")

    catalogue, ratings = _write_catalogue(scratch / "catalogue.csv", SIZES[size][0]), scratch / "ratings.csv"
    exported = museum.measure("export_ratings")
    ratings.write_text(exported.output)
    times["`export_ratings`"] = exported.seconds
    times["`export_paintings`"] = museum.measure("export_paintings").seconds
    times["`import_paintings`, rows without images"] = empty.measure("import_paintings", catalogue).seconds
    times["`import_paintings`, the same again"] = empty.measure("import_paintings", catalogue).seconds
    times["`import_ratings`"] = empty.measure("import_ratings", ratings).seconds
    for experiment in ("corridors", "newcomers"):
        times[f"`evaluate {experiment}`, one repeat"] = museum.measure("evaluate", experiment, "--repeats", 1).seconds
    times["`backup`, database only"] = empty.measure("backup", scratch / "museum.backup").seconds
    restored = Museum(scratch / "restored", new_database())
    times["`restore`, database only"] = restored.measure("restore", scratch / "museum.backup").seconds
    shutil.rmtree(scratch)
    return times


def _write_catalogue(path: Path, rows: int) -> Path:
    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "title", "artist", "date", "style", "dimensions"])
        table.writerows(
            [n, f"Study {n}", f"Studio {n // 8}", f"c. {1500 + n % 400}", f"Manner {n % 20}", f"{30 + n % 99} x 50 cm"]
            for n in range(rows)
        )
    return path


def print_table(columns: dict[str, dict[str, float]]) -> None:
    print(f"| Work | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for work in next(iter(columns.values())):
        print(f"| {work} | {' | '.join(_duration(times[work]) for times in columns.values())} |")


def _duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(1000 * seconds)} ms"
