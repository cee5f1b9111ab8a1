"""Marks the paintings that an import may publish, and takes the sample's styles off real paintings."""

from typing import Any

from django.db import migrations
from django.db.models import BigIntegerField, Q
from django.db.models.functions import Cast


def note_why_hidden(apps: Any, schema_editor: Any) -> None:
    paintings = apps.get_model("museum", "Painting").objects
    marked = Q(status="draft", imported__status="draft") | Q(status="withdrawn", imported__status="withdrawn")
    paintings.filter(status="draft", picture=None, source__isnull=False).update(hidden_because="no image")
    paintings.filter(marked).update(hidden_because="marked")
    # The note "retired" outlasted a curator's own withdrawal, which only the painting's history shows.
    history = apps.get_model("admin", "LogEntry").objects.filter(content_type__model="painting")
    by_curator = history.filter(Q(change_message="Withdrawn.") | Q(change_message__contains='"Status"'))
    retired = paintings.filter(status="withdrawn", imported__retired=True)
    retired.exclude(pk__in=by_curator.values(row=Cast("object_id", BigIntegerField()))).update(hidden_because="retired")

    sample = paintings.filter(source__key="sample", style_inferred=False, style__keywords="")
    real = paintings.exclude(source__key="sample")
    chosen = real.filter(style_inferred=False, style__isnull=False)
    mislabelled = real.filter(style_inferred=True, style__in=sample.values("style"))
    mislabelled.exclude(style__in=chosen.values("style")).update(style=None, style_inferred=False)


class Migration(migrations.Migration):
    dependencies = [("admin", "0003_logentry_add_action_flag_choices"), ("museum", "0005_why_hidden_and_former_refs")]

    operations = [migrations.RunPython(note_why_hidden)]
