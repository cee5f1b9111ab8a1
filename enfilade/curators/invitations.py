"""One-time links, the first curator's and colleagues' invitations, and the page behind them."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate, login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Exists, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from enfilade.curators.roles import lock_roles, save_with_role, staff
from enfilade.models import Invitation
from museum.admin.display import admin_page
from museum.admin.resubmission import safe_to_sign_in_twice
from museum.models import Museum
from visitors.accounts import free_name
from visitors.tokens import digest_of, new_token

LIFETIME = timedelta(days=7)


def first_run_path() -> str | None:
    """A link that creates the first curator, or None once there is one. Using any such link ends them all."""
    if staff().exists():
        Invitation.objects.filter(invited_by=None).delete()
        return None
    return issue(Invitation(role=Invitation.Role.ADMINISTRATOR), new_token())


def issue(invitation: Invitation, token: str) -> str:
    """Save the invitation and return its path, which cannot be worked out from what is stored."""
    now = timezone.now()
    Invitation.objects.filter(expires_at__lt=now).delete()
    invitation.digest, invitation.expires_at = digest_of(token), now + LIFETIME
    invitation.save()
    return path_of(token)


def path_of(token: str) -> str:
    return reverse("admin:welcome", args=[token])


def valid() -> QuerySet[Invitation]:
    """An invitation holds only while whoever gave it could still give it."""
    from_colleague = Q(invited_by__in=staff()) & (Q(role=Invitation.Role.CURATOR) | Q(invited_by__is_superuser=True))
    for_first_curator = Q(~Exists(staff()), invited_by=None)
    return Invitation.objects.filter(from_colleague | for_first_curator, expires_at__gt=timezone.now())


def find(token: str) -> Invitation:
    """Raises `Invitation.DoesNotExist` if the link has been used, revoked or has expired."""
    return valid().get(digest=digest_of(token))


@transaction.atomic
def redeem(token: str, user: User) -> None:
    """Save this new account with the link's role, and end the link."""
    lock_roles()  # Whoever comes second then finds the link used.
    invitation = find(token)
    Invitation.objects.filter(Q(pk=invitation.pk) | Q(invited_by=None)).delete()
    save_with_role(user, invitation.role)


def shorten_password_help(form: forms.BaseForm) -> None:
    form.fields["password1"].help_text = _("At least 10 characters. A few unrelated words work well.")
    form.fields["password2"].help_text = ""


class WelcomeForm(UserCreationForm):  # type: ignore[type-arg]
    museum = forms.CharField(
        label=_("Name of the museum"), max_length=120, required=False, help_text=_("You can change it later.")
    )
    field_order = ["museum", "username", "email"]

    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": _("What you will sign in with. No spaces.")}

    def __init__(self, *args: Any, first: bool, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus", None)
        shorten_password_help(self)
        self.fields["email"].help_text = (
            _("Optional. Lets you reset a forgotten password.") if settings.MAIL_IS_SET_UP else _("Optional.")
        )
        if not first:
            del self.fields["museum"]

    def clean_username(self) -> str:
        return free_name(self.cleaned_data["username"], self.instance)


@safe_to_sign_in_twice
@never_cache
@sensitive_post_parameters()
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    context = {"title": _("Welcome")}
    try:
        invitation = find(token)
        form = WelcomeForm(request.POST or None, first=invitation.is_first)
        if form.is_valid() and (user := _create_account(token, form)):
            return _sign_in(request, user)
        find(token)  # The name may be taken because a copy of this request has just used the link.
    except Invitation.DoesNotExist:
        if user := _created_by_first_send(request):
            return _sign_in(request, user)
        return admin_page(request, "admin/curators/invalid_link.html", context, status=410)
    return admin_page(request, "admin/curators/welcome.html", context | {"form": form, "invitation": invitation})


def _sign_in(request: HttpRequest, user: User) -> HttpResponse:
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])
    return redirect("admin:index")


def _created_by_first_send(request: HttpRequest) -> User | None:
    """A form that is sent again holds the new account's name and password. This is a sign-in, throttled like any."""
    name, password = User.normalize_username(request.POST.get("username", "").strip()), request.POST.get("password1")
    if not password or "\0" in name or not staff().filter(username=name).exists():
        return None
    return authenticate(request, username=name, password=password)


def _create_account(token: str, form: WelcomeForm) -> User | None:
    user: User = form.save(commit=False)
    try:
        redeem(token, user)
    except IntegrityError:
        form.add_error("username", user.unique_error_message(User, ["username"]))
        return None
    if name := form.cleaned_data.get("museum"):
        museum = Museum.load()
        museum.name = name
        museum.save()
    return user
