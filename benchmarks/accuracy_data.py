"""The real ratings and paintings that docs/accuracy.md describes, as the engine's arrays."""

import csv
import os
import sys
from functools import cache, partial
from pathlib import Path

import django

from recommender.engine.content import Content
from recommender.engine.ratings import Ratings
from recommender.evaluation.results import ignore_progress

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "enfilade.settings")
django.setup()

from recommender.evaluation.files import arrays_of, content_of  # noqa: E402
from visitors.rating_files.reading import read_ratings  # noqa: E402
from visitors.rating_files.scales import Scale  # noqa: E402

warn = partial(print, file=sys.stderr)


@cache
def taste_sets(data: Path) -> dict[str, tuple[Ratings, Content]]:
    """Everyone in these sets rated everything, so the ratings' range is the scale."""
    sets = {}
    for path in sorted(data.glob("taste/*/ratings.csv")):
        with path.open() as lines:
            values = [float(row["rating"]) for row in csv.DictReader(lines)]
        file = read_ratings(path, Scale(min(values), max(values)))
        sets[path.parent.name] = arrays_of(file, path.with_name("catalogue.csv"), warn, ignore_progress)[1:]
    return sets


def collection_content(data: Path) -> Content:
    return content_of(data / "collection/catalogue.csv", [], warn, ignore_progress)[1]
