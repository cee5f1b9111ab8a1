"""Downloading and erasing all that the museum holds about a visitor."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from corridors.middleware import identity_of
from corridors.views.account.devices import earlier_galleries, switch_back
from corridors.views.account.forms import form_page, is_outdated, refuse_outdated
from corridors.views.pages import page
from museum.text import number_in
from visitors.models import Visitor
from visitors.personal_data import all_about


@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    if identity.visitor is None:
        return redirect("keep")
    data = all_about(identity.visitor.pk, with_account=identity.signed_in)
    response = JsonResponse(data, json_dumps_params={"indent": 2, "ensure_ascii": False})
    response["Content-Disposition"] = 'attachment; filename="my-museum-data.json"'
    return response


@form_page
def erase(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    visitor, named = identity.managed_visitor, number_in(request.POST.get("visitor"))
    # The first of a double tap has done it.
    done = named and identity.visitor is None and not Visitor.objects.filter(pk=named).exists()
    if not done:
        if is_outdated(request):
            return refuse_outdated(request)
        if visitor is None:
            return redirect("keep")
        if request.method != "POST":
            return page(request, "visit/account/erase.html", visitor=visitor, former=earlier_galleries(request).latest)
        with transaction.atomic():
            Visitor.objects.filter(pk=visitor.pk).erase()
            User.objects.filter(pk=visitor.account_id or 0, is_staff=False, is_superuser=False).delete()
    messages.success(request, _("Your data has been erased."))
    return switch_back(request)
