"""The forms for a visitor's account."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from visitors.accounts import free_name

EMAIL_HELP = _("Optional. It is used only to reset a forgotten password.")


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
