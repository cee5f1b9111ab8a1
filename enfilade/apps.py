from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate, post_save
from django.utils.translation import gettext_lazy as _


class EnfiladeConfig(AppConfig):
    name = "enfilade"
    verbose_name = _("Colleagues")
    default = True

    def ready(self) -> None:
        from enfilade.curators import account_changes  # noqa: F401 (connects its receivers)
        from enfilade.curators.roles import update_group
        from enfilade.sample import lifecycle

        post_migrate.connect(update_group, sender=self)
        post_save.connect(_start_afresh, sender=settings.AUTH_USER_MODEL)
        lifecycle.connect()


def _start_afresh(instance: Any, created: bool, **signal_arguments: Any) -> None:
    """An account that is closed or gets a new password, by whatever means, loses its devices and any lock-out."""
    # Django holds a password here from `set_password` until the end of `save`, but not for a mere rehash.
    if not created and (instance._password is not None or not instance.is_active):
        from enfilade.web.signing_in import forget_wrong_passwords
        from visitors.views.tickets import shut_out_others

        forget_wrong_passwords(instance)
        if visitor := getattr(instance, "visitor", None):
            shut_out_others(visitor)


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "enfilade.admin_site.CuratorSite"
