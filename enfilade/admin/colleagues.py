"""Who runs the museum, and inviting someone new."""

from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.forms import RadioSelect, modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from enfilade.curators import invitations
from enfilade.curators.roles import Role, role_name, staff
from enfilade.models import Invitation
from museum.admin.base import Context, CuratorAdmin, require
from museum.admin.display import list_url
from museum.admin.resubmission import once
from visitors.tokens import digest_of, new_token


@admin.register(Invitation)
class InvitationAdmin(CuratorAdmin):
    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(once(self.changelist_view)), name="enfilade_invitation_changelist"),
            path("<int:pk>/revoke/", guard(require_POST(once(self.revoke))), name="enfilade_invitation_revoke"),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        pending = invitations.valid()
        return pending if request.user.is_superuser else pending.filter(role=Invitation.Role.CURATOR)

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        require(self.has_add_permission(request))
        # Without the field, the role is Curator whatever is posted.
        fields = ["name", "role"] if request.user.is_superuser else ["name"]
        form_class = modelform_factory(Invitation, fields=fields, widgets={"role": RadioSelect})
        form = form_class(request.POST or None, label_suffix="")
        if form.is_valid():
            form.instance.invited_by_id, seed = request.user.pk, new_token()
            invitations.issue(form.instance, _token_from(seed, request))
            return redirect(list_url(Invitation, made=seed))
        pending = self.get_queryset(request).select_related("invited_by").order_by("pk")
        return self.page(
            request,
            "admin/curators/colleagues.html",
            title=_("Colleagues"),
            colleagues=[(user, role_name(user)) for user in staff().prefetch_related("groups").order_by("username")],
            invitations=[(invitation, Role(invitation.role).label) for invitation in pending],
            form=form,
            **_just_made(request, pending),
        )

    def revoke(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_delete_permission(request))
        if self.get_queryset(request).filter(pk=pk).delete()[0]:
            messages.success(request, _("That link no longer works."))
        else:
            message = _("That link had already been used, or had ended. Look in the team for a new account.")
            messages.warning(request, message)
        return redirect(list_url(Invitation))


def _token_from(seed: str, request: HttpRequest) -> str:
    """Only this browser holds its CSRF secret, so only it can see the link again, after a redirect or a resend."""
    secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    return salted_hmac("invitation", seed + secret, algorithm="sha256").hexdigest()


def _just_made(request: HttpRequest, pending: QuerySet[Invitation]) -> Context:
    token = _token_from(request.GET.get("made", ""), request)
    invited = next((invitation for invitation in pending if invitation.digest == digest_of(token)), None)
    if invited is None:
        return {}
    address = invitations.path_of(token)
    link = settings.PUBLIC_URL + address if settings.PUBLIC_URL else request.build_absolute_uri(address)
    return {"invited": invited, "link": link}
