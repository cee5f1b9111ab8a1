"""Optional accounts. A device that is signed in has a visitor's token and no session, so it never opens the admin."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from visitors.giving_hints import add_hints
from visitors.identity import Identity
from visitors.models import Visitor, VisitorToken
from visitors.ratings import add_answers
from visitors.tokens import digest_of, revoke_token

# The kind of report that is kept from a failure to send a password reset until the next success.
MAIL_FAILED = "mail-failed"
EMAIL_HELP = _("Optional. It is used only to reset a forgotten password.")


def account_named(name: str) -> User | None:
    """In any letter case. `iexact` would not do: on SQLite it knows only the English alphabet."""
    if not name or "\0" in name or len(name) > 150:
        return None
    accounts = User.objects.filter(username=name) or User.objects.filter(username__iregex=f"^{re.escape(name)}$")
    return min(accounts, key=lambda account: account.pk, default=None)


def free_name(name: str, account: User) -> str:
    """For a form's `clean_username`."""
    if account_named(name) not in (None, account):
        raise account.unique_error_message(User, ["username"])
    return name


def create_account(identity: Identity, account: User) -> bool:
    """Save the account as that of whoever is asking, and sign their device in. False if either has just been taken."""
    visitor, digest = identity.ensure_visitor(), digest_of(identity.token)
    without_account = Visitor.objects.filter(pk=visitor.pk, account=None)
    try:
        with transaction.atomic():
            without_account.lock()
            if not without_account.filter(tokens=digest).exists():
                return False
            account.save()
            if shares_by_ticket(identity):
                # The device keeps its token, so its open pages and unconfirmed answers come along to the copy.
                revoke_token(identity.token)
                shared, visitor = visitor, identity.admit(identity.token)
                add_answers(visitor, shared)
                add_hints(visitor, shared)
            Visitor.objects.filter(pk=visitor.pk).update(account=account)
            visitor.tokens.filter(digest=digest).update(signed_in=True)
    except IntegrityError:
        return False
    return True


def shares_by_ticket(identity: Identity) -> bool:
    """Whether this device came by a ticket to a gallery that another device has too."""
    tokens = VisitorToken.objects.filter(visitor=identity.visitor)
    return tokens.filter(digest=digest_of(identity.token), by_ticket=True).exists() and tokens.count() > 1


def is_signed_in_as(token: str, name: str) -> bool:
    account = account_named(User.normalize_username(name.strip()))
    signed_in = VisitorToken.objects.filter(digest=digest_of(token), signed_in=True)
    return account is not None and signed_in.filter(visitor__account=account).exists()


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
