"""Styles that unlabelled paintings look like, for a curator to accept."""

from django.db import transaction

from recommender.models import StyleSuggestion
from recommender.snapshot import hung_content


def suggest() -> int:
    from recommender.engine.styles import suggest_styles

    paintings, content = hung_content()
    styles, confidence = suggest_styles(content)
    open_ = (content.style < 0) & (styles >= 0)
    suggestions = [
        StyleSuggestion(painting_id=painting, style_id=style, confidence=sure)
        for painting, style, sure in zip(
            paintings[open_].tolist(), styles[open_].tolist(), confidence[open_].tolist(), strict=True
        )
    ]
    # Rows keep their ids, so that a list that a curator has open stays good.
    with transaction.atomic():
        StyleSuggestion.objects.update(confidence=-1)
        StyleSuggestion.objects.bulk_create(
            suggestions,
            update_conflicts=True,
            unique_fields=["painting"],
            update_fields=["style", "confidence"],
        )
        StyleSuggestion.objects.filter(confidence=-1).delete()
    return len(suggestions)
