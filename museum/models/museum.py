import secrets
from typing import Any

from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from museum.languages import Languages, default_code
from museum.models.translations import OwnTexts


def new_revision() -> str:
    # Random rather than counted, so that a restored museum never matches what a process has cached.
    return secrets.token_hex(8)


class Museum(OwnTexts):
    """The museum's own name and rules: a single row."""

    translated_fields = ("name", "welcome")
    proper_names = ("name",)

    name = models.CharField(_("name"), max_length=120, default="Enfilade")
    welcome = models.TextField(_("welcome text"), blank=True, help_text=_("Shown to newcomers in the lobby."))
    logo = models.ForeignKey("Picture", models.SET_NULL, null=True, editable=False, related_name="+")
    largest_public_size = models.PositiveIntegerField(
        _("largest public size"),
        default=4000,
        validators=[MinValueValidator(200)],
        help_text=_("Pixels on the long side. No larger image is served, unless a painting sets its own size."),
    )
    restricted_size = models.PositiveIntegerField(
        _("size of restricted images"),
        default=600,
        validators=[MinValueValidator(200)],
        help_text=_("Pixels on the long side, for paintings whose image use is restricted."),
    )
    # Codes. Each of the first two is that of `ENFILADE_LANGUAGE` while it is empty.
    main_language = models.CharField(max_length=8, blank=True, default="", db_default="")
    catalogue_language = models.CharField(max_length=8, blank=True, default="", db_default="")
    further_languages = models.JSONField(default=list, db_default=[], blank=True)
    revision = models.CharField(max_length=16, default=new_revision, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("museum")

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.revision = new_revision()
        super().save(*args, **kwargs)

    @property
    def languages(self) -> Languages:
        main = self.main_language or default_code()
        further = tuple(code for code in self.further_languages if code != main)
        return Languages(main, further, self.catalogue_language or default_code())

    @classmethod
    def load(cls) -> "Museum":
        return cls.objects.select_related("logo", "look__dark_logo", "look__icon").get_or_create(pk=1)[0]


class MuseumKey(models.Model):
    """Tells this museum from every other: a single row, whose key the media are marked with too."""

    key = models.CharField(max_length=32)

    class Meta:
        # Read before migrating, so it must be the same in every release.
        db_table = "museum_identity"
        default_permissions = ()
