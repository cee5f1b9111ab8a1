"""Finding the rows that a foreign key points to."""

from collections.abc import Collection

from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, Q


def is_referred_to(model: type[Model], ignoring: Collection[str] = ()) -> Q:
    """By a row of any model, in any app, except those whose labels are given. A many-to-many counts by its table."""
    referred = Q(pk__in=[])
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            other = relation.field.model
            if other._meta.label not in ignoring:
                referred |= Q(Exists(other._base_manager.filter(**{relation.field.name: OuterRef("pk")})))
    return referred
