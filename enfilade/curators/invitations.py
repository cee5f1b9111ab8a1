"""One-time links: the first curator's, and colleagues' invitations."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from enfilade.curators.roles import lock_roles, save_with_role, staff
from enfilade.models import Invitation
from visitors.tokens import digest_of, new_token

LIFETIME = timedelta(days=7)


def first_run_path() -> str | None:
    """A link that creates the first curator, or None once there is one. Using any such link ends them all."""
    if staff().exists():
        Invitation.objects.filter(invited_by=None).delete()
        return None
    return issue(Invitation(role=Invitation.Role.ADMINISTRATOR), new_token())


def issue(invitation: Invitation, token: str) -> str:
    """Save the invitation and return its path, which cannot be worked out from what is stored."""
    now = timezone.now()
    Invitation.objects.filter(expires_at__lt=now).delete()
    invitation.digest, invitation.expires_at = digest_of(token), now + LIFETIME
    invitation.save()
    return path_of(token)


def path_of(token: str) -> str:
    return reverse("admin:welcome", args=[token])


def valid() -> QuerySet[Invitation]:
    """An invitation holds only while whoever gave it could still give it."""
    from_colleague = Q(invited_by__in=staff()) & (Q(role=Invitation.Role.CURATOR) | Q(invited_by__is_superuser=True))
    for_first_curator = Q(~Exists(staff()), invited_by=None)
    return Invitation.objects.filter(from_colleague | for_first_curator, expires_at__gt=timezone.now())


def find(token: str) -> Invitation:
    """Raises `Invitation.DoesNotExist` if the link has been used, revoked or has expired."""
    return valid().get(digest=digest_of(token))


@transaction.atomic
def redeem(token: str, user: User) -> None:
    """Save this new account with the link's role, and end the link."""
    lock_roles()  # Whoever comes second then finds the link used.
    invitation = find(token)
    Invitation.objects.filter(Q(pk=invitation.pk) | Q(invited_by=None)).delete()
    save_with_role(user, invitation.role)
