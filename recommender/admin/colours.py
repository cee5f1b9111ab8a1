"""Naming the colour corridors."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, F, QuerySet, Window
from django.db.models.functions import RowNumber
from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from museum.admin.base import FixedRowsAdmin
from museum.admin.display import painting_count, thumbnail
from museum.models import Painting, Picture
from museum.text import fold
from recommender.models import ColourCorridor

THUMBNAILS = 5
CORRIDOR = "picture__features__colour_corridor"


class NameForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        suggested = _(self.instance.suggested_name)
        self.fields["given_name"].widget.attrs |= {"placeholder": suggested, "aria-label": _("Name for %s") % suggested}


class NamesFormSet(forms.BaseModelFormSet):  # type: ignore[type-arg]
    """Django pairs forms with the list's rows by position, and a job may have added or removed rows meanwhile."""

    def __init__(self, data: QueryDict | None = None, *args: Any, **kwargs: Any) -> None:
        self.lost_names: list[str] = []
        if data is not None:
            kwargs["queryset"] = ColourCorridor.objects.select_for_update(no_key=True).order_by("pk")
            data = self._for_rows(data, kwargs["queryset"])
        super().__init__(data, *args, **kwargs)

    def _for_rows(self, sent: QueryDict, rows: QuerySet[ColourCorridor]) -> QueryDict:
        """What was sent, renumbered for the rows that there are."""
        prefixes = {sent[key]: key.removesuffix("id") for key in sent if key.endswith("-id")}
        data = QueryDict(mutable=True)
        for place, row in enumerate(rows):
            fields = {"id": str(row.pk), "given_name": row.given_name}
            if prefix := prefixes.pop(str(row.pk), None):
                fields = {key.removeprefix(prefix): str(sent[key]) for key in sent if key.startswith(prefix)}
            data.update({f"form-{place}-{name}": value for name, value in fields.items()})
        data["form-TOTAL_FORMS"] = data["form-INITIAL_FORMS"] = str(len(rows))
        lost = tuple(f"{prefix}given_name" for prefix in prefixes.values())
        self.lost_names = [str(sent[key]) for key in sent if key.startswith(lost) and sent[key]]
        return data

    def clean(self) -> None:
        super().clean()
        if self.lost_names:
            message = _(
                "Not saved yet, because the colours were sorted again while this form was open, and the corridor "
                "that you named “%s” is gone. Check the others, and save again."
            )
            raise forms.ValidationError(message % "”, “".join(self.lost_names))
        # Each language has a box.
        typed = [
            (form, box, fold(name))
            for form in self.forms
            for box, name in form.cleaned_data.items()
            if box.startswith("given_name")
        ]
        names = Counter((box, name) for _form, box, name in typed)
        for form, box, name in typed:
            if name and names[box, name] > 1:
                form.add_error(box, _("Two corridors cannot share a name."))


@admin.register(ColourCorridor)
class ColourCorridorAdmin(FixedRowsAdmin):
    lede = _(
        "The museum sorts paintings by colour and suggests a name for each corridor. Type your own, and it stays "
        "with that corridor. Empty the box to go back to the suggestion."
    )
    when_empty = _("Colour corridors appear a few moments after the first paintings are published.")
    list_display = ["colour", "given_name", "paintings"]
    list_display_links = None
    list_editable = ["given_name"]
    sortable_by = ()
    ordering = ["pk"]

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=NameForm, **kwargs)

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_formset(request, formset=NamesFormSet, **kwargs)

    def save_model(self, request: HttpRequest, obj: ColourCorridor, form: Any, change: bool) -> None:
        obj.save(update_fields=["given_name", "translations", "written_in"])

    def annotate_page(self, rows: Sequence[Any]) -> None:
        hung = Painting.objects.hung().annotate(
            place=Window(RowNumber(), partition_by=F(CORRIDOR), order_by="pk"),
            size=Window(Count("pk"), partition_by=F(CORRIDOR)),
        )
        first = list(hung.filter(place__lte=THUMBNAILS).values_list(CORRIDOR, "picture", "size"))
        pictures = Picture.objects.in_bulk([picture for _corridor, picture, _size in first])
        for row in rows:
            row.pictures = [pictures[picture] for corridor, picture, _size in first if corridor == row.pk]
            row.size = next((size for corridor, _picture, size in first if corridor == row.pk), 0)

    @admin.display(description=_("colour"))
    def colour(self, corridor: ColourCorridor) -> str:
        swatch = '<svg class="swatch" role="img"><title>{}</title><circle cx="50%" cy="50%" r="48%" fill="{}"/></svg>'
        return format_html(swatch, gettext(corridor.suggested_name), corridor.swatch)

    @admin.display(description=_("paintings"))
    def paintings(self, corridor: Any) -> str:
        if not corridor.size:
            return gettext("Empty for now.")
        return format_html(
            '<a class="strip" href="{}">{}<small>{}</small></a>',
            reverse("corridor", args=[f"colour-{corridor.pk}"]),
            format_html_join("", "{}", ((thumbnail(picture),) for picture in corridor.pictures)),
            painting_count(corridor.size),
        )
