"""Tags and filters of the visitor's pages."""

import json
from typing import Any

from django import template
from django.utils.safestring import SafeString

from corridors.plan import Corridor
from corridors.views import doors, pictures
from museum import images
from museum.models import Painting
from visitors.models import Rating

register = template.Library()
register.filter("tone", doors.tone_of)
register.filter("logo_url", images.logo_url)


@register.simple_tag(takes_context=True)
def picture(context: template.Context, painting: Painting, space: str, loading: str = "lazy") -> SafeString:
    return pictures.picture(context["plan"], painting, space, loading)


@register.simple_tag
def rating_scale() -> list[tuple[int, Any]]:
    return Rating.Value.choices


@register.filter
def kind_name(corridor: Corridor) -> str:
    return str(doors.KIND_NAMES[corridor.kind])


@register.filter
def linked_data(facts: dict[str, Any]) -> SafeString:
    """JSON that no text inside it can end the script element of."""
    return SafeString(json.dumps(facts).translate({ord(sign): f"\\u{ord(sign):04x}" for sign in "<>&"}))
