from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class EnfiladeConfig(AppConfig):
    name = "enfilade"
    verbose_name = _("Colleagues")
    default = True

    def ready(self) -> None:
        from enfilade.curators import account_changes  # noqa: F401 (connects its receivers)
        from enfilade.curators.roles import update_group
        from enfilade.sample import lifecycle
        from enfilade.storage.sqlite_ids import keep_ids

        connection_created.connect(keep_ids)
        post_migrate.connect(update_group, sender=self)
        lifecycle.connect()


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "enfilade.admin_site.CuratorSite"
