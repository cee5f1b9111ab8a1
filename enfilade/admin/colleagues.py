"""Who runs the museum, and inviting someone new."""

from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.forms import RadioSelect, modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from enfilade.curators import links
from enfilade.curators.group import staff
from enfilade.curators.models import Invitation
from museum.admin.base import Context, CuratorAdmin, list_url


@admin.register(Invitation)
class InvitationAdmin(CuratorAdmin):
    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(self.changelist_view), name="enfilade_invitation_changelist"),
            path("<int:pk>/revoke/", guard(require_POST(self.revoke)), name="enfilade_invitation_revoke"),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        pending = Invitation.objects.filter(invited_by__in=staff(), expires_at__gt=timezone.now())
        return pending if request.user.is_superuser else pending.filter(role=Invitation.Role.CURATOR)

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        # Without the field, the role is Curator whatever is posted.
        fields = ["name", "role"] if request.user.is_superuser else ["name"]
        form_class = modelform_factory(Invitation, fields=fields, widgets={"role": RadioSelect})
        form = form_class(request.POST if request.method == "POST" else None, label_suffix="")
        context: dict[str, Any] = {"form": form}
        if form.is_valid():
            form.instance.invited_by_id = request.user.pk
            address = links.issue(form.instance)
            link = settings.PUBLIC_URL + address if settings.PUBLIC_URL else request.build_absolute_uri(address)
            context = {"form": form_class(label_suffix=""), "link": link, "invited": form.instance}
        return self.page(
            request,
            "admin/curators/colleagues.html",
            title=_("Colleagues"),
            colleagues=staff().order_by("username"),
            invitations=self.get_queryset(request).select_related("invited_by").order_by("pk"),
            **context,
        )

    def revoke(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        if self.get_queryset(request).filter(pk=pk).delete()[0]:
            self.message_user(request, _("That link no longer works."), messages.SUCCESS)
        return redirect(list_url(Invitation))


admin.site.unregister(User)


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    """Colleagues' and visitors' accounts, for administrators."""

    list_display = ["username", "email", "is_staff", "is_active", "last_login"]
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def changelist_view(self, request: HttpRequest, extra_context: Context | None = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Accounts")})

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        lines = [_("%s, with any ratings that they gave and invitations that they sent.") % user for user in objs]
        return lines, {str(self.opts.verbose_name_plural): len(lines)}, set(), []
