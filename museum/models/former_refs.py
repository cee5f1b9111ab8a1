from django.db import models

# Stands for the source of paintings that were added by hand.
NO_SOURCE = "-"
# The values by which a row of a table is recognised as a painting.
LIKENESS = ("imported", "picture__digest", "title", "artist__name", "date")


class FormerRef(models.Model):
    """A ref whose painting was deleted or given another, so that an older file does not bring it in again."""

    source_key = models.CharField(max_length=255)
    ref = models.CharField(max_length=300)
    painting = models.ForeignKey("Painting", models.SET_NULL, null=True, related_name="+")
    # Where a curator deleted it: the painting's LIKENESS, to recognise its row in the source.
    likeness = models.JSONField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["source_key", "ref"], name="one_former_ref")]

    def __str__(self) -> str:
        return self.ref


def numbered(ref: str, painting: int) -> str:
    """What an export calls a painting that was added by hand, where several share its ref."""
    return f"{ref}~{painting}"


def export_refs(source_key: str | None, ref: str, painting: int) -> list[tuple[str, str]]:
    """Every source key and ref by which an export may know the painting."""
    if source_key and source_key != NO_SOURCE:
        return [(source_key, ref)]
    return [(NO_SOURCE, numbered(ref, painting)), (NO_SOURCE, ref)]
