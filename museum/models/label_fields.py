from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from museum.models.translations import Translatable
from museum.text import fold


class LabelField(Translatable):
    """A row of the label that a curator named. Each painting holds its text in `label_values`."""

    translated_fields = ("name",)

    name = models.CharField(_("name"), max_length=100)
    key = models.TextField(unique=True, editable=False)
    # Folded, so that a column headed with an earlier name still fills it.
    former_keys = models.JSONField(default=list, editable=False)
    public = models.BooleanField(_("shown to visitors"), default=True)
    position = models.PositiveSmallIntegerField(_("position"), default=0)
    # Undoing that import deletes it, if no painting then has a text in it.
    added_by = models.ForeignKey("Import", models.SET_NULL, null=True, editable=False, related_name="label_fields")

    class Meta:
        verbose_name = _("label field")
        verbose_name_plural = _("label fields")
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.key and self.key != fold(self.name):
            self.former_keys = [*self.former_keys, self.key]
        self.key = fold(self.name)
        super().save(*args, **kwargs)

    @classmethod
    def by_key(cls) -> dict[str, "LabelField"]:
        """Under each folded name that a field has or had."""
        fields = list(cls.objects.all())
        return {key: field for field in fields for key in field.former_keys} | {field.key: field for field in fields}


class DeletedLabelField(models.Model):
    """A folded name of a field that a curator deleted. No import makes the field again unasked."""

    key = models.TextField(unique=True)

    class Meta:
        default_permissions = ()
