"""Optional accounts. Signing in gives the device a visitor's token and no session, so it never opens the admin."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import user_logged_in
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from corridors.views.account.devices import KEEPING, switch_to
from corridors.views.pages import network_of_request, page
from corridors.visit import Visit, visit_of
from visitors.accounts import account_named, free_name
from visitors.merging import add_answers
from visitors.models import Visitor, VisitorToken
from visitors.rate_limits import Limit
from visitors.tokens import digest_of, hold, revoke_token

# Attempts, not accounts, since each costs a password hash. A school class fits with room for mistakes.
SIGN_UPS = Limit("sign-ups", 120, 3600, _("Too many accounts have been made from your network. Please try later."))
ACCOUNT_CHANGES = Limit("passwords", 10, 600, _("That is too many attempts. Please try again in ten minutes."))
EMAIL_HELP = _("Optional. It is used only to reset a forgotten password.")
form_page = require_http_methods(["GET", "HEAD", "POST"])


class SignUpForm(auth_forms.BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "email")
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {
            "username": _("Letters, digits and @ . + - _ only. Other visitors never see it."),
            "email": EMAIL_HELP,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MAIL_IS_SET_UP:
            del self.fields["email"]

    def clean_username(self) -> str:
        return free_name(self.cleaned_data["username"], self.instance)


class EmailForm(forms.Form):
    email = forms.EmailField(label=_("Email address"), required=False, max_length=254, help_text=EMAIL_HELP)
    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
    was = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, account: User, data: Any) -> None:
        super().__init__(data, initial={"email": account.email, "was": account.email})
        self._account = account

    def clean_password(self) -> None:
        if not self._account.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))

    def clean(self) -> None:
        if self._account.email not in (self.cleaned_data.get("was"), self.cleaned_data.get("email")):
            self.data = {"email": self.data.get("email"), "was": self._account.email}
            raise ValidationError(_("Your address has changed since you opened this page. Save again to replace it."))


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def account_of(visit: Visit) -> User | None:
    """The account that this device is signed in to."""
    return visit.visitor.account if visit.visitor and visit.signed_in else None


@form_page
@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    visit, form = visit_of(request), SignUpForm(_posted(request))
    if form.is_bound:
        SIGN_UPS.spend(network_of_request(request))
        created = form.is_valid() and _create_account(visit, form)
        if created or _signed_up_already(visit, request.POST.get("username", "")):
            messages.success(request, _("Your account is ready, with all the ratings you have given."))
            return redirect("/gallery/")
    if visit.visitor and visit.visitor.account_id:
        return redirect(KEEPING)
    if form.is_valid():
        form.add_error("username", _("That name has just been taken."))
    copied = _shares_by_ticket(visit)
    return page(request, "visit/account/sign_up.html", form=form, mail=settings.MAIL_IS_SET_UP, copied=copied)


def _shares_by_ticket(visit: Visit) -> bool:
    """Whether this device came by a ticket to a gallery that another device has too."""
    tokens = VisitorToken.objects.filter(visitor=visit.visitor)
    return tokens.filter(digest=digest_of(visit.token), by_ticket=True).exists() and tokens.count() > 1


def _create_account(visit: Visit, form: SignUpForm) -> bool:
    account, visitor = form.save(commit=False), visit.answering()
    without_account = Visitor.objects.filter(pk=visitor.pk, account=None)
    try:
        with transaction.atomic():
            hold(without_account)
            if not without_account.filter(tokens=digest_of(visit.token)).exists():
                return False
            account.save()
            if _shares_by_ticket(visit):
                visitor = _move_to_copy(visit, visitor)
            Visitor.objects.filter(pk=visitor.pk).update(account=account)
            visitor.tokens.filter(digest=digest_of(visit.token)).update(signed_in=True)
    except IntegrityError:
        return False
    return True


def _move_to_copy(visit: Visit, shared: Visitor) -> Visitor:
    """The device keeps its token, so its open pages and unconfirmed answers come along."""
    revoke_token(visit.token)
    copy = visit.admit(visit.token)
    add_answers(copy, shared)
    return copy


def _signed_up_already(visit: Visit, name: str) -> bool:
    """By this very form, whose first reply the browser did not wait for."""
    account = account_named(User.normalize_username(name.strip()))
    signed_in = VisitorToken.objects.filter(digest=digest_of(visit.token), signed_in=True)
    return account is not None and signed_in.filter(visitor__account=account).exists()


@form_page
@sensitive_post_parameters()
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = auth_forms.AuthenticationForm(request, _posted(request))
    form.error_messages = form.error_messages | {"invalid_login": _("That name and password do not match.")}
    if not form.is_valid():
        return page(request, "visit/account/sign_in.html", form=form, mail=settings.MAIL_IS_SET_UP)
    account = form.get_user()
    response = switch_to(request, Visitor.objects.get_or_create(account=account)[0], signed_in=True)
    user_logged_in.send(sender=type(account), request=request, user=account)
    messages.success(request, _("You are signed in."))
    return response


@form_page
@sensitive_post_parameters()
@never_cache
def change_password(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    if (account := account_of(visit)) is None:
        return redirect("/account/sign-in/")
    form = auth_forms.PasswordChangeForm(account, _posted(request))
    if form.is_bound:
        ACCOUNT_CHANGES.spend(account.pk)
    if form.is_valid():
        with transaction.atomic():
            form.save()  # This signs out every device.
            VisitorToken.objects.create(digest=digest_of(visit.token), visitor=account.visitor, signed_in=True)
    elif not (form.errors.keys() == {"old_password"} and _sent_twice(account, form)):
        return page(request, "visit/account/password.html", form=form)
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    return redirect(KEEPING)


def _sent_twice(account: User, form: auth_forms.PasswordChangeForm) -> bool:
    return account.check_password(form.cleaned_data["new_password1"]) and account.visitor.tokens.count() == 1


@form_page
@sensitive_post_parameters()
@never_cache
def change_email(request: HttpRequest) -> HttpResponse:
    if (account := account_of(visit_of(request))) is None:
        return redirect("/account/sign-in/")
    form = EmailForm(account, _posted(request))
    if form.is_bound:
        ACCOUNT_CHANGES.spend(account.pk)
    if not form.is_valid():
        return page(request, "visit/account/email.html", form=form)
    account.email = form.cleaned_data["email"]
    account.save(update_fields=["email"])
    messages.success(request, _("Your email address is saved.") if account.email else _("You have no email address."))
    return redirect(KEEPING)
