"""Throttling sign-in, and a curator's way back from a forgotten password."""

from collections.abc import Iterator
from ipaddress import ip_network
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth import forms, views
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from enfilade.web.refusals import refusal
from recommender.limits import Limit, TooFast, network_of

_TOO_MANY = gettext_lazy("Too many reset messages have been asked for. Please try again in an hour.")
RESETS_FROM_NETWORK = Limit("resets", 20, 3600, _TOO_MANY)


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


class CuratorResetForm(forms.PasswordResetForm):
    def get_users(self, email: str) -> Iterator[User]:
        return (user for user in super().get_users(email) if isinstance(user, User) and user.is_staff)


class InAdmin:
    @property
    def extra_context(self) -> dict[str, Any]:
        return {"site_header": admin.site.site_header, "site_title": admin.site.site_title}


class AskForReset(InAdmin, views.PasswordResetView):  # type: ignore[misc]
    form_class = CuratorResetForm
    email_template_name = "operations/reset_email.txt"
    success_url = reverse_lazy("admin_password_reset_done")

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            RESETS_FROM_NETWORK.spend(network_of(self.request.META["REMOTE_ADDR"]))
        except TooFast as error:
            return refusal(self.request, 429, str(error), retry_after=error.retry_after)
        # The link must not depend on a Host header, which whoever asks can choose.
        self.extra_email_context = {"address": settings.PUBLIC_URL or self.request.build_absolute_uri("/")[:-1]}
        return super().form_valid(form)


class ResetSent(InAdmin, views.PasswordResetDoneView):  # type: ignore[misc]
    pass


class ChooseNewPassword(InAdmin, views.PasswordResetConfirmView):  # type: ignore[misc]
    success_url = reverse_lazy("admin_password_reset_complete")


class ResetComplete(InAdmin, views.PasswordResetCompleteView):  # type: ignore[misc]
    pass


def reset_urls() -> list[URLPattern]:
    """Without mail there are none, and the sign-in page offers no link."""
    if not settings.MAIL_IS_SET_UP:
        return []
    return [
        path("", AskForReset.as_view(), name="admin_password_reset"),
        path("sent/", ResetSent.as_view(), name="admin_password_reset_done"),
        path("<uidb64>/<token>/", ChooseNewPassword.as_view(), name="admin_password_reset_confirm"),
        path("done/", ResetComplete.as_view(), name="admin_password_reset_complete"),
    ]
