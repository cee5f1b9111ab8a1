"""The page that is shown before an import starts, and what its forms do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from museum.admin.display import admin_page
from museum.admin.imports.forms import UploadForm
from museum.admin.imports.reading import ReadingForm
from museum.admin.jobs import no_worker
from museum.importing import jobs, notes
from museum.importing.previews import keeping
from museum.importing.previews.dry_run import Preview
from museum.models import Import, Job


def preview_page(request: HttpRequest, run: Import) -> HttpResponse:
    context = {"opts": Import._meta, "title": _("Check before importing"), "run": run}
    is_large = keeping.is_large(run)
    preview = keeping.todays_preview(run) if is_large else keeping.make_preview(run)
    if preview is None:
        job = keeping.job_for(run)
        failed = bool(job and job.state == Job.State.FAILED)
        # A running job whose lease has lapsed has lost its worker.
        interrupted = bool(job and job.state == Job.State.RUNNING and job.available_at < timezone.now())
        waiting = {"job": job, "failed": failed, "interrupted": interrupted, "no_worker": no_worker()}
        return admin_page(request, "admin/museum/import/waiting.html", context | waiting)
    outdated = is_large and keeping.collection_has_changed(preview)
    context |= {
        "form": ReadingForm(run, preview),
        "more": UploadForm(auto_id="more_%s"),
        "is_large": is_large,
        "outdated": outdated,
        "shown": _headline(preview, outdated),
        "encoding_note": notes.on_encoding(preview.get("encoding", ""), preview.get("accented_word", "")),
        "has_choices": any(getattr(run, name) for name in Import.CHOICES),
    }
    return admin_page(request, "admin/museum/import/preview.html", preview | context)


def act_on_preview(request: HttpRequest, run: Import) -> HttpResponse:
    """It never reads a large upload."""
    if "discard" in request.POST:
        jobs.discard_preview(run)
        return redirect("admin:museum_import_add")
    if "more" in request.POST:
        form = UploadForm(request.POST, request.FILES)
        if run.uploads and form.is_valid():
            jobs.add_uploads(run, form.cleaned_data["files"])
    elif "again" in request.POST:
        keeping.expire(run)
    elif not is_current(request, run):
        return _check_again(request, run)
    elif "restore" in request.POST:
        keeping.choose(run, restores_deleted=request.POST["restore"] == "yes")
    elif "forget" in request.POST:
        keeping.choose(run, **{name: getattr(Import(), name) for name in Import.CHOICES})
    else:
        return _choose_or_start(request, run)
    return redirect_to(run)


def is_current(request: HttpRequest, run: Import) -> bool:
    """Whether the form was sent from a page that showed the import as it is."""
    return request.POST.get("version", run.version) == run.version


def redirect_to(run: Import, anchor: str = "") -> HttpResponse:
    return redirect(reverse("admin:museum_import_change", args=[run.pk]) + (f"#{anchor}" if anchor else ""))


def _choose_or_start(request: HttpRequest, run: Import) -> HttpResponse:
    starts = "start" in request.POST
    if "reading" in request.POST:
        if not (preview := keeping.kept_preview(run)):
            return _check_again(request, run)
        form = ReadingForm(run, preview, request.POST)
        if not form.is_valid():
            return _check_again(request, run)
        # A changed choice is previewed before anything is imported with it.
        if choices := form.choices():
            if not keeping.choose(run, **choices):
                return _check_again(request, run)
            if starts:
                messages.info(request, _("You changed a choice, so the files are read again. Check, and then import."))
            return redirect_to(run, "" if starts else form.anchor())
    if not starts:
        return redirect_to(run, "reading")
    if not _still_holds(request, run):
        return _check_again(request, run)
    jobs.start(run)
    return redirect_to(run)


def _still_holds(request: HttpRequest, run: Import) -> bool:
    """Whether the page that asks to start said what a page would say now."""
    preview = keeping.todays_preview(run)
    outdated = not preview or keeping.collection_has_changed(preview)
    if outdated and not keeping.is_large(run):
        preview, outdated = keeping.make_preview(run), False
    headline = _headline(preview, outdated) if preview else None
    return headline is not None and request.POST.get("shown", headline) == headline


def _headline(preview: Preview, outdated: bool) -> str:
    counts = preview.get("counts", {})
    return f"{counts.get('created')} {counts.get('updated')} {preview.get('unpublished_count')} {outdated}"


def _check_again(request: HttpRequest, run: Import) -> HttpResponse:
    messages.warning(request, _("This preview had changed since that page was shown. Check it again."))
    return redirect_to(run)
