"""Colleagues' and visitors' accounts, for administrators."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import AdminPasswordChangeForm, UsernameField
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.debug import sensitive_post_parameters

from enfilade.curators.invitations import shorten_password_help
from enfilade.curators.roles import Role, are_last_administrators, role_name, role_of, save_with_role
from enfilade.models import Invitation
from museum.admin.base import CuratorAdmin, CustomDeleteAdmin, confirmed_data, require
from museum.admin.display import badge, list_url
from museum.admin.guards import lock
from museum.admin.resubmission import once
from visitors.accounts import free_name
from visitors.models import Visitor

LAST_ADMINISTRATOR = _("The museum needs an administrator. Give another active account that role first.")


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    role = forms.ChoiceField(
        label=_("Role"),
        widget=forms.RadioSelect,
        choices=[(Role.VISITOR, _("Visitor: rates paintings, and cannot sign in here")), *Invitation.Role.choices],
    )

    class Meta:
        field_classes = {"username": UsernameField}
        help_texts = {
            "username": _("What they sign in with."),
            "is_active": _(
                "Untick this when someone leaves. It signs them out and ends the invitations that they sent."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = role_of(self.instance)

    def clean_username(self) -> str:
        return free_name(self.cleaned_data["username"], self.instance)

    def clean(self) -> None:
        super().clean()
        role, active = self.cleaned_data.get("role"), self.cleaned_data.get("is_active")
        if not (active and role == Role.ADMINISTRATOR) and are_last_administrators([self.instance.pk]):
            self.add_error("role" if active else "is_active", LAST_ADMINISTRATOR)


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        # An administrator whose password was turned off would have no way back.
        self.fields.pop("usable_password", None)
        shorten_password_help(self)


admin.site.unregister([User, Group])


@admin.register(User)
class AccountAdmin(CustomDeleteAdmin):
    """Its messages name nobody: receipts keep them, and would outlive an erased account."""

    form = AccountForm
    change_form_template = "admin/curators/account.html"
    lede = _("Colleagues, and visitors who chose to sign up. To add a colleague, invite them under Colleagues.")
    list_display = ["username", "email", "role", "last_login"]
    list_filter = ["is_active"]
    fields = ["username", "email", "role", "is_active"]
    search_fields = ["username", "email"]
    search_help_text = _("Name or email address")
    ordering = ["-is_staff", "username"]
    actions = ["delete_selected"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(sensitive_post_parameters()(once(self.set_password)))
        return [path("<int:pk>/password/", view, name="auth_user_password_change"), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return not lookup.startswith("password") and super().lookup_allowed(lookup, value, request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Accounts")})

    def annotate_page(self, rows: Sequence[Any]) -> None:
        prefetch_related_objects(rows, "groups")

    @admin.display(description=_("role"))
    def role(self, user: User) -> str:
        return format_html("{} {}", badge(role_name(user)), "" if user.is_active else badge(_("Not active"), "bad"))

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        save_with_role(obj, form.cleaned_data["role"])

    def response_change(self, request: HttpRequest, obj: User) -> HttpResponse:
        messages.success(request, _("The account is saved."))
        if obj == request.user and not obj.is_superuser:
            return redirect("admin:index")
        return redirect(request.path if "_continue" in request.POST else list_url(User))

    def set_password(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_change_permission(request))
        if request.method == "POST":
            lock(User(pk=pk))
        user = get_object_or_404(User, pk=pk)
        form = PasswordForm(user, request.POST or None)
        if not form.is_valid():
            title, lede = _("New password for %s") % user, _("This signs the account out everywhere else.")
            return self.page(request, "admin/confirm.html", title=title, lede=lede, button=_("Set password"), form=form)
        form.save()
        self.log_change(request, user, _("Set a new password."))
        if user == request.user:
            update_session_auth_hash(request, user)
        messages.success(request, _("The password is set."))
        return redirect("admin:auth_user_change", pk)

    @admin.action(description=_("Delete…"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, accounts: QuerySet[User]) -> HttpResponse | None:
        if confirmed_data(request) is None:
            return self.confirmation(
                request, "admin/curators/delete_accounts.html", title=_("Delete"), accounts=accounts
            )
        list(accounts.order_by("pk").select_for_update().values("pk"))  # Before `lock_roles`, as a form does.
        if are_last_administrators(accounts.values_list("pk", flat=True)):
            messages.error(request, LAST_ADMINISTRATOR)
            return None
        self.log_deletions(request, accounts)
        Visitor.objects.filter(account__in=accounts).erase()
        count = accounts.delete()[1].get(User._meta.label, 0)
        messages.success(request, ngettext("Deleted %d account.", "Deleted %d accounts.", count) % count)
        return None


@admin.register(Group)
class GroupAdmin(CuratorAdmin, auth_admin.GroupAdmin):
    pass
