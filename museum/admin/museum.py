"""The museum's name and welcome."""

from django.contrib import admin
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from museum.admin.base import SingleRowAdmin
from museum.models import Museum


@admin.register(Museum)
class MuseumAdmin(SingleRowAdmin):
    lede = _("How the museum introduces itself to visitors. Its logo and colours are under Look.")
    fields = ["name", "welcome", "largest_public_size", "restricted_size"]

    def view_on_site(self, obj: Museum) -> str:
        return reverse("lobby")
