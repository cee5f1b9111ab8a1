"""Throttling sign-in, and a curator's way back from a forgotten password."""

from ipaddress import IPv6Address
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _

from corridors.middleware import languages_of
from corridors.views.errors import error_response
from corridors.views.pages import network_of_request
from museum.languages import active_code
from visitors.accounts import account_named
from visitors.rate_limits import Limit

# Whatever the names. Each of thirty pupils can use all five of their tries.
WRONG_PASSWORDS = Limit(
    "sign-ins", 150, 900, _("Too many wrong passwords have come from your network. Please try again in 15 minutes.")
)


class ThrottledBackend(ModelBackend):
    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> Any:
        assert request is not None
        # Counted before it is judged, so that guesses sent together cannot all slip under the limit.
        WRONG_PASSWORDS.spend(client_network(request))
        credentials["username"] = name_tried(request, credentials)
        if user := super().authenticate(request, *args, **credentials):
            WRONG_PASSWORDS.refund(client_network(request))
        return user


def client_network(request: HttpRequest) -> str:
    """The network's name in the form of an address, which is what Axes can store."""
    return str(IPv6Address(int(network_of_request(request), 16)))


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Every spelling of a name shares its five tries."""
    name = (credentials or request.POST).get("username", "")
    return account.username if (account := account_named(name)) else name.lower()


def forget_wrong_passwords(account: User) -> None:
    """Those tried for its name in any letter case, unless that spelling is another account's name."""
    other_names = User.objects.exclude(pk=account.pk).values("username")
    AccessAttempt.objects.filter(username__iexact=account.username).exclude(username__in=other_names).delete()


def locked_out(request: HttpRequest, *attempt: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = _("Too many wrong passwords were tried for this name. Please try again in %d minutes.") % (seconds // 60)
    return error_response(request, 429, detail, retry_after=seconds)


def _to_reset(request: HttpRequest) -> HttpResponse:
    """In the curator's language, and so is the mail, if visitors are offered it."""
    return redirect(languages_of(request).prefix(active_code()) + reverse("password_reset"))


def reset_urls() -> list[URLPattern]:
    """The admin's sign-in page offers this link only if it exists. Curators and visitors share the pages."""
    link = path("", _to_reset, name="admin_password_reset")
    return [link] if settings.MAIL_IS_SET_UP else []
