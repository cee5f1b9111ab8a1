from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class MuseumConfig(AppConfig):
    name = "museum"
    verbose_name = _("Collection")

    def ready(self) -> None:
        from museum import changes
        from museum.importing.sources import museums

        changes.watch(*(self.get_model(name) for name in ("Artist", "Style", "Subject", "Painting")))
        changes.watch(*(self.get_model(name) for name in ("FurtherMaker", "FurtherImage", "LabelField")))
        changes.watch_subjects()
        museums.register()
        autodiscover_modules("tasks")
