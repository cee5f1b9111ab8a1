"""What the account pages' forms share."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from corridors.middleware import identity_of


def form_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that shows a form and takes it. No cache or error report keeps what it holds."""
    return require_http_methods(["GET", "HEAD", "POST"])(sensitive_post_parameters()(never_cache(view)))


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def is_outdated(request: HttpRequest, **present: object) -> bool:
    """Whether the form was made for another visitor, or names a ticket or link that has been replaced."""
    visitor = identity_of(request).visitor
    present["visitor"] = visitor.pk if visitor else ""
    return any(request.POST[name] != str(value) for name, value in present.items() if name in request.POST)


def refuse_outdated(request: HttpRequest) -> HttpResponse:
    messages.warning(request, _("Nothing was changed, because that page was out of date. This is how things stand."))
    return redirect("keep")
