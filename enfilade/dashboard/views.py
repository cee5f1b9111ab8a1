from typing import Any

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from enfilade.dashboard import disappointment
from enfilade.dashboard.attention import matters
from enfilade.dashboard.charts import column_chart, dated_chart
from enfilade.dashboard.evaluating import EVALUATION
from enfilade.dashboard.figures import FIGURES
from museum.admin.display import painting_label, painting_url
from museum.admin.jobs import job_label, job_state, no_worker
from museum.jobs import enqueue
from museum.models import Job, Painting, Report
from recommender.model.store import newest_model
from recommender.models import RecommenderSettings
from visitors.admin.spreads import spread_bar
from visitors.counts import Spread
from visitors.models import only_the_sample

RANKINGS = ("loved", "divisive", "unseen")


def dashboard(request: HttpRequest) -> TemplateResponse:
    report, sample = FIGURES.read(), only_the_sample()
    checked, bad_visits = disappointment.recent_visits()
    context = {
        "title": _("Dashboard"),
        "statuses": dict(Painting.objects.values_list("status").annotate(count=Count("*"))),
        "only_the_sample": sample,
        "some_sample": Painting.objects.hung().sample().values("source")[:1],
        "notices": (notices := list(matters())),
        "matters": notices,
        "visits_checked": checked,
        "bad_visits": bad_visits,
        **_model_and_jobs(),
    }
    # Figures stored while the sample hung say nothing of the real collection.
    if report and report.content["simulated"] == sample:
        context |= {"report": report, **_charts_and_rankings(report.content, request.GET.get("span") == "year")}
    elif report:
        enqueue(FIGURES.kind)
    return _page(request, "admin/dashboard/index.html", context)


def _charts_and_rankings(figures: dict[str, Any], by_month: bool) -> dict[str, Any]:
    began, *reached = figures["training"]
    finished = reached[-1] if reached else 0
    steps = [(str(count), str(count), many) for count, many in enumerate(reached, 1)]
    shown = Painting.objects.hung().labelled().in_bulk([pk for name in RANKINGS for pk, _counts in figures[name]])
    rankings = {
        name: [
            (painting_url(pk), painting_label(shown[pk]), spread_bar(Spread(counts)))
            for pk, counts in figures[name]
            if pk in shown
        ]
        for name in RANKINGS
    }
    over_time = dated_chart(figures["months"], "F Y", "M") if by_month else dated_chart(figures["days"], "l j F", "j M")
    return rankings | {
        "figures": figures,
        "this_week": sum(count for _day, count in figures["days"][-7:]),
        "by_month": by_month,
        "over_time": over_time,
        "training": {
            "began": began,
            "finished": finished,
            "percent": round(100 * finished / max(began, 1)),
            "chart": column_chart(steps, most_labels=12),
        },
    }


def _model_and_jobs() -> dict[str, Any]:
    model = newest_model()
    open_jobs = list(Job.objects.filter(state__in=Job.OPEN).order_by("-state", "pk")[:5])
    studied = Job.objects.filter(kind="embeddings").exclude(finished_at=None).order_by("finished_at").last()
    predictors = dict(RecommenderSettings.Predictor.choices)
    return {
        "model": model,
        "predictor": str(predictors.get(model.predictor, "")).partition(":")[0] if model else "",
        "embeddings_off": not settings.EMBEDDINGS,
        "embeddings_trouble": studied.message if studied and studied.state == Job.State.FAILED else "",
        "open_jobs": [(job_label(job), job_state(job)) for job in open_jobs],
        "last_job": Job.objects.filter(state=Job.State.DONE).order_by("finished_at").last(),
        "no_worker": no_worker(),
        "evaluated": Report.objects.filter(kind=EVALUATION).values_list("made_at", flat=True).first(),
    }


def evaluation(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("visitors.view_rating"):
        raise PermissionDenied
    job = Job.objects.filter(kind=EVALUATION).order_by("pk").last()
    context = {
        "title": _("Evaluation"),
        "report": Report.objects.filter(kind=EVALUATION).first(),
        "job": job,
        "busy": job and job.state in Job.OPEN,
        "failure": job.message if job and job.state == Job.State.FAILED else "",
        "no_worker": no_worker(),
    }
    return _page(request, "admin/dashboard/evaluation.html", context)


def run_evaluation(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("museum.add_job"):
        raise PermissionDenied
    if not Job.objects.filter(kind=EVALUATION, state__in=Job.OPEN).exists():
        enqueue(EVALUATION)
    return redirect("admin:evaluation")


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> TemplateResponse:
    return TemplateResponse(request, template, admin.site.each_context(request) | context)
