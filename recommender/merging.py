"""Adding one visitor's answers to another's."""

from django.db import transaction

from recommender.models import Visitor
from recommender.ratings import advance


@transaction.atomic
def absorb(visitor: Visitor, other: Visitor) -> None:
    """Move `other`'s ratings to `visitor` and delete `other`. Where both rated a painting, the later wins."""
    advance(visitor)
    mine = dict(visitor.ratings.values_list("painting", "rated_at"))
    theirs = dict(other.ratings.values_list("painting", "rated_at"))
    both = mine.keys() & theirs.keys()
    other.ratings.filter(painting__in=[pk for pk in both if mine[pk] > theirs[pk]]).delete()
    visitor.ratings.filter(painting__in=other.ratings.values("painting")).delete()
    other.ratings.update(visitor=visitor, revision=visitor.revision)
    # Signing in must not launder an excluded visitor's ratings.
    if Visitor.objects.filter(pk=other.pk, excluded=True).exists():
        Visitor.objects.filter(pk=visitor.pk).update(excluded=True)
    Visitor.objects.filter(pk=other.pk).delete()
