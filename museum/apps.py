from django.apps import AppConfig
from django.db.models.signals import pre_save
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class MuseumConfig(AppConfig):
    name = "museum"
    verbose_name = _("Collection")

    def ready(self) -> None:
        from museum import changes
        from museum.importing.sources import museums
        from museum.importing.writing import own_language

        changes.watch(*(self.get_model(name) for name in ("Artist", "Style", "Subject", "Painting")))
        changes.watch(*(self.get_model(name) for name in ("FurtherMaker", "FurtherImage", "LabelField")))
        changes.watch_subjects()
        pre_save.connect(own_language.keep_copies, self.get_model("Painting"))
        for name in ("Artist", "Style", "Subject"):
            pre_save.connect(own_language.keep_name_copies, self.get_model(name))
        pre_save.connect(own_language.follow_catalogue_language, self.get_model("Museum"))
        museums.register()
        autodiscover_modules("tasks")
