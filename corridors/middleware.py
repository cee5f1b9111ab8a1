"""What a view knows of its request: who is asking, the floor plan, and how the museum is hung for them.

All three come from one query. Asking who it is marks the response as personal.
"""

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from corridors import cache
from corridors.plan import FloorPlan, floor_plan
from corridors.visit import Visit, visit_for
from museum.languages import Languages
from museum.models import Museum
from recommender.models import TasteModel
from visitors.identity import Identity

_MUSEUM_REVISION = f"(SELECT revision FROM {Museum._meta.db_table})"
_MODEL_VERSION = f"(SELECT version FROM {TasteModel._meta.db_table} ORDER BY id DESC LIMIT 1)"


class RequestState:
    def __init__(self, request: HttpRequest) -> None:
        self.identity = Identity(request, also=f"{_MUSEUM_REVISION}, {_MODEL_VERSION}")
        revision, self.model_version = self.identity.also
        self.revision: str = revision or Museum.load().revision
        self.is_personal = False
        self.plan: FloorPlan | None = None


def _state(request: HttpRequest) -> RequestState:
    state: RequestState = vars(request).get("state") or vars(request).setdefault("state", RequestState(request))
    return state


def forget_cookies(request: HttpRequest) -> None:
    """Treat the request as if it had come without any."""
    if request.META.pop("HTTP_COOKIE", ""):
        for made_from_them in ("COOKIES", "state"):
            vars(request).pop(made_from_them, None)


def begin_again(request: HttpRequest, token: str, plan: FloorPlan) -> None:
    """Go on as the bearer of this token, in this floor plan."""
    request.META["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    vars(request).pop("state", None)
    _state(request).plan = plan


def revision_of(request: HttpRequest) -> str:
    return _state(request).revision


def identity_of(request: HttpRequest) -> Identity:
    state = _state(request)
    if not state.is_personal:
        state.is_personal = True
        state.identity.note_return()
    return state.identity


def languages_of(request: HttpRequest) -> Languages:
    return _languages(_state(request).revision)


@cache.cached(cache.languages)
def _languages(revision: str) -> Languages:
    """Apart from the floor plan, which the admin seldom needs."""
    return Museum.load().languages


def plan_of(request: HttpRequest) -> FloorPlan:
    identity_of(request)
    return shared_plan_of(request)


def shared_plan_of(request: HttpRequest) -> FloorPlan:
    """For a reply that is the same for everyone. It holds for the request, though other threads have a newer one."""
    state = _state(request)
    state.plan = state.plan or floor_plan(state.revision)
    return state.plan


def use_plan(request: HttpRequest, plan: FloorPlan) -> None:
    """In place of the museum's own, for a preview."""
    _state(request).plan = plan


def visit_of(request: HttpRequest) -> Visit:
    """Ask again after an answer, which changes it."""
    return visit_for(plan_of(request), _state(request).model_version or "", identity_of(request).visitor)


class PersonalResponseMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if "state" in vars(request) and _state(request).is_personal:
            identity_of(request).mark_personal(response)
        return response
