"""The admin site."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, path


class CuratorSite(admin.AdminSite):
    def get_urls(self) -> list[URLResolver | URLPattern]:
        from enfilade.curators.welcome import welcome

        return [path("welcome/<str:token>/", welcome, name="welcome"), *super().get_urls()]
