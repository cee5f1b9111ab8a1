"""Visitors, curators and administrators. The Curators group may do everything but manage accounts."""

from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db import models
from django.utils.translation import gettext_lazy as _

CURATORS = "Curators"


class Role(models.TextChoices):
    VISITOR = "visitor", _("Visitor")
    CURATOR = "curator", _("Curator")
    ADMINISTRATOR = "administrator", _("Administrator")


def staff() -> models.QuerySet[User]:
    return User.objects.filter(is_staff=True, is_active=True)


def update_group(**signal_arguments: Any) -> Group:
    for label in settings.OWN_APPS:
        # Django creates each app's permissions in turn, and may not have reached these yet.
        create_permissions(apps.get_app_config(label), verbosity=0)
    group = Group.objects.get_or_create(name=CURATORS)[0]
    group.permissions.add(*Permission.objects.filter(content_type__app_label__in=settings.OWN_APPS))
    return group


def role_of(user: User) -> Role | None:
    """None for staff outside the Curators group, who are no curators."""
    if not user.is_staff:
        return Role.VISITOR
    if user.is_superuser:
        return Role.ADMINISTRATOR
    return Role.CURATOR if any(group.name == CURATORS for group in user.groups.all()) else None


def role_name(user: User) -> str:
    role = role_of(user)
    return str(role.label if role else _("No role yet"))


def lock_roles() -> Group:
    """Lock the Curators group's row, so that changes of role happen one at a time."""
    return Group.objects.select_for_update(no_key=True).filter(name=CURATORS).first() or update_group()


def save_with_role(user: User, role: str) -> None:
    user.is_staff, user.is_superuser = role != Role.VISITOR, role == Role.ADMINISTRATOR
    user.save()
    (user.groups.add if user.is_staff else user.groups.remove)(lock_roles())


def are_last_administrators(accounts: Iterable[int]) -> bool:
    """Whether the museum would have none without these. The answer holds until the transaction ends."""
    lock_roles()
    administrators = set(staff().filter(is_superuser=True).values_list("pk", flat=True))
    return bool(administrators) and administrators <= set(accounts)
