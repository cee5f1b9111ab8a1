from typing import Any

from django.contrib.admin.views.autocomplete import AutocompleteJsonView


class NameAutocomplete(AutocompleteJsonView):
    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        """Only their dates tell two artists of one name apart."""
        return super().serialize_result(obj, to_field_name) | {"text": getattr(obj, "name_with_dates", str(obj))}
