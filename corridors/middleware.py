"""What a view knows of its request: who is asking, the floor plan, and how the museum is hung for them.

All three come from one query, made when a view first asks. Asking marks the response as personal.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from corridors.plan import FloorPlan, floor_plan
from corridors.visit import Visit, visit_for
from museum.models import Museum
from recommender.models import TasteModel
from visitors.identity import Identity

View = Callable[[HttpRequest], HttpResponseBase]

_MUSEUM_REVISION = f"(SELECT revision FROM {Museum._meta.db_table})"
_MODEL_VERSION = f"(SELECT version FROM {TasteModel._meta.db_table} ORDER BY id DESC LIMIT 1)"


def identity_of(request: HttpRequest) -> Identity:
    if "identity" not in vars(request):
        vars(request)["identity"] = Identity(request, also=f"{_MUSEUM_REVISION}, {_MODEL_VERSION}")
    identity: Identity = vars(request)["identity"]
    return identity


def plan_of(request: HttpRequest) -> FloorPlan:
    revision, _version = identity_of(request).also
    return floor_plan(revision or Museum.load().revision)


def visit_of(request: HttpRequest) -> Visit:
    """Ask again after an answer, which changes it."""
    identity = identity_of(request)
    _revision, version = identity.also
    return visit_for(plan_of(request), version or "", identity.visitor)


def identity_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if identity := vars(request).get("identity"):
            identity.mark_personal(response)
        return response

    return middleware
