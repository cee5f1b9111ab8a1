"""What an experiment's result means for the recommender's settings, in a curator's words."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from recommender.evaluation.measures import Comparison
from recommender.evaluation.newcomers import selector_label
from recommender.evaluation.results import Experiment
from recommender.models import RecommenderSettings

# With fewer visitors than this, the curator is told that only a large difference can show.
FEW_VISITORS = 30


@dataclass(frozen=True)
class Conclusion:
    """`setting` is "predictor" or "selector". `against` is the one in use or, if that did best, the runner-up.

    `best` leads it by `difference`, give or take `margin`. `advice` and `findings` say it all in sentences.
    """

    setting: str
    best: str
    in_use: str
    against: str
    difference: float
    margin: float
    real: bool
    change: bool
    advice: str
    findings: list[str]


class _Lead(NamedTuple):
    best: str
    against: str
    difference: float
    margin: float

    @property
    def real(self) -> bool:
        return self.difference > self.margin

    def ends(self, scale: int, digits: int) -> dict[str, str]:
        values = {"low": self.difference - self.margin, "high": self.difference + self.margin}
        return {name: _decimal(scale * value, digits) for name, value in values.items()}


def conclude(experiment: Experiment, chosen: RecommenderSettings | None, objection: str = "") -> Conclusion | None:
    """None for a result without comparisons. `chosen` is None where there is no museum, and the defaults stand in.

    An `objection` says why nobody should act on the result, and takes the place of the advice.
    """
    settings = chosen or RecommenderSettings()
    if "predictors" in experiment:
        setting, in_use, comparison = "predictor", settings.predictor, experiment["predictors"]
        lead = _lead(comparison, in_use, sign=1)
        figures = _predictor_figures(comparison, lead)
    elif "selectors" in experiment:
        setting, in_use = "selector", selector_label(settings.selector, settings.decorrelate)
        predictor = settings.predictor if settings.predictor in experiment["selectors"] else "hybrid"
        by_given = experiment["selectors"][predictor]
        given = min(by_given, key=lambda count: abs(int(count) - settings.training_length))
        comparison = by_given[given]
        lead = _lead(comparison, in_use, sign=-1)
        figures = _selector_figures(comparison, lead, predictor, given)
    else:
        return None

    findings = [_standing(lead.best, in_use, has_museum=chosen is not None), *figures]
    if comparison["visitors"] < FEW_VISITORS:
        few = ngettext(
            "Only %(count)d visitor has rated enough to be tested, so only a large difference can show.",
            "Only %(count)d visitors have rated enough to be tested, so only a large difference can show.",
            comparison["visitors"],
        )
        findings.append(few % {"count": comparison["visitors"]})
    change = lead.real and lead.best != in_use
    if setting == "selector" and settings.predictor in ("base", "random"):
        findings.append(
            _("The predictor in use, %(name)s, learns nothing from a newcomer’s ratings.")
            % {"name": choice_name(settings.predictor)}
        )
    if setting == "predictor" and lead.best == "random":
        change = False
        findings.append(_("No predictor beat a random order, so these ratings show no pattern yet."))
    advice = objection or _advice(comparison, lead, in_use, getattr(RecommenderSettings(), setting), change)
    verdict = lead.difference, lead.margin, lead.real, change and not objection
    return Conclusion(setting, lead.best, in_use, lead.against, *verdict, advice, findings)


def simulated_objection() -> str:
    return _("Change nothing on this evidence: it comes from simulated visitors, not real people.")


def _lead(comparison: Comparison, in_use: str, sign: int) -> _Lead:
    """`sign` is 1 where higher is better, and -1 where lower is. The one in use wins a tie."""
    means = comparison["means"]
    best, second, *_rest = sorted(means, key=lambda name: (-sign * means[name], name != in_use, name))
    return _between(comparison, best, second if best == in_use else in_use)


def _between(comparison: Comparison, best: str, against: str) -> _Lead:
    means = comparison["means"]
    return _Lead(best, against, abs(means[best] - means[against]), comparison["margins"][best][against])


def _advice(comparison: Comparison, lead: _Lead, in_use: str, default: str, change: bool) -> str:
    if change:
        return _("Switch to %(name)s.") % {"name": choice_name(lead.best)}
    default_lost = default != lead.best and _between(comparison, lead.best, default).real
    if in_use not in (lead.best, default) and not default_lost:
        return _("Too close to call. When in doubt, use %(name)s.") % {"name": choice_name(default)}
    return _("Keep %(name)s.") % {"name": choice_name(in_use)}


def _standing(best: str, in_use: str, has_museum: bool) -> str:
    if best == in_use:
        text = _("%(best)s did best, and is in use.") if has_museum else _("%(best)s did best, and is the default.")
    elif has_museum:
        text = _("%(best)s did best. %(in_use)s is in use.")
    else:
        text = _("%(best)s did best. %(in_use)s is the default.")
    return text % {"best": choice_name(best), "in_use": choice_name(in_use)}


def _predictor_figures(comparison: Comparison, lead: _Lead) -> list[str]:
    own, other = (f"{_decimal(100 * comparison['means'][name], 1)}%" for name in (lead.best, lead.against))
    measured = _(
        "With %(best)s, visitors reach %(own)s of what they like in a corridor before the first painting that they "
        "dislike. With %(against)s they reach %(other)s."
    ) % {"best": choice_name(lead.best), "against": choice_name(lead.against), "own": own, "other": other}
    size = _("The true lead probably lies between %(low)s and %(high)s points.")
    return [measured, f"{_verdict(lead)} {size % lead.ends(100, 1)}"]


def _selector_figures(comparison: Comparison, lead: _Lead, predictor: str, given: str) -> list[str]:
    own, other = (_decimal(comparison["means"][name], 3) for name in (lead.best, lead.against))
    names = {"predictor": choice_name(predictor), "best": choice_name(lead.best), "against": choice_name(lead.against)}
    measured = _(
        "After %(given)s paintings chosen by %(best)s, %(predictor)s guesses a newcomer’s other ratings to within "
        "%(own)s of a level on average. With %(against)s it is %(other)s."
    ) % {"given": given, "own": own, "other": other, **names}
    size = _("The true lead probably lies between %(low)s and %(high)s of a level.")
    return [measured, f"{_verdict(lead)} {size % lead.ends(1, 3)}"]


def _decimal(value: float, digits: int) -> str:
    return f"{value:z.{digits}f}".replace("-", "−").replace(".", get_format("DECIMAL_SEPARATOR"))


def _verdict(lead: _Lead) -> str:
    return _("The difference is real.") if lead.real else _("The difference could be chance.")


def choice_name(choice: str) -> str:
    """As on the page of settings."""
    plain, _comma, decorrelated = choice.partition(", ")
    labels = dict(RecommenderSettings.Predictor.choices + RecommenderSettings.Selector.choices)
    name = str(labels[plain]).partition(":")[0].strip()
    return _("%(selector)s (decorrelated)") % {"selector": name} if decorrelated else name
