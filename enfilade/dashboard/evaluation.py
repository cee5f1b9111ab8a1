"""The dashboard's evaluation: making its report, and what the report means by the time that it is read."""

from dataclasses import dataclass
from typing import Any

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from enfilade.dashboard.evaluation_wording import reworded
from museum.jobs import Progress
from museum.models import Report
from recommender.evaluation import evaluate_museum
from recommender.evaluation.conclusions import Conclusion, conclude, simulated_objection
from recommender.model.snapshot import take_snapshot
from recommender.model.store import newest_model
from recommender.models import RecommenderSettings
from visitors.models import Visitor, only_the_sample

# A report is out of date once the ratings or the paintings have grown or shrunk by this factor.
CHANGE = 1.25


@dataclass(frozen=True)
class Section:
    """One experiment's conclusion, or a message that says why it has none."""

    title: str
    conclusion: Conclusion | None
    message: str


def make_report(progress: Progress) -> dict[str, Any]:
    simulated = Visitor.objects.counted().filter(simulated=True).exists()
    snapshot = take_snapshot()
    return {
        "simulated": simulated,
        "size": {"ratings": len(snapshot.ratings), "paintings": len(snapshot.content)},
        "experiments": list(evaluate_museum(snapshot.ratings, snapshot.content, progress).values()),
    }


def read_report(report: Report) -> dict[str, Any]:
    """For the page: a `warning` against acting on it, if there is cause, its `sections`, and what was `measured`."""
    experiments = report.content["experiments"]
    if "size" not in report.content:
        earlier = _("These results are from an earlier release. Run the evaluation again for a conclusion.")
        warning = f"{earlier} {_simulated()}" if report.content.get("simulated") else earlier
        return {"warning": warning, "measured": list(map(reworded, experiments))}
    warning, objection = _doubts(report)
    chosen = RecommenderSettings.load()
    titles = _("Ordering the corridors"), _("Learning a newcomer’s taste")
    sections = [
        Section(title, conclude(experiment, chosen, objection), reworded(experiment).get("message", ""))
        for title, experiment in zip(titles, experiments, strict=True)
    ]
    return {
        "warning": warning,
        "sections": sections,
        "measured": [reworded(each) for each in experiments if "tables" in each],
    }


def _doubts(report: Report) -> tuple[str, str]:
    """Why the report should not be acted on, and what to do instead."""
    again = _("Run the evaluation again before you decide.")
    if report.content["simulated"]:
        return _simulated(), simulated_objection() if only_the_sample() else again
    # The model has counted them already, which takes seconds in a large museum.
    model, then = newest_model(), report.content["size"]
    if model and model.began_at > report.made_at:
        now = {"ratings": model.ratings, "paintings": model.paintings}
        if any(max(then[name], now[name]) > CHANGE * min(then[name], now[name]) for name in now):
            text = _(
                "These results are out of date. They come from %(ratings)s ratings of %(paintings)s paintings, "
                "and the museum now has %(ratings_now)s ratings of %(paintings_now)s."
            )
            counts = then | {f"{name}_now": count for name, count in now.items()}
            return text % {name: intcomma(count) for name, count in counts.items()}, again
    return "", ""


def _simulated() -> str:
    return _("These results include the sample’s simulated visitors. They say nothing about real people.")
