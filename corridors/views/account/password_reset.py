"""The way back from a forgotten password, for visitors and curators alike."""

import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import views as auth_views
from django.contrib.auth.models import User
from django.core import mail
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse_lazy
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from corridors.middleware import plan_of
from corridors.views.pages import network_of_request
from museum.models import Report
from museum.reports import store
from visitors.accounts import MAIL_FAILED
from visitors.rate_limits import Limit

logger = logging.getLogger(__name__)

RESETS = Limit("resets", 20, 3600, _("Too many emails have been asked for. Please try again in an hour."))


class ResetForm(auth_forms.PasswordResetForm):
    """Django's own swallows a failure to send."""

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Connects whatever the address, so that a broken server says nothing of who has an account.
        with mail.get_connection() as self._server:
            super().save(*args, **kwargs)

    def send_mail(self, subject: str, body: str, context: dict[str, Any], *args: Any, **kwargs: Any) -> None:  # type: ignore[override]
        line = " ".join(render_to_string(subject, context).split())
        mail.send_mail(line, render_to_string(body, context), None, [context["email"]], connection=self._server)
        Report.objects.filter(kind=MAIL_FAILED).delete()


class AskForReset(auth_views.PasswordResetView):
    form_class = ResetForm
    template_name = "visit/account/reset.html"
    email_template_name = "visit/account/reset_email.txt"
    subject_template_name = "visit/account/reset_subject.txt"
    success_url = reverse_lazy("sign_in")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_IS_SET_UP:
            raise Http404
        plan = plan_of(request)
        self.extra_context, self.extra_email_context = {"plan": plan}, {"museum": plan.museum.name}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        RESETS.spend(network_of_request(self.request))
        try:
            response = super().form_valid(form)
        except OSError as error:  # Those of smtplib and ssl too.
            logger.error("A password reset could not be sent. Check ENFILADE_MAIL_URL. (%r)", error)
            store(MAIL_FAILED, {}, timezone.now())
            form.add_error(None, _("The museum could not send email just now. Please try later, or ask its staff."))
            return self.render_to_response(self.get_context_data(form=form), status=503)
        messages.success(self.request, _("If an account has that address, an email is on its way to it."))
        return response


class ChoosePassword(auth_views.PasswordResetConfirmView):
    template_name = "visit/account/choose.html"
    user: User | None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        # The first of a double tap has spent the link.
        user, chosen = self.user, request.POST.get("new_password1")
        spent_here = user and not self.validlink and request.session.get("reset") == user.get_session_auth_hash()
        return self._done(user) if user and spent_here and chosen and user.check_password(chosen) else response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(plan=plan_of(self.request), **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        user = form.save()
        self.request.session["reset"] = user.get_session_auth_hash()
        return self._done(user)

    def _done(self, user: User) -> HttpResponse:
        messages.success(self.request, _("Your password is changed. You can sign in with it now."))
        return redirect("admin:login" if user.is_staff else "sign_in")
