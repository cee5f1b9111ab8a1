"""The museum's look, for the visitor's pages."""

from django import template

from corridors import look
from corridors.plan import FloorPlan

register = template.Library()


@register.simple_tag
def look_of(plan: FloorPlan | None) -> look.ShownLook | None:
    """An error page may have no plan."""
    return look.look_of(plan) if plan else None
