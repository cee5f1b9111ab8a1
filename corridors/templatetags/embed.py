"""Tags of the framed pages."""

from django import template

from corridors.covers import glimpses
from corridors.kinds import FOR_YOU
from corridors.middleware import visit_of
from museum.models import Painting

register = template.Library()


@register.simple_tag(takes_context=True)
def first_for_you(context: template.Context, count: int) -> list[Painting]:
    visit = visit_of(context["request"])
    return visit.plan.paintings(glimpses(visit, visit.plan.corridors[FOR_YOU], count))
