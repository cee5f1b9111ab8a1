"""What a curator does to many paintings at once. Each returns the ids that it changed, or their number."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Exists, ForeignObjectRel, Func, JSONField, Model, OuterRef, Q, QuerySet, Value

from museum.changes import announce_change, changing_collection
from museum.models import Artist, DeletedLabelField, LabelField, Painting, PaintingSubject, Style, Subject
from museum.models.imports import LIKENESS, FormerRef, export_refs
from museum.models.paintings import OWN_IMAGE_USE, PaintingQuerySet

BATCH = 5000
Item = TypeVar("Item")


def batches(values: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """A query takes a limited number of parameters."""
    return (values[start : start + BATCH] for start in range(0, len(values), BATCH))


def in_batches(ids: Sequence[int]) -> Iterator[PaintingQuerySet]:
    return (Painting.objects.filter(pk__in=batch) for batch in batches(ids))


def update(paintings: QuerySet[Painting], **fields: Any) -> list[int]:
    with changing_collection():
        ids = list(paintings.order_by().values_list("pk", flat=True))
        for batch in in_batches(ids):
            batch.update(**fields)
        announce_change(ids)
    return ids


def publish(paintings: QuerySet[Painting], *, without_image: bool = False) -> list[int]:
    """Those that have no picture stay as they are, unless they are to be published `without_image`."""
    hidden = paintings.exclude(status=Painting.Status.PUBLISHED)
    ready = hidden if without_image else hidden.exclude(picture=None)
    return update(ready, status=Painting.Status.PUBLISHED, hidden_because="")


def withdraw(paintings: QuerySet[Painting]) -> list[int]:
    """Those that an import had withdrawn are then withdrawn by the curator, so no import publishes them."""
    with changing_collection():
        withdrawn = Q(status=Painting.Status.WITHDRAWN)
        update(paintings.filter(withdrawn).exclude(hidden_because=""), hidden_because="")
        return update(paintings.exclude(withdrawn), status=Painting.Status.WITHDRAWN, hidden_because="")


def set_style(paintings: QuerySet[Painting], style: Style | int | None) -> list[int]:
    return update(paintings, style=style, style_inferred=False, style_removed=style is None)


def set_image_use(paintings: QuerySet[Painting], use: str) -> list[int]:
    """For those that have it already, it becomes the curator's choice too."""
    function, joiner = {"sqlite": ("JSON_PATCH", ", "), "postgresql": ("", " || ")}[connection.vendor]
    noted = Func("imported", Value({OWN_IMAGE_USE: use}, JSONField()), function=function, arg_joiner=joiner)
    return update(paintings, image_use=use, imported=noted)


def set_subject(paintings: QuerySet[Painting], subject: Subject, *, present: bool = True) -> list[int]:
    """Give them the subject, or take it from them. Their other subjects stay."""
    with changing_collection():
        has_it = Exists(PaintingSubject.objects.filter(painting=OuterRef("pk"), subject=subject))
        ids = sorted(set(paintings.filter(~has_it if present else has_it).values_list("pk", flat=True)))
        if present:
            link_subjects([(pk, subject.pk) for pk in ids])
        else:
            for batch in batches(ids):
                subject.paintings.remove(*batch)  # Its signal keeps the subject from being suggested again.
        announce_change(ids)
    return ids


def link_subjects(links: Sequence[tuple[int, int]]) -> None:
    """Each is a painting's id and a subject's. The caller announces the change."""
    # With `bulk_create`, importing 50,000 paintings with four subjects each takes 2 seconds longer.
    insert = (
        f"INSERT INTO {PaintingSubject._meta.db_table} (painting_id, subject_id) VALUES {{}} ON CONFLICT DO NOTHING"
    )
    with connection.cursor() as cursor:
        for start in range(0, len(links), BATCH):
            batch = links[start : start + BATCH]
            cursor.execute(insert.format(", ".join(["(%s, %s)"] * len(batch))), [pk for link in batch for pk in link])


def delete(paintings: QuerySet[Painting], *, for_good: bool = True) -> int:
    """No export brings them back unasked. Nor does their source, if they are deleted `for_good`."""
    with changing_collection():
        ids = list(paintings.order_by().values_list("pk", flat=True))
        for batch in in_batches(ids):
            _remember_deleted(batch, for_good)
            # Once empty, the sample's invented names could not be told from a curator's own.
            sample = list(batch.sample().values_list("artist", "style", "subjects"))
            batch.only("pk").delete()
            artists, styles, subjects = ({row[place] for row in sample} for place in range(3))
            delete_unused_names(artists, styles)
            delete_unused_subjects(subjects)
    return len(ids)


def delete_label_field(field: LabelField) -> None:
    """With every painting's text in it."""
    without = {"sqlite": "JSON_REMOVE(%(expressions)s, '$.\"%(key)d\"')", "postgresql": "%(expressions)s - '%(key)d'"}
    with changing_collection():
        filled = Painting.objects.filter(label_values__has_key=str(field.pk))
        update(filled, label_values=Func("label_values", template=without[connection.vendor], key=field.pk))
        keys = {field.key, *field.former_keys}
        DeletedLabelField.objects.bulk_create((DeletedLabelField(key=key) for key in keys), ignore_conflicts=True)
        field.delete()


def delete_unused_names(artists: Iterable[int | None], styles: Iterable[int | None]) -> None:
    Artist.objects.filter(~is_referred_to(Artist), pk__in=list(filter(None, artists))).delete()
    unused = ~is_referred_to(Style, ignoring=["recommender.StyleSuggestion"])
    Style.objects.filter(unused, pk__in=list(filter(None, styles)), keywords="").delete()


def delete_unused_subjects(subjects: Iterable[int | None]) -> None:
    Subject.objects.filter(~is_referred_to(Subject), pk__in=set(filter(None, subjects))).delete()


def _remember_deleted(paintings: QuerySet[Painting], for_good: bool) -> None:
    refs = {}
    for pk, key, ref, *likeness in paintings.values_list("pk", "source__key", "ref", *LIKENESS):
        for source_key, name in export_refs(key, ref, pk):
            kept = dict(zip(LIKENESS, likeness, strict=True)) if for_good and key else None
            refs[source_key, name] = FormerRef(source_key=source_key, ref=name, likeness=kept)
    FormerRef.objects.bulk_create(
        refs.values(),
        update_conflicts=True,
        unique_fields=["source_key", "ref"],
        update_fields=["painting", "likeness"] if for_good else ["painting"],
    )


def is_referred_to(model: type[Model], ignoring: Collection[str] = ()) -> Q:
    """By a row of any model, in any app, except those whose labels are given. A many-to-many counts by its table."""
    referred = Q(pk__in=[])
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            other = relation.field.model
            if other._meta.label not in ignoring:
                referred |= Q(Exists(other._base_manager.filter(**{relation.field.name: OuterRef("pk")})))
    return referred
