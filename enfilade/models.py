from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Invitation(models.Model):
    """A link that creates one account. Only its hash is stored, and using it deletes the row."""

    class Role(models.TextChoices):
        CURATOR = "curator", _("Curator: looks after the collection, exhibitions and settings")
        ADMINISTRATOR = "administrator", _("Administrator: also manages accounts and downloads backups")

    digest = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(_("colleague’s name"), max_length=150, help_text=_("To tell your invitations apart."))
    role = models.CharField(_("role"), max_length=15, choices=Role, default=Role.CURATOR)
    # Nobody invites the first curator.
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        editable=False,
        related_name="+",
        verbose_name=_("invited by"),
    )
    expires_at = models.DateTimeField(_("expires"), editable=False)

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.name

    @property
    def is_first(self) -> bool:
        return self.invited_by_id is None
