"""An evaluation's tables in the curator's language. They are stored in the English that `enfilade evaluate` prints."""

from typing import Any

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from museum.languages import active_code
from recommender.evaluation import corridors, newcomers
from recommender.evaluation.conclusions import choice_name

_PHRASES = {
    gettext_noop("Corridors"),
    gettext_noop("Newcomers"),
    gettext_noop("Categories"),
    gettext_noop("Selector"),
    gettext_noop("Score, uniform weights"),
    gettext_noop("Score, popular weights"),
    gettext_noop("Count, uniform weights"),
    gettext_noop("Count, popular weights"),
    gettext_noop("MAE on the scale of 1 to 5"),
    gettext_noop("hybrid, as hung"),
    gettext_noop("colour"),
    gettext_noop("style"),
}
_CHOICES = {*corridors.COLUMNS, *newcomers.ROWS} - _PHRASES


def reworded(experiment: dict[str, Any]) -> dict[str, Any]:
    if active_code() == "en":
        return experiment
    title = _phrase(experiment["title"])
    if "tables" not in experiment:
        return {"title": title, "message": _("It needs more visitors who have each rated over ten paintings.")}
    note = _("The figure after ± says how far each result could be off.")
    return {"title": title, "note": note, "tables": [_table(table) for table in experiment["tables"]]}


def _table(table: dict[str, Any]) -> dict[str, Any]:
    point = get_format("DECIMAL_SEPARATOR")
    return {
        "title": ": ".join(map(_phrase, table["title"].split(": "))),
        "heading": _phrase(table["heading"]),
        "columns": [_phrase(column) for column in table["columns"]],
        "rows": [
            {
                "label": _phrase(row["label"]),
                "cells": [{"text": cell["text"].replace(".", point)} for cell in row["cells"]],
            }
            for row in table["rows"]
        ],
    }


def _phrase(text: str) -> str:
    if text == newcomers.GAIN:
        return _("Percentage by which MAE falls below that of a random choice")
    if text in _CHOICES:
        return choice_name(text)
    return _(text) if text in _PHRASES else text
