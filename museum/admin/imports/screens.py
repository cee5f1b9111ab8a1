"""Importing and exporting paintings."""

import csv
import hashlib
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from museum.admin.base import Context, CuratorAdmin, require
from museum.admin.display import badge, list_url
from museum.admin.imports.forms import SOURCE_FORMS
from museum.admin.imports.preview import act_on_preview, is_current, preview_page, redirect_to
from museum.admin.jobs import no_worker
from museum.admin.resubmission import page_token
from museum.importing import jobs
from museum.importing.exporting import export_response
from museum.importing.previews.dry_run import first_unused
from museum.importing.tables.cells import protect
from museum.importing.writing.undoing import kept_by_undo, later_imports, republished_by_undo
from museum.models import Import, Painting, Source

State = Import.State
TONES: dict[str, str] = {State.DONE: "good", State.STOPPED: "bad", State.PREVIEW: "warning"}
PROBLEMS_A_PAGE = 100
NO_IMAGE = Painting.HiddenBecause.NO_IMAGE


@admin.register(Import)
class ImportAdmin(CuratorAdmin):
    change_list_template = "admin/museum/import/list.html"
    lede = _("To correct many paintings at once, export them, edit the file and import it again.")
    when_empty = _("Nothing has been imported yet.")
    list_display = ["name", "progress", "created", "updated", "started_at"]
    sortable_by = ()
    actions = None

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("export/", guard(self.export_view), name="museum_import_export"),
            path("<int:pk>/undo/", guard(self.undo_view), name="museum_import_undo"),
            path("<int:pk>/unused/", guard(self.unused_view), name="museum_import_unused"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Import]:
        return Import.objects.defer(*Import.LONG_FIELDS)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        jobs.mark_abandoned_as_stopped()
        return super().changelist_view(request, extra_context)

    @admin.display(description=_("state"))
    def progress(self, run: Import) -> str:
        return badge(run.get_state_display(), TONES.get(run.state, ""))

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Context | None = None) -> HttpResponse:
        require(self.has_add_permission(request))
        chosen = request.POST.get("from", "upload") if request.method == "POST" else None
        forms = {
            name: form(request.POST, request.FILES, label_suffix="") if name == chosen else form(label_suffix="")
            for name, form in SOURCE_FORMS.items()
        }
        if chosen in forms and forms[chosen].is_valid():
            run, files = forms[chosen].new_import(), forms[chosen].cleaned_data.get("files", [])
            run.curator, run.request_key = request.user, _request_key(request, run, files)
            return redirect_to(jobs.open_preview(run, files))
        return self.page(request, "admin/museum/import/add.html", title=_("Import paintings"), forms=forms)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Context | None = None
    ) -> HttpResponse:
        may_import = self.has_add_permission(request)
        require(may_import or (request.method != "POST" and self.has_view_or_change_permission(request)))
        jobs.mark_abandoned_as_stopped()
        if not (run := self.get_object(request, object_id)):
            if "discard" not in request.POST:
                self.message_user(request, _("That import had been cancelled. Nothing was imported."), messages.WARNING)
            return redirect("admin:museum_import_add")
        if request.method == "POST":
            return self._act(request, run)
        if run.state == State.PREVIEW and may_import:
            return preview_page(request, run)
        return self._outcome(request, run)

    def _act(self, request: HttpRequest, run: Import) -> HttpResponse:
        if run.state == State.PREVIEW:
            return act_on_preview(request, run)
        if is_current(request, run):
            if "stop" in request.POST:
                jobs.stop(run)
            elif "resume" in request.POST and _can_resume(run):
                jobs.start(run)
        return redirect_to(run)

    def _outcome(self, request: HttpRequest, run: Import) -> HttpResponse:
        job = jobs.open_job(run)
        busy = run.state in (State.RUNNING, State.UNDOING) or job is not None
        sources = list(Source.objects.filter(paintings__imported_changes__run=run).distinct()[:2])
        return self.page(
            request,
            "admin/museum/import/outcome.html",
            title=run.get_state_display(),
            run=run,
            job=job,
            busy=busy,
            no_worker=busy and no_worker(),
            problems=Paginator(run.problems, PROBLEMS_A_PAGE).get_page(request.GET.get("page")),
            unpublished=Paginator(run.unpublished, PROBLEMS_A_PAGE).get_page(request.GET.get("unpublished")),
            unused=first_unused(run.unused),
            waiting_for_image=not busy and run.changes.filter(painting__hidden_because=NO_IMAGE).exists(),
            is_empty=run.state == State.UNDONE and not Painting.objects.hung().exists(),
            paintings_url=list_url(Painting, **({"source__id__exact": sources[0].pk} if len(sources) == 1 else {})),
            can_resume=not busy and _can_resume(run) and self.has_add_permission(request),
            can_undo=not busy and self.has_change_permission(request) and run.changes.exists(),
        )

    def undo_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_change_permission(request))
        run = get_object_or_404(Import, pk=pk)
        if run.state not in (State.DONE, State.STOPPED) or jobs.open_job(run):
            return redirect_to(run)
        if later := later_imports(run).first():
            message = _("The later import “%(name)s” changed the same paintings. Undo that one first: here it is.")
            self.message_user(request, message % {"name": later}, messages.WARNING)
            return redirect_to(later)
        if request.method == "POST":
            if is_current(request, run):
                jobs.start_undo(run)
            return redirect_to(run)
        added = run.changes.filter(created=True).values("painting")
        kept = kept_by_undo(Painting.objects.filter(pk__in=added)).count()
        created, updated = run.count_changes()
        counts = {"deleted": created - kept, "kept": kept, "restored": updated, "republished": republished_by_undo(run)}
        counts["leaves_empty"] = not (counts["republished"] or Painting.objects.hung().exclude(pk__in=added).exists())
        return self.page(request, "admin/museum/import/undo.html", title=_("Undo this import?"), run=run, **counts)

    def unused_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_add_permission(request) or self.has_view_or_change_permission(request))
        run = get_object_or_404(Import.objects.only("unused"), pk=pk)
        response = HttpResponse(content_type="text/csv; charset=utf-8")
        response["Content-Disposition"] = 'attachment; filename="not-used.csv"'
        response.write("\ufeff")  # Without it, Excel garbles accents.
        kinds = {"column": _("Column"), "file": _("File")}
        rows = ([kinds[each["kind"]], protect(each["name"]), protect(each["remark"])] for each in run.unused)
        csv.writer(response).writerows([[_("Kind"), _("Name"), _("Example or reason")], *rows])
        return response

    def export_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request.user.has_perm("museum.view_painting") or request.user.has_perm("museum.change_painting"))
        suffix = "csv" if request.GET.get("format") == "csv" else "xlsx"
        return export_response(f"paintings-{timezone.localdate()}.{suffix}")


def _can_resume(run: Import) -> bool:
    return run.state == State.STOPPED and not run.from_command and bool(run.uploads or run.location)


def _request_key(request: HttpRequest, run: Import, files: jobs.Uploads) -> str | None:
    """The same for a form that is sent twice, but not for other files that are sent from the same page."""
    if not (token := page_token(request)):
        return None
    key = hashlib.sha256(repr([token, run.location, run.search, run.limit]).encode())
    for file in files:
        key.update(repr([file.name, file.size]).encode())
        for chunk in file.chunks():
            key.update(chunk)
    return key.hexdigest()
