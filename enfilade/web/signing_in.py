"""Throttling sign-in, and a curator's way back from a forgotten password."""

from ipaddress import ip_network
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.views.generic import RedirectView

from enfilade.web.refusals import refusal


def client_network(request: HttpRequest) -> str | None:
    """One IPv6 customer holds a whole /64, so that counts as one address."""
    address: str | None = request.META.get("REMOTE_ADDR")
    if address and ":" in address and "." not in address:
        return str(ip_network((address.partition("%")[0], 64), strict=False).network_address)
    return address


def typed_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    return str((credentials or request.POST).get("username") or "").casefold()


def locked_out(request: HttpRequest, *attempt: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = _("Too many wrong passwords were tried for this name. Please try again in %d minutes.") % (seconds // 60)
    return refusal(request, 429, detail, retry_after=seconds)


def reset_urls() -> list[URLPattern]:
    """The admin's sign-in page offers this link only if it exists. Curators and visitors share the pages."""
    link = path("", RedirectView.as_view(pattern_name="password_reset"), name="admin_password_reset")
    return [link] if settings.MAIL_IS_SET_UP else []
