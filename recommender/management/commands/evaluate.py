import json
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from museum.importing.records import ImportRefused
from museum.management.terminal import at_least, progress_bar
from recommender.engine.content import Content
from recommender.engine.ratings import Ratings
from recommender.evaluation.conclusions import conclude, simulated_objection
from recommender.evaluation.corridors import evaluate_corridors
from recommender.evaluation.files import arrays_of
from recommender.evaluation.newcomers import evaluate_newcomers
from recommender.evaluation.parallel import one_thread, usable_cores
from recommender.evaluation.results import Experiment, TooLittleData, markdown, plot
from recommender.evaluation.splits import sampled
from recommender.management.commands.predict import add_file_arguments
from recommender.model.snapshot import take_snapshot
from recommender.models import RecommenderSettings
from visitors.models import Visitor
from visitors.rating_files.reading import read_ratings

MOST_RATINGS = 500_000


class Command(BaseCommand):
    help = "Run one of the papers' experiments on this museum, or on a file of ratings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("experiment", choices=["corridors", "newcomers"])
        add_file_arguments(parser, required=False)
        parser.add_argument("--repeats", type=at_least(1), metavar="N", help="Default: 50 and 3, fewer on large data.")
        parser.add_argument("--seed", type=at_least(0), default=0, metavar="N")
        parser.add_argument("--keep", type=at_least(1), metavar="N", help="newcomers: the others keep N ratings each.")
        parser.add_argument("--output", type=Path, default="evaluation", metavar="DIR", help="Default: ./evaluation.")
        parser.add_argument("--json", action="store_true", help="Print JSON in place of the tables.")

    def handle(self, *args: Any, **options: Any) -> None:
        name, folder = options["experiment"], options["output"]
        if options["keep"] and name != "newcomers":
            raise CommandError("--keep belongs to `evaluate newcomers`.")
        run = evaluate_corridors if name == "corridors" else partial(evaluate_newcomers, keep=options["keep"])
        try:
            ratings, content = self._read(options)
            with progress_bar("Evaluating") as progress, one_thread():
                experiment = run(
                    ratings, content, options["repeats"], options["seed"], progress, workers=usable_cores()
                )
        except (ImportRefused, TooLittleData) as error:
            raise CommandError(str(error)) from error
        result, text = _concluded(experiment, of_museum=not options["ratings"])
        self.stdout.write(json.dumps(result) if options["json"] else text)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{name}.md").write_text(text, encoding="utf-8")
            (folder / f"{name}.json").write_text(json.dumps(result, indent=1), encoding="utf-8")
            plot(experiment, folder / f"{name}.png")
        except OSError as error:
            raise CommandError(f"--output should be a folder that you can write to. {error}") from error
        self.stderr.write(f"Saved in {folder}: {name}.md, {name}.json and {name}.png.", str)

    def _read(self, options: dict[str, Any]) -> tuple[Ratings, Content]:
        if options["ratings"]:
            file = read_ratings(options["ratings"], options["scale"])
            with progress_bar("Looking at the pictures") as progress:
                _, ratings, content = arrays_of(file, options["catalogue"], self.stderr.write, progress)
        elif options["catalogue"] or options["scale"]:
            raise CommandError("--catalogue and --scale describe a file of ratings. Name it with --ratings.")
        else:
            snapshot = take_snapshot()
            ratings, content = snapshot.ratings, snapshot.content
        if len(ratings) > MOST_RATINGS:
            self.stderr.write(f"Using a sample of visitors, with {MOST_RATINGS:,} of the {len(ratings):,} ratings.")
        return sampled(ratings, MOST_RATINGS, options["seed"]), content


def _concluded(experiment: Experiment, of_museum: bool) -> tuple[dict[str, Any], str]:
    """For JSON and as Markdown, each opening with the conclusion."""
    simulated = of_museum and Visitor.objects.counted().filter(simulated=True).exists()
    if simulated:
        experiment["note"] += " This museum has simulated visitors, so the figures say nothing about real ones."
    chosen = RecommenderSettings.load() if of_museum else None
    conclusion = conclude(experiment, chosen, simulated_objection() if simulated else "")
    assert conclusion
    opening = [f"**{conclusion.advice}**", *conclusion.findings]
    if conclusion.change:
        opening.append(f"The setting is at {reverse('admin:recommender_recommendersettings_changelist')}.")
    return {"conclusion": asdict(conclusion), **experiment}, markdown(experiment, " ".join(opening))
