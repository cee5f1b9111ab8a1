"""What an account may do, and keeping one administrator."""

from collections.abc import Iterable

from django.contrib.auth.models import Group, User
from django.db import models
from django.utils.translation import gettext_lazy as _

from enfilade.curators.group import CURATORS, staff, update_group


class Role(models.TextChoices):
    VISITOR = "visitor", _("Visitor")
    CURATOR = "curator", _("Curator")
    ADMINISTRATOR = "administrator", _("Administrator")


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
    """Changes to who runs the museum take turns on the group's row, in whichever process they are."""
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
