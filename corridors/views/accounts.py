"""Optional accounts. Signing in gives the device a visitor's token and no session, so it never opens the admin."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import user_logged_in
from django.contrib.auth import views as auth_views
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from corridors.views import spots
from corridors.views.gallery import KEEPING
from corridors.views.pages import page
from corridors.views.tickets import switch_to
from corridors.visit import visit_of
from recommender.limits import Limit, network_of
from recommender.models import Visitor
from recommender.visitors import issue_token, revoke_token

# Attempts, not accounts, since each costs a password hash. A school class fits with room for mistakes.
SIGN_UPS = Limit("sign-ups", 120, 3600, _("Too many accounts have been made from your network. Please try later."))
PASSWORD_CHANGES = Limit("passwords", 10, 600, _("That is too many attempts. Please try again in ten minutes."))
RESETS = Limit("resets", 20, 3600, _("Too many emails have been asked for. Please try again in an hour."))
form_page = require_http_methods(["GET", "HEAD", "POST"])


class SignUpForm(auth_forms.UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ("username", "email")
        help_texts = {
            "username": _("Letters, digits and @ . + - _ only. Other visitors never see it."),
            "email": _("Optional. It is used only to reset a forgotten password."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        if not settings.MAIL_IS_SET_UP:
            del self.fields["email"]


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


@form_page
@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    if visit.visitor and visit.visitor.account_id:
        return redirect(KEEPING)
    form = SignUpForm(_posted(request))
    if form.is_bound:
        SIGN_UPS.spend(_network(request))
    if form.is_valid():
        account = form.save(commit=False)
        visitor = visit.answering()
        try:
            with transaction.atomic():
                account.save()
                Visitor.objects.filter(pk=visitor.pk).update(account=account)
        except IntegrityError:
            form.add_error("username", _("That name has just been taken."))
        else:
            messages.success(request, _("Your account is ready, with all the ratings you have given."))
            return redirect("/gallery/")
    return page(request, "visit/account/sign_up.html", form=form, mail=settings.MAIL_IS_SET_UP)


@form_page
@sensitive_post_parameters()
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = auth_forms.AuthenticationForm(request, _posted(request))
    if not form.is_valid():
        return page(request, "visit/account/sign_in.html", form=form, mail=settings.MAIL_IS_SET_UP)
    account = form.get_user()
    switch_to(visit_of(request), Visitor.objects.get_or_create(account=account)[0])
    user_logged_in.send(sender=type(account), request=request, user=account)
    messages.success(request, _("You are signed in."))
    return redirect("/gallery/")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    # Without an account, this token may be the only way to their ratings.
    if visit.visitor is None or visit.visitor.account_id is None:
        return redirect(KEEPING)
    revoke_token(visit.token)
    visit.become(None)
    messages.success(request, _("You are signed out. Your ratings are kept in your account."))
    response = redirect("/gallery/")
    spots.forget(response)
    return response


@form_page
@sensitive_post_parameters()
@never_cache
def change_password(request: HttpRequest) -> HttpResponse:
    visit = visit_of(request)
    if visit.visitor is None or visit.visitor.account is None:
        return redirect("/account/sign-in/")
    form = auth_forms.PasswordChangeForm(visit.visitor.account, _posted(request))
    if form.is_bound:
        PASSWORD_CHANGES.spend(visit.visitor.pk)
    if not form.is_valid():
        return page(request, "visit/account/password.html", form=form)
    form.save()
    visit.become(visit.visitor, issue_token(visit.visitor))  # Saving it signed out every device.
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    return redirect(KEEPING)


class AskForReset(auth_views.PasswordResetView):
    template_name = "visit/account/reset.html"
    email_template_name = "visit/account/reset_email.txt"
    subject_template_name = "visit/account/reset_subject.txt"
    success_url = "/account/sign-in/"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_IS_SET_UP:
            raise Http404
        plan = visit_of(request).plan
        self.extra_context, self.extra_email_context = {"plan": plan}, {"museum": plan.museum.name}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        RESETS.spend(_network(self.request))
        messages.success(self.request, _("If an account has that address, an email is on its way to it."))
        return super().form_valid(form)


class ChoosePassword(auth_views.PasswordResetConfirmView):
    template_name = "visit/account/choose.html"
    success_url = "/account/sign-in/"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(plan=visit_of(self.request).plan, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if form.user.is_staff:
            self.success_url = reverse("admin:login")
        messages.success(self.request, _("Your password is changed. You can sign in with it now."))
        return super().form_valid(form)
