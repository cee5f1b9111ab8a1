from typing import Any

from django.conf import settings
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from enfilade.dashboard import disappointment
from enfilade.dashboard.attention import notices
from enfilade.dashboard.charts import column_chart, dated_chart
from enfilade.dashboard.evaluation import read_report
from enfilade.dashboard.figures import FIGURES
from enfilade.tasks import EVALUATION
from museum.admin.base import require
from museum.admin.display import admin_page, list_url, painting_label, painting_url
from museum.admin.jobs import job_label, job_state, no_worker
from museum.jobs import enqueue
from museum.jobs.queue import last_failure
from museum.models import Job, Painting, Report
from museum.models.paintings import is_hung
from recommender.model.store import newest_model
from recommender.models import RecommenderSettings
from recommender.pictures.model_files import is_ready
from visitors.admin.spreads import spread_bar
from visitors.counts import Spread
from visitors.models import only_the_sample

RANKINGS = ("loved", "divisive", "unseen")


def dashboard(request: HttpRequest) -> TemplateResponse:
    report, sample_alone = FIGURES.read(), only_the_sample()
    visits_checked, bad_visits = disappointment.recent_visits()
    context = {
        "title": _("Dashboard"),
        "statuses": dict(Painting.objects.values_list("status").annotate(count=Count("*"))),
        "unhung": Painting.objects.published().exclude(is_hung()).count(),
        "only_the_sample": sample_alone,
        "notices": list(notices()),
        "visits_checked": visits_checked,
        "bad_visits": bad_visits,
        **_status(),
    }
    if sample := Painting.objects.hung().sample().values_list("source", flat=True)[:1]:
        context["hung_sample_url"] = list_url(Painting, source__id__exact=sample[0])
    # Figures stored while the sample hung say nothing of the real collection.
    if report and report.content["simulated"] == sample_alone:
        figures, by_month = report.content, request.GET.get("span") == "year"
        context |= {"report": report, "figures": figures, **_activity(figures, by_month), **_rankings(figures)}
    elif report:
        enqueue(FIGURES.kind)
    return admin_page(request, "admin/dashboard/index.html", context)


def _activity(figures: dict[str, Any], by_month: bool) -> dict[str, Any]:
    over_time = dated_chart(figures["months"], "F Y", "M") if by_month else dated_chart(figures["days"], "l j F", "j M")
    began, *reached = figures["training"]
    finished = reached[-1] if reached else 0
    steps = [(str(given), str(given), visitors) for given, visitors in enumerate(reached, 1)]
    return {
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


def _rankings(figures: dict[str, Any]) -> dict[str, Any]:
    """Stored figures may name a painting that has been withdrawn since."""
    hung = (
        Painting.objects.hung()
        .labelled()
        .with_makers()
        .in_bulk([pk for name in RANKINGS for pk, _counts in figures[name]])
    )
    return {
        name: [
            (painting_url(pk), painting_label(hung[pk]), spread_bar(Spread(counts)))
            for pk, counts in figures[name]
            if pk in hung
        ]
        for name in RANKINGS
    }


def _status() -> dict[str, Any]:
    model = newest_model()
    predictors = dict(RecommenderSettings.Predictor.choices)
    return {
        "model": model,
        "predictor": str(predictors.get(model.predictor, "")).partition(":")[0].strip() if model else "",
        "image_model": _image_model(),
        "open_jobs": [(job_label(job), job_state(job)) for job in Job.objects.open().order_by("-state", "pk")[:5]],
        "last_job": Job.objects.finished().filter(state=Job.State.DONE).first(),
        "no_worker": no_worker(),
        "evaluated": Report.objects.filter(kind=EVALUATION).values_list("made_at", flat=True).first(),
    }


def _image_model() -> dict[str, Any]:
    """A job that has named its step is at work, and so supersedes the last failure."""
    job = Job.objects.open().filter(kind="embeddings").exclude(message="").exclude(state=Job.State.RETRYING).first()
    failure = None if job else last_failure("embeddings")
    return {"off": not settings.EMBEDDINGS, "ready": is_ready(), "job": job, "failure": failure}


def evaluation(request: HttpRequest) -> HttpResponse:
    require(request.user.has_perm("visitors.view_rating"))
    job = Job.objects.filter(kind=EVALUATION).order_by("pk").last()
    report = Report.objects.filter(kind=EVALUATION).first()
    context = {
        "title": _("Evaluation"),
        "report": report,
        **(read_report(report) if report else {}),
        "job": job,
        "busy": job and job.state in Job.OPEN,
        "failure": job.message if job and job.state == Job.State.FAILED else "",
        "no_worker": no_worker(),
    }
    return admin_page(request, "admin/dashboard/evaluation.html", context)


def run_evaluation(request: HttpRequest) -> HttpResponse:
    require(request.user.has_perm("museum.add_job"))
    if not Job.objects.open().filter(kind=EVALUATION).exists():
        enqueue(EVALUATION)
    return redirect("admin:evaluation")
