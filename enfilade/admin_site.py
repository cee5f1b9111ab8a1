"""The admin site: Django's, with the museum's name, a menu in the curator's order, and the dashboard.

Django imports this before it has loaded the apps' admin modules, so whatever needs those is imported late.
"""

from functools import wraps
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from enfilade.curators.roles import staff
from museum.images import logo_url, logos
from museum.jobs.queue import asking_in
from museum.languages import active_code, interface_codes, own_name
from museum.look.colours import WHITE
from museum.models import Look

# No such permission exists, so only superusers have it.
ADMINISTRATORS = "enfilade.administer"


def _list(label: Any, app: str, model: str) -> tuple[Any, str, str]:
    return label, f"admin:{app}_{model}_changelist", f"{app}.view_{model}"


MENU = [
    (
        _("Collection"),
        [
            _list(_("Paintings"), "museum", "painting"),
            _list(_("Imports"), "museum", "import"),
            _list(_("Artists"), "museum", "artist"),
            _list(_("Styles"), "museum", "style"),
            _list(_("Style suggestions"), "recommender", "stylesuggestion"),
            _list(_("Subjects"), "museum", "subject"),
            _list(_("Subject suggestions"), "recommender", "subjectsuggestion"),
            _list(_("Label fields"), "museum", "labelfield"),
        ],
    ),
    (
        _("Galleries"),
        [
            _list(_("Exhibitions"), "corridors", "exhibition"),
            _list(_("Colour corridors"), "recommender", "colourcorridor"),
            _list(_("Name and welcome"), "museum", "museum"),
            _list(_("Look"), "museum", "look"),
            _list(_("Pages"), "corridors", "page"),
            (_("Languages"), "admin:languages", "museum.view_museum"),
            _list(_("Your website"), "corridors", "listedsite"),
        ],
    ),
    (
        _("Taste"),
        [
            _list(_("Visitors"), "visitors", "visitor"),
            _list(_("Searches"), "corridors", "searchcount"),
            _list(_("Recommender"), "recommender", "recommendersettings"),
            (_("Evaluation"), "admin:evaluation", "visitors.view_rating"),
        ],
    ),
    (
        _("Back office"),
        [
            _list(_("Jobs"), "museum", "job"),
            _list(_("Colleagues"), "enfilade", "invitation"),
            _list(_("Accounts"), "auth", "user"),
            (_("Backup"), "download_backup", ADMINISTRATORS),
        ],
    ),
]


class CuratorSite(admin.AdminSite):
    def get_urls(self) -> list[URLResolver | URLPattern]:
        from enfilade.curators.invitations import welcome
        from enfilade.dashboard import views
        from museum.admin.languages import choose_languages
        from museum.admin.resubmission import once, safe_to_sign_in_twice
        from museum.admin.translation_sheet import translate

        return [
            path("login/", safe_to_sign_in_twice(self.login), name="login"),
            path("welcome/<str:token>/", welcome, name="welcome"),
            path("evaluation/", self.admin_view(views.evaluation), name="evaluation"),
            path("evaluation/run/", self.admin_view(require_POST(views.run_evaluation)), name="run_evaluation"),
            path("languages/", self.admin_view(once(choose_languages)), name="languages"),
            path("languages/<slug:code>/<model>/<field>/", self.admin_view(once(translate)), name="translate"),
            *super().get_urls(),
        ]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def asked_by_curator(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            with asking_in(active_code()):
                return view(request, *args, **kwargs)

        return super().admin_view(asked_by_curator, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        from museum.admin.translation_boxes import museum_of

        museum = museum_of(request)
        look = Look.of(museum)
        name = museum.shown_text("name", museum.languages)
        menu = [(heading, shown) for heading, entries in MENU if (shown := _entries(request, entries))]
        return super().each_context(request) | {
            "site_header": name,
            "site_title": name,
            "admin_language": active_code(),
            "admin_languages": [(code, own_name(code)) for code in interface_codes()],
            "icon_url": logos.address(look.icon, "tab") if look.icon else logo_url(museum),
            "logo_by_day": logos.logo_on(look, WHITE),
            "logo_by_night": logos.logo_on(look, "#161615"),
            "menu": menu,
            "section": next((entry for _heading, entries in menu for entry in entries if entry["current"]), None),
        }

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return super().login(request, {"no_curator": not staff().exists()})

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from museum.admin.resubmission import once

        return once(super().password_change)(request, extra_context)

    def autocomplete_view(self, request: HttpRequest) -> Any:
        from museum.admin.names import NameAutocomplete

        return NameAutocomplete.as_view(admin_site=self)(request)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        from enfilade.dashboard.views import dashboard

        return dashboard(request) if request.user.has_perm("visitors.view_rating") else super().index(request)


def _entries(request: HttpRequest, entries: list[tuple[Any, str, str]]) -> list[dict[str, Any]]:
    allowed = [(label, reverse(name)) for label, name, permission in entries if request.user.has_perm(permission)]
    return [{"label": label, "url": url, "current": request.path.startswith(url)} for label, url in allowed]
