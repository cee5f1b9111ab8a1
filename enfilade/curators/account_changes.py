"""What ends when an account is closed, demoted, deleted or given a new password, by whatever means."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver

from enfilade.models import Invitation
from enfilade.web.signing_in import forget_wrong_passwords
from visitors.models import Visitor
from visitors.tokens import shut_out_others


class EndDevicesOnNewPassword:
    """Listed as a password validator for `password_changed`, which Django calls once a new password is saved."""

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return ""

    def password_changed(self, password: str, user: User) -> None:
        _end_devices_and_lockout(user)


@receiver(post_save, sender=User)
def end_devices_when_closed(instance: User, **signal_arguments: Any) -> None:
    if not instance.is_active:
        _end_devices_and_lockout(instance)


def _end_devices_and_lockout(user: User) -> None:
    forget_wrong_passwords(user)
    if visitor := Visitor.objects.filter(account=user).first():
        shut_out_others(visitor)


@receiver(pre_save, sender=User)
def end_invitations_and_sessions(instance: User, update_fields: Any, **signal_arguments: Any) -> None:
    """Also when it is opened again, since a bulk update may have closed the account without a signal."""
    if update_fields and update_fields.isdisjoint({"is_active", "is_staff", "is_superuser"}):
        return
    before = User.objects.filter(pk=instance.pk).first()
    if before is None:
        return
    invitations = Invitation.objects.filter(invited_by=instance)
    if (before.is_active and before.is_staff) != (instance.is_active and instance.is_staff):
        invitations.delete()
        own = [row.pk for row in Session.objects.all() if row.get_decoded().get(SESSION_KEY) == str(instance.pk)]
        Session.objects.filter(pk__in=own).delete()
    elif before.is_superuser != instance.is_superuser:
        invitations.filter(role=Invitation.Role.ADMINISTRATOR).delete()


@receiver(post_delete, sender=User)
def forget_name(instance: User, **signal_arguments: Any) -> None:
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(instance.pk))
    entries.update(object_repr=f"#{instance.pk}")
    forget_wrong_passwords(instance)
