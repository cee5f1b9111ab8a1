import csv
from pathlib import Path
from typing import Any

import numpy as np
from django.core.management.base import BaseCommand, CommandError, CommandParser

from museum.importing.exporting import print_in_utf8
from museum.importing.records import ImportRefused
from museum.importing.tables.cells import protect
from museum.management.terminal import progress_bar
from recommender.engine.arrays import Floats
from recommender.engine.predictors import PREDICTORS, fit
from recommender.engine.ratings import Ratings
from recommender.engine.taste import Predictor
from recommender.evaluation.files import arrays_of
from visitors.rating_files.reading import read_pairs, read_ratings
from visitors.rating_files.scales import add_scale_argument


def add_file_arguments(parser: CommandParser, *, required: bool) -> None:
    parser.add_argument("--ratings", type=Path, required=required, metavar="FILE", help="Columns user, item, rating.")
    parser.add_argument("--catalogue", type=Path, metavar="FILE", help="The items' catalogue, with images beside it.")
    add_scale_argument(parser)


class Command(BaseCommand):
    help = "Predict ratings from files, without a museum. Writes user,item,prediction on the ratings' own scale."

    def add_arguments(self, parser: CommandParser) -> None:
        add_file_arguments(parser, required=True)
        parser.add_argument("--pairs", type=Path, required=True, metavar="FILE", help="Columns user, item.")
        parser.add_argument("--predictor", choices=list(PREDICTORS), default="hybrid")

    def handle(self, *args: Any, **options: Any) -> None:
        # Only `hybrid` looks at the paintings.
        catalogue = options["catalogue"] if options["predictor"] == "hybrid" else None
        try:
            file, pairs = read_ratings(options["ratings"], options["scale"]), read_pairs(options["pairs"])
            with progress_bar("Looking at the pictures") as progress:
                positions, ratings, content = arrays_of(file, catalogue, self.stderr.write, progress, pairs.items)
        except ImportRefused as error:
            raise CommandError(str(error)) from error
        paintings = np.array([positions[item] for item in pairs.items], np.intp)[pairs.item]
        asked = Ratings(pairs.user, paintings, np.zeros(len(paintings)), len(pairs.users), len(positions))
        raters = {user: row for row, user in enumerate(file.users)}
        predictor = fit(options["predictor"], ratings, content)
        predictions = file.scale.from_five(_predict(predictor, ratings, asked, [raters.get(u) for u in pairs.users]))

        users, items = ([protect(name) for name in names] for names in (pairs.users, pairs.items))
        print_in_utf8()
        writer = csv.writer(self.stdout, lineterminator="\n")
        writer.writerow(["user", "item", "prediction"])
        rows = zip(pairs.user.tolist(), pairs.item.tolist(), predictions.tolist(), strict=True)
        writer.writerows((users[user], items[item], f"{prediction:.7g}") for user, item, prediction in rows)


def _predict(predictor: Predictor, ratings: Ratings, asked: Ratings, raters: list[int | None]) -> Floats:
    """`raters` gives each asking visitor's row in `ratings`, or None for one who has rated nothing."""
    predictions, known = np.zeros(len(asked)), ratings.rows_by_visitor()
    for rater, rows in zip(raters, asked.rows_by_visitor(), strict=True):
        own = ratings.select(rows[:0] if rater is None else known[rater])
        predictions[rows] = predictor.taste(own.painting, own.value, rater).predicted[asked.painting[rows]]
    return predictions
