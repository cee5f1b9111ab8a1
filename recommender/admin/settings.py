from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from museum.admin.base import SingleRowAdmin
from recommender.models import RecommenderSettings


@admin.register(RecommenderSettings)
class RecommenderSettingsAdmin(SingleRowAdmin):
    lede = _("The recommended choices suit most museums. A change reaches visitors once the model has been refitted.")
    radio_fields = dict.fromkeys(["predictor", "opening", "selector"], admin.VERTICAL)
    fieldsets = [
        (_("Ordering the corridors"), {"fields": ["predictor"]}),
        (_("Learning a newcomer’s taste"), {"fields": ["opening", "training_length", "selector", "decorrelate"]}),
        (_("Sorting by colour"), {"fields": ["colour_corridors"]}),
    ]
