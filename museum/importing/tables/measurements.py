"""Sizes that a record gives side by side, each with its kind: {"type": "height", "value": 73, "unit": "cm"}."""

import re
from typing import Any

_FIELD = re.compile(r"dimension|measure|afmeting|size", re.IGNORECASE)
_SIDES = ("height", "width", "depth")
_FRAME = re.compile(r"(?<!un)frame|rahmen|lijst|cadre|marco|cornice|mount", re.IGNORECASE)
_WITHOUT = re.compile(r"without|ohne|zonder|sans|sin |senza", re.IGNORECASE)


def is_of_frame(part: str) -> bool:
    return bool(_FRAME.search(part)) and not _WITHOUT.search(part)


def sides_in(name: str, value: Any) -> dict[str, str]:
    """Cells such as "height" and "frame height". Empty if the field is no such list."""
    if not isinstance(value, list | dict) or not _FIELD.search(name):
        return {}
    if isinstance(value, dict) and {"height", "width", "unit"} <= value.keys() <= {"unit", *_SIDES}:
        value = [{"type": key, "value": each, "unit": value["unit"]} for key, each in value.items() if key in _SIDES]
    cells: dict[str, str] = {}
    for side in value if isinstance(value, list) else [value]:
        if not (isinstance(side, dict) and {"type", "value", "unit"} <= side.keys()):
            return {}
        kind, number, unit, part = (str(side.get(key) or "") for key in ("type", "value", "unit", "part"))
        if re.search(r"\d\D+[x×]", number):
            return {}
        is_other = kind in cells or is_of_frame(part)
        if kind and number:
            cells.setdefault(f"{part or 'other'} {kind}" if is_other else kind, f"{number} {unit}".strip())
    return cells
