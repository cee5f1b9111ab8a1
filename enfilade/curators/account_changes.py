"""What ends for good when an account is closed, demoted or deleted: on a page, in the admin or by a command."""

from typing import Any

from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, pre_save
from django.dispatch import receiver

from enfilade.curators.models import Invitation


@receiver(pre_save, sender=User)
def end_invitations_and_sessions(instance: User, update_fields: Any, **signal_arguments: Any) -> None:
    """On the way back in too, since a bulk update may have closed the account without a signal."""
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
    AccessAttempt.objects.filter(username__iexact=instance.username).delete()
