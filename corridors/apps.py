from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CorridorsConfig(AppConfig):
    name = "corridors"
    verbose_name = _("Exhibitions and pages")

    def ready(self) -> None:
        from museum import changes

        watched = ("Exhibition", "Exhibit", "Page", "ListedSite")
        changes.watch(*map(self.get_model, watched), receiver=changes.renew_revision)
