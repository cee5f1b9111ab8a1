"""Signing up and in, and changing a password or an email address."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import user_logged_in
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from corridors.middleware import identity_of
from corridors.views.account.devices import switch_to
from corridors.views.account.forms import form_page, posted
from corridors.views.pages import network_of_request, page
from visitors.accounts import EmailForm, SignUpForm, create_account, is_signed_in_as, shares_by_ticket
from visitors.models import Visitor, VisitorToken
from visitors.rate_limits import Limit
from visitors.tokens import digest_of

# Attempts, not accounts, since each costs a password hash. A school class fits with room for mistakes.
SIGN_UPS = Limit("sign-ups", 120, 3600, _("Too many accounts have been made from your network. Please try later."))
ACCOUNT_CHANGES = Limit("passwords", 10, 600, _("That is too many attempts. Please try again in ten minutes."))


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    identity, form = identity_of(request), SignUpForm(posted(request))
    if form.is_bound:
        SIGN_UPS.spend(network_of_request(request))
        created = form.is_valid() and create_account(identity, form.save(commit=False))
        # Or by this very form, whose first reply the browser did not wait for.
        if created or is_signed_in_as(identity.token, request.POST.get("username", "")):
            messages.success(request, _("Your account is ready, with all the ratings you have given."))
            return redirect("gallery")
    if identity.visitor and identity.visitor.account_id:
        return redirect("keep")
    if form.is_valid():
        form.add_error("username", _("That name has just been taken."))
    copied = shares_by_ticket(identity)
    return page(request, "visit/account/sign_up.html", form=form, mail=settings.MAIL_IS_SET_UP, copied=copied)


@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    form = auth_forms.AuthenticationForm(request, posted(request))
    form.error_messages = form.error_messages | {"invalid_login": _("That name and password do not match.")}
    if not form.is_valid():
        return page(request, "visit/account/sign_in.html", form=form, mail=settings.MAIL_IS_SET_UP)
    account = form.get_user()
    response = switch_to(request, Visitor.objects.get_or_create(account=account)[0], signed_in=True)
    user_logged_in.send(sender=type(account), request=request, user=account)
    messages.success(request, _("You are signed in."))
    return response


@form_page
def change_password(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    if (account := identity.account) is None:
        return redirect("sign_in")
    form = auth_forms.PasswordChangeForm(account, posted(request))
    if form.is_bound:
        ACCOUNT_CHANGES.spend(account.pk)
    if form.is_valid():
        with transaction.atomic():
            form.save()  # This signs out every device.
            VisitorToken.objects.create(digest=digest_of(identity.token), visitor=account.visitor, signed_in=True)
    elif not (form.errors.keys() == {"old_password"} and _sent_twice(account, form)):
        return page(request, "visit/account/password.html", form=form)
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    return redirect("keep")


def _sent_twice(account: User, form: auth_forms.PasswordChangeForm) -> bool:
    return account.check_password(form.cleaned_data["new_password1"]) and account.visitor.tokens.count() == 1


@form_page
def change_email(request: HttpRequest) -> HttpResponse:
    if (account := identity_of(request).account) is None:
        return redirect("sign_in")
    form = EmailForm(account, posted(request))
    if form.is_bound:
        ACCOUNT_CHANGES.spend(account.pk)
    if not form.is_valid():
        return page(request, "visit/account/email.html", form=form)
    account.email = form.cleaned_data["email"]
    account.save(update_fields=["email"])
    messages.success(request, _("Your email address is saved.") if account.email else _("You have no email address."))
    return redirect("keep")
