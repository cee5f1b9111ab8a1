from typing import Any

from django.contrib.admin.views.autocomplete import AutocompleteJsonView

from museum.models import Artist


class NameAutocomplete(AutocompleteJsonView):
    """Only their dates tell two artists of one name apart."""

    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        result = super().serialize_result(obj, to_field_name)
        return result | {"text": f"{obj.name}, {obj.dates}"} if isinstance(obj, Artist) and obj.dates else result
