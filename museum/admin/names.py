"""Styles and subjects, and what artists share with them."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.db.models import Case, Count, Min, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from museum import name_edits
from museum.admin.base import CustomDeleteAdmin, confirmed_data
from museum.admin.display import add_counts_and_pictures, list_url, painting_count, thumbnail
from museum.admin.rich_text import RichTextInput
from museum.bulk_edits import batches
from museum.models import Painting, PaintingSubject, Style, Subject
from museum.search.filters import filter_names
from museum.text import fold

MOST_MERGED = 50
_LINKS = PaintingSubject.objects.filter(subject=OuterRef("pk")).values("subject").annotate(count=Count("pk"))


class MergeForm(forms.Form):
    def __init__(self, data: Any, rows: Sequence[Any]) -> None:
        super().__init__(data, label_suffix="")
        self.fields["survivor"] = forms.TypedChoiceField(
            label=_("The name to keep"),
            coerce=int,
            widget=forms.RadioSelect,
            choices=[(row.pk, f"{row.name_with_dates} ({painting_count(row.painting_count)})") for row in rows],
            initial=max(rows, key=lambda row: row.painting_count).pk,
        )


class NamedAdmin(CustomDeleteAdmin):
    search_fields = ["key"]
    search_help_text = _("Name")
    actions = ["merge", "delete_selected"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        return filter_names(queryset, search_term), False

    def annotate_page(self, rows: Sequence[Any]) -> None:
        for batch in batches(rows):
            add_counts_and_pictures(batch, self.count_paintings(batch))

    def count_paintings(self, rows: Sequence[Any]) -> list[Any]:
        """The groups that `add_counts_and_pictures` takes."""
        field = self.model.painting_field
        paintings = Painting.objects.filter(**{f"{field}__in": rows})
        return list(paintings.values_list(field).annotate(Count("pk"), Min("picture")))

    @admin.display(description=_("name"), ordering="key")
    def name_and_picture(self, row: Any) -> str:
        return format_html('<span class="work">{}<span>{}</span></span>', thumbnail(row.picture), row.name)

    @admin.display(description=_("paintings"))
    def paintings_link(self, row: Any) -> str:
        address = list_url(Painting, **{f"{row.kind}__id__exact": row.pk})
        return format_html('<a href="{}">{}</a>', address, painting_count(row.painting_count))

    def view_on_site(self, obj: Any) -> str | None:
        paintings = name_edits.paintings_of(obj)
        # Works without an image are listed under their makers only.
        shown = paintings.published() if obj.kind == "artist" else paintings.hung()
        return reverse("corridor", args=[f"{obj.kind}-{obj.slug}"]) if shown.exists() else None

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        name_edits.save(obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["other_spellings"] if obj and self.other_spellings(obj) else []

    @admin.display(description=_("also imported as"))
    def other_spellings(self, row: Any) -> str:
        return "; ".join(dict.fromkeys(alias.name for alias in row.aliases.exclude(key__in=[row.key, ""])))

    @admin.action(description=_("Merge…"), permissions=["delete"])
    def merge(self, request: HttpRequest, selected: QuerySet[Any]) -> HttpResponse | None:
        # Locked, so that of two requests that come together the second finds the work done.
        rows = list(selected.order_by("pk").select_for_update()[: MOST_MERGED + 1])
        data = confirmed_data(request)
        if not 2 <= len(rows) <= MOST_MERGED:
            changed = _("These names have been merged or deleted meanwhile. Nothing more was done.")
            too_few = _("Tick from 2 to %d names to merge.") % MOST_MERGED
            messages.warning(request, changed if data else too_few)
            return None
        self.annotate_page(rows)
        form = MergeForm(data, rows)
        if not form.is_valid():
            lede = _(
                "Their paintings move to the name that you keep, and so will later imports of the other spellings. "
                "This cannot be undone."
            )
            title = _("Merge names")
            return self.confirmation(request, title=title, lede=lede, button=_("Merge"), form=form)
        survivor = next(row for row in rows if row.pk == form.cleaned_data["survivor"])
        self.log_change(request, survivor, _("Merged: %s.") % "; ".join(map(str, rows)))
        name_edits.merge(survivor, rows)
        messages.success(request, _("Merged into “%s”.") % survivor)
        if survivor.translations:
            messages.warning(request, _("Their translations were merged too. Check that they still fit."))
        return None

    @admin.action(description=_("Delete…"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, selected: QuerySet[Any]) -> HttpResponse | None:
        if confirmed_data(request) is None:
            self.annotate_page(counted := list(selected.order_by("key", "pk")))
            names = [f"{row.name_with_dates} ({painting_count(row.painting_count)})" for row in counted]
            title = _("Delete names")
            return self.confirmation(request, "admin/museum/delete_names.html", title=title, names=names)
        rows = selected.order_by("pk").select_for_update()
        self.log_deletions(request, rows)
        name_edits.delete(rows)
        messages.success(request, ngettext("Deleted %d name.", "Deleted %d names.", len(rows)) % len(rows))
        return None


class StyleForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        widgets = {"introduction": RichTextInput}


@admin.register(Style)
class StyleAdmin(NamedAdmin):
    form = StyleForm
    lede = _(
        "Each style has a corridor. If one appears under two names, tick both and merge them. "
        "To give many paintings a style at once, tick them in the list of paintings."
    )
    when_empty = _("Styles appear here as paintings are added.")
    list_display = ["name_and_picture", "keywords", "paintings_link"]


@admin.register(Subject)
class SubjectAdmin(NamedAdmin):
    lede = _(
        "Each subject has a corridor. If one appears under two names, tick both and merge them. "
        "To give many paintings a subject at once, tick them in the list of paintings."
    )
    when_empty = _(
        "Subjects say what paintings show. Import them, accept some under Subject suggestions, "
        "or add them on a painting's form."
    )
    list_display = ["name_and_picture", "sortable_paintings"]

    @admin.display(description=_("paintings"), ordering=Coalesce(Subquery(_LINKS.values("count")), 0).desc())
    def sortable_paintings(self, row: Subject) -> str:
        return self.paintings_link(row)


class NameAutocomplete(AutocompleteJsonView):
    def get_queryset(self) -> QuerySet[Any]:
        found = super().get_queryset()
        if found.model is not Subject:
            return found
        # Those that begin with what was typed come first: "Men" before "Horsemen".
        return found.order_by(Case(When(key__startswith=fold(self.term), then=0), default=1), "key")

    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        if isinstance(obj, Subject):  # `SubjectsField` takes names.
            return {"id": obj.name, "text": obj.name}
        # Only their dates tell two artists of one name apart.
        return super().serialize_result(obj, to_field_name) | {"text": getattr(obj, "name_with_dates", str(obj))}
