"""Adding one visitor's answers to another's."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from recommender.models import Rating, Skip, Visitor
from recommender.ratings import advance


def ratings_to_add(visitor: Visitor, other: Visitor) -> QuerySet[Rating]:
    """Those of `other`'s that `visitor` lacks. Where both rated a painting, the later counts."""
    return other.ratings.exclude(
        Exists(visitor.ratings.filter(painting=OuterRef("painting"), rated_at__gte=OuterRef("rated_at")))
    )


@transaction.atomic
def add_answers(visitor: Visitor, other: Visitor) -> None:
    """Copy `other`'s ratings and skips to `visitor`."""
    advance(visitor)
    ratings, skips = list(ratings_to_add(visitor, other)), list(other.skips.all())
    visitor.ratings.filter(painting__in=ratings_to_add(visitor, other).values("painting")).delete()
    answers: list[Rating | Skip] = [*ratings, *skips]
    for answer in answers:
        answer.pk, answer.visitor, answer.revision = None, visitor, visitor.revision
    Rating.objects.bulk_create(ratings)
    Skip.objects.bulk_create(skips, ignore_conflicts=True)
    # Signing in must not launder an excluded visitor's ratings.
    if other.excluded:
        Visitor.objects.filter(pk=visitor.pk).update(excluded=True)
