"""Styles that unlabelled paintings look like, for a curator to accept."""

import numpy as np
from django.db import transaction

from museum.bulk_edits import BATCH
from recommender.engine.pictures.styles import suggest_styles
from recommender.model.snapshot import hung_content
from recommender.models import StyleSuggestion

# Below this, a suggestion is more often wrong than right.
LEAST_CONFIDENCE = 0.4


def suggest() -> int:
    """Replace the stored suggestions, and return how many there are."""
    paintings, content = hung_content()
    styles, confidence = suggest_styles(content)
    suggestions = [
        StyleSuggestion(painting_id=int(paintings[n]), style_id=int(styles[n]), confidence=float(confidence[n]))
        for n in np.flatnonzero(confidence >= LEAST_CONFIDENCE)
    ]
    # A row keeps its id for as long as its style, so that a tick in an open list accepts only what the curator saw.
    suggested = {(suggestion.painting_id, suggestion.style_id) for suggestion in suggestions}
    with transaction.atomic():
        stored = StyleSuggestion.objects.values_list("pk", "painting", "style")
        outdated = [pk for pk, painting, style in stored if (painting, style) not in suggested]
        for start in range(0, len(outdated), BATCH):
            StyleSuggestion.objects.filter(pk__in=outdated[start : start + BATCH]).delete()
        StyleSuggestion.objects.bulk_create(
            suggestions, update_conflicts=True, unique_fields=["painting"], update_fields=["confidence"]
        )
    return len(suggestions)
