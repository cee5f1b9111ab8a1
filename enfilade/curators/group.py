"""The Curators group: everything in the museum's own apps, and nothing about accounts."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db.models import QuerySet

CURATORS = "Curators"
APPS = ("museum", "visitors", "recommender", "corridors", "enfilade")


def staff() -> QuerySet[User]:
    return User.objects.filter(is_staff=True, is_active=True)


def update_group(**signal_arguments: Any) -> Group:
    for label in APPS:
        # Django creates each app's permissions in turn, and may not have reached these yet.
        create_permissions(apps.get_app_config(label), verbosity=0)
    group = Group.objects.get_or_create(name=CURATORS)[0]
    group.permissions.add(*Permission.objects.filter(content_type__app_label__in=APPS))
    return group
