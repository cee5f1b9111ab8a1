"""The box in which a curator writes a text that takes italics and links."""

from typing import Any

from django import forms
from django.contrib.admin.widgets import AdminTextareaWidget
from django.template.loader import render_to_string
from django.utils.safestring import SafeString


class RichTextInput(AdminTextareaWidget):
    class Media:
        js = [forms.Script("admin/enfilade/rich-text.js", type="module")]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        return render_to_string("admin/rich_text.html", {"textarea": super().render(name, value, attrs, renderer)})
