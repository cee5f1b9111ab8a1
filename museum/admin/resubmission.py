"""Doing what a form asks once, however often the browser sends it.

Django masks the CSRF token afresh for every page, so the token tells a resend from a form that was opened again.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from museum.models.bookkeeping import Receipt

RECEIPT_LIFETIME = timedelta(days=30)
View = Callable[..., Any]


def once(view: View) -> View:
    """Run a POST in one transaction. If it succeeds, a copy of it gets the same reply and changes nothing.

    On SQLite the transaction holds up every rating, so do slow work before it.
    """

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with transaction.atomic():
            if not page_token(request):
                return view(request, *args, **kwargs)
            # A copy that arrives meanwhile waits here, on the primary key, until this transaction ends.
            receipt, new = Receipt.objects.get_or_create(request=_request_hash(request), page=_page_hash(request))
            if not new:
                return _replay(request, receipt)
            response = view(request, *args, **kwargs)
            _store_reply(request, response, receipt)
            return response

    return wrapper


def safe_to_sign_in_twice(view: View) -> View:
    """Signing in changes the CSRF token, so a second tap on the same form would be refused as forged."""

    @csrf_exempt
    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        name = request.POST.get("username", "").strip().lower()
        if request.user.is_staff and request.user.get_username().lower() == name:
            return redirect("admin:index")
        return csrf_protect(view)(request, *args, **kwargs)

    return wrapper


def page_token(request: HttpRequest) -> str:
    """Identifies the page that the form was on. Empty for an unmasked token, which is the same on every page."""
    token = request.POST.get("csrfmiddlewaretoken", "")
    return token if len(token) == CSRF_TOKEN_LENGTH else ""


def sent_with_other_content(request: HttpRequest) -> bool:
    """Whether this page's form has succeeded before, as when a reply is lost and the curator types on."""
    return Receipt.objects.filter(page=_page_hash(request)).exclude(request=_request_hash(request)).exists()


class AlreadySavedForm(forms.BaseForm):
    """Mixed into an add form that was `sent_with_other_content`."""

    def full_clean(self) -> None:
        super().full_clean()
        message = _(
            "This form has been saved once already. Look in the list for what it added, or save again to add another."
        )
        self.add_error(None, message)


def _page_hash(request: HttpRequest) -> str:
    return _hash(request.user.pk, request.get_full_path(), request.POST.get("csrfmiddlewaretoken"))


def _request_hash(request: HttpRequest) -> str:
    files = [(name, file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    return _hash(_page_hash(request), sorted(request.POST.lists()), files)


def _hash(*parts: object) -> str:
    # Keyed, since a form may hold a password.
    return salted_hmac("receipt", repr(parts), algorithm="sha256").hexdigest()


def _store_reply(request: HttpRequest, response: HttpResponse, receipt: Receipt) -> None:
    """The admin answers a success with a redirect, or with the page that closes a pop-up."""
    if isinstance(response, HttpResponseRedirect):
        receipt.location = response.url
    elif isinstance(response, TemplateResponse) and "popup_response_data" in (response.context_data or {}):
        receipt.content = response.rendered_content
    else:
        receipt.delete()
        return
    receipt.messages = _take_messages(request)
    receipt.save()
    _add_messages(request, receipt.messages)
    Receipt.objects.filter(made_at__lt=timezone.now() - RECEIPT_LIFETIME).delete()


def _replay(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    if not receipt.location:
        return HttpResponse(receipt.content)
    messages.info(request, _("Your browser sent this more than once. It counted only the first time."))
    _add_messages(request, [*receipt.messages, *_take_messages(request)])
    return HttpResponseRedirect(receipt.location)


def _take_messages(request: HttpRequest) -> list[tuple[int, str]]:
    return [(message.level, conditional_escape(message.message)) for message in messages.get_messages(request)]


def _add_messages(request: HttpRequest, stored: list[tuple[int, str]]) -> None:
    # The first reply's messages may have reached the browser too.
    for level, html in dict.fromkeys((level, html) for level, html in stored):
        messages.add_message(request, level, mark_safe(html))
