"""What lists call their rows. Left to itself, Django adds an English "s" to a model's name in every language."""

from django.apps import apps
from django.utils.translation import gettext_lazy as _

PLURALS = {
    "corridors.Exhibition": _("exhibitions"),
    "corridors.ListedSite": _("sites"),
    "corridors.Page": _("pages"),
    "enfilade.Invitation": _("invitations"),
    "museum.Artist": _("artists"),
    "museum.Import": _("imports"),
    "museum.Job": _("jobs"),
    "museum.LabelField": _("label fields"),
    "museum.Painting": _("paintings"),
    "museum.Style": _("styles"),
    "museum.Subject": _("subjects"),
    "recommender.ColourCorridor": _("colour corridors"),
    "recommender.StyleSuggestion": _("style suggestions"),
    "recommender.SubjectSuggestion": _("subject suggestions"),
    "visitors.Visitor": _("visitors"),
}

for label, plural in PLURALS.items():
    apps.get_model(label)._meta.verbose_name_plural = plural
