from typing import Any

from django import forms
from django.utils import translation
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from corridors.admin.exhibit_list import ExhibitsField
from museum.admin.pictures import LogoField
from museum.languages import name_of, tag_of
from museum.look import colours
from museum.look.palette import SCHEMES
from museum.look.scale import SCALES
from museum.look.typefaces import PAIRINGS
from museum.models import Look, Painting
from museum.models.look import COLOUR_FIELDS, WORD_FIELDS

MOST_COVERS = 50
# The form's field for each of the look's pictures.
PICTURES = {"logo": "light_image", "dark_logo": "dark_image", "icon": "icon_image"}


class ColourField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return colours.parse(text) if (text := super().to_python(value)) else ""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        """With no `maxlength`, which would cut a pasted code short."""
        return {"class": "colour-code", "spellcheck": "false", "autocomplete": "off"}


class SchemeSelect(forms.RadioSelect):
    def create_option(self, name: str, value: Any, label: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        page, lobby, accent = SCHEMES[value][1]
        shapes = (lobby, "M0 0h30v32H0z"), (page, "M30 0h30v32H30z"), (accent, "M37 12h16v8H37z")
        sample = format_html_join("", '<path fill="{}" d="{}"/>', shapes)
        label = format_html('<svg viewBox="0 0 60 32" aria-hidden="true">{}</svg>{}', sample, label)
        return super().create_option(name, value, label, *args, **kwargs)


def _radios(label: Any, options: dict[str, Any], widget: type[forms.Widget] = forms.RadioSelect) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(options.items()), widget=widget, required=False)


class LookForm(forms.ModelForm):  # type: ignore[type-arg]
    scheme = _radios(_("Colour scheme"), {key: label for key, (label, _colours) in SCHEMES.items()}, SchemeSelect)
    typefaces = _radios(_("Typefaces"), {key: pairing.label for key, pairing in PAIRINGS.items()})
    scale = _radios(
        _("Set of words"), {"": _("Standard wording"), "gentle": _("Gentle, for museums that show living artists")}
    )
    light_image = LogoField(
        label=_("Logo for light backgrounds"),
        help_text=_("SVG, or PNG with a clear background. One logo is enough: it is adapted where it would vanish."),
    )
    dark_image = LogoField(label=_("Logo for dark backgrounds"))
    icon_image = LogoField(label=_("Icon"), help_text=_("A square, for the browser’s tab and a phone’s home screen."))
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    remove_dark_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    remove_icon = forms.BooleanField(label=_("Remove the icon"), required=False)
    paintings = ExhibitsField(
        label=_("Paintings that may be the cover"),
        required=False,
        help_text=_("Newcomers see the first, and others the one nearest their taste. With none, the museum chooses."),
    )

    class Meta:
        model = Look
        fields = ["scheme", *COLOUR_FIELDS, "plain_walls", "typefaces", "square", "hide_name", "scale"]
        fields += Look.translated_fields
        field_classes = dict.fromkeys(COLOUR_FIELDS, ColourField)
        widgets = {name: forms.Textarea({"rows": 3}) for name in ("menu_links", "footer_links")}
        help_texts = {
            "headline": _("Greets newcomers in the lobby. Put *asterisks* round the words to stress."),
            "menu_links": _("One on each line, the label and then the address: Tickets https://example.org/tickets"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        look = self.instance
        self.initial.update({field: getattr(look, name) for name, field in PICTURES.items()})
        stored = set(Painting.objects.filter(pk__in=look.covers).values_list("pk", flat=True))
        self.initial["paintings"] = [pk for pk in look.covers if pk in stored]
        scheme = SCHEMES.get(self.data.get("scheme", look.scheme), SCHEMES[""])[1]
        scale = SCALES.get(self.data.get("scale", look.scale), SCALES[""])
        for name, standard in zip((*COLOUR_FIELDS, *WORD_FIELDS), (*scheme, *scale), strict=True):
            if name in self.fields:
                self.fields[name].widget.attrs["placeholder"] = standard

    def clean_paintings(self) -> list[int]:
        chosen: list[int] = self.cleaned_data["paintings"]
        if len(chosen) > MOST_COVERS:
            raise forms.ValidationError(_("Too many paintings. The limit is %(limit)d.") % {"limit": MOST_COVERS})
        return chosen

    def clean(self) -> None:
        super().clean()
        look = self.instance
        look.covers = self.cleaned_data.get("paintings", look.covers)
        for name, field in PICTURES.items():
            if self.cleaned_data.get(f"remove_{name}") and field not in self.files:
                setattr(look, name, None)
            elif picture := self.cleaned_data.get(field):
                setattr(look, name, picture)

    def full_clean(self) -> None:
        """The words are compared last, once their translations have reached the instance."""
        super().full_clean()
        if not self.is_bound or self.errors:
            return
        languages = self.instance.museum.languages
        for code in languages.offered:
            with translation.override(tag_of(code)):
                distinct = {word.casefold() for word in self.instance.words(languages)}
            if len(distinct) < len(WORD_FIELDS):
                message = _("Two ratings have the same word (%(language)s).")
                self.add_error("scale", message % {"language": name_of(code)})
