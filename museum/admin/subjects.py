"""Choosing subjects: on a painting's form, for many paintings at once, and as a filter on their list."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelectMultiple
from django.db.models import Count, QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from museum import bulk_edits
from museum.admin.display import list_url, painting_count
from museum.admin.edit_conflicts import MergingField
from museum.changes import changing_collection
from museum.importing.tables.cells import one_line
from museum.models import Painting, PaintingSubject, Subject
from museum.name_edits import subject_called
from museum.text import fold, number_in

# A museum may have thousands, so only the commonest are offered.
MOST_IN_FILTER, MOST_REMOVABLE = 15, 40


class SubjectsInput(AutocompleteSelectMultiple):
    """Django's autocomplete, with names for values, so that a new one can be typed."""

    def __init__(self) -> None:
        super().__init__(Painting._meta.get_field("subjects"), admin.site, {"data-tags": "true"})

    @property
    def media(self) -> forms.Media:
        return super().media + forms.Media(js=["admin/js/autocomplete.js", "admin/enfilade/subjects.js"])

    def optgroups(self, name: str, value: Sequence[str], attrs: Any = None) -> list[Any]:
        names = dict.fromkeys(filter(None, value))
        return [(None, [self.create_option(name, each, each, True, n) for n, each in enumerate(names)], 0)]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        typed = '{}<noscript><input class="vTextField" name="{}" aria-label="{}" placeholder="{}"></noscript>'
        return format_html(typed, super().render(name, value, attrs, renderer), name, *[_("A new subject")] * 2)


class SubjectsField(MergingField):
    """Its value is a list of names. A name still finds its subject after a merge or a renaming, as an id would not."""

    widget = SubjectsInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> list[str]:
        return [name for name in map(one_line, value or []) if name]

    def validate(self, value: list[str]) -> None:
        for name in value:
            if not fold(name):
                raise forms.ValidationError(_("A subject needs a letter or a digit."))
            Subject._meta.get_field("name").run_validators(name)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return set(map(fold, initial or [])) != set(map(fold, self.to_python(data)))

    def merge_change(self, data: QueryDict, bound: forms.BoundField, opened: list[str], current: list[str]) -> str:
        added = [each for each in current if each not in opened]
        removed = [each for each in opened if each not in current]
        data.setlist(bound.html_name, [each for each in [*bound.data, *added] if each not in removed])
        changes = [(_("Added meanwhile: %s."), added), (_("Taken out meanwhile: %s."), removed)]
        return " ".join(message % "; ".join(names) for message, names in changes if names)


def _commonest(links: Any, count: int) -> list[tuple[Subject, int]]:
    """The subjects that most of these links lead to, in alphabetical order, each with its number of links."""
    counts = dict(links.values_list("subject").annotate(count=Count("*")).order_by("-count", "subject_id")[:count])
    return [(subject, counts[subject.pk]) for subject in Subject.objects.filter(pk__in=counts)]


class SubjectChoice(forms.Form):
    add = SubjectsField(label=_("Add"), help_text=_("Choose from the museum's subjects, or type a new one."))
    remove = forms.ModelMultipleChoiceField(
        Subject.objects.all(),
        label=_("Take away"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "invalid_choice": _("One of these was merged or deleted meanwhile. Check them and save again.")
        },
    )

    def __init__(self, data: Any, paintings: QuerySet[Painting]) -> None:
        super().__init__(data, label_suffix="")
        self._paintings = paintings
        held = _commonest(PaintingSubject.objects.filter(painting__in=paintings.values("pk")), MOST_REMOVABLE)
        field = self.fields["remove"]
        field.widget.choices = [(subject.pk, f"{subject} ({painting_count(count)})") for subject, count in held]
        if len(held) == MOST_REMOVABLE:
            field.help_text = _("Only their commonest subjects are shown. For another, start from its own paintings.")
        elif not held and not self["remove"].data:
            del self.fields["remove"]

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError(_("Choose at least one subject."))

    def save(self) -> list[int]:
        """The ids of the paintings that changed."""
        changed: set[int] = set()
        with changing_collection():
            steps = [(subject, False) for subject in self.cleaned_data.get("remove", [])]
            steps += [(subject_called(name), True) for name in self.cleaned_data["add"]]
            # Read once: the list may be filtered by the very subject that they lose.
            for batch in bulk_edits.in_batches(list(self._paintings.values_list("pk", flat=True))):
                for subject, present in steps:
                    changed.update(bulk_edits.set_subject(batch, subject, present=present))
        return sorted(changed)


class SubjectFilter(admin.SimpleListFilter):
    # Named as Django names the filters on artist and style, so that their lists link here alike.
    title, parameter_name = _("subject"), "subject__id__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        offered = [subject for subject, _count in _commonest(PaintingSubject.objects, MOST_IN_FILTER)]
        self._has_more = len(offered) == MOST_IN_FILTER
        choices = {str(subject.pk): subject.name for subject in offered}
        if (chosen := self.value()) and chosen not in choices:
            subject = Subject.objects.filter(pk=number_in(chosen) or 0).first()
            choices[chosen] = subject.name if subject else str(_("merged or deleted"))
        return list(choices.items())

    def choices(self, changelist: Any) -> Iterator[Any]:
        yield from super().choices(changelist)
        if self._has_more:
            yield {"selected": False, "query_string": list_url(Subject), "display": _("Another subject…")}

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(subjects=number_in(self.value()) or 0) if self.value() else queryset
