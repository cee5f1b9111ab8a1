"""Reasons to refuse an action from a list that is out of date. Each is a message, or empty.

admin/actions.html sends the list's length as `listed`, and the time at which it was opened as `listed_at`.
"""

from datetime import datetime
from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Cast
from django.http import QueryDict
from django.utils.translation import gettext as _

MOST_NAMED = 5


def list_changed(sent: QueryDict, listed: QuerySet[Any]) -> str:
    """“Select all” must not reach rows that the curator has not seen."""
    if sent.get("select_across") == "1" and "listed" in sent and sent["listed"] != str(listed.count()):
        return _("The list has changed since you selected all of it, so nothing was done. Check it and try again.")
    return ""


def rows_changed(sent: QueryDict, listed: QuerySet[Any]) -> str:
    try:
        opened = datetime.fromisoformat(sent.get("listed_at", ""))
    except ValueError:
        return ""
    chosen = listed if sent.get("select_across") == "1" else listed.filter(pk__in=sent.getlist(ACTION_CHECKBOX_NAME))
    later = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(listed.model), action_time__gt=opened
    )
    changed = chosen.filter(pk__in=later.values(row=Cast("object_id", BigIntegerField())))[:MOST_NAMED]
    message = _(
        "Nothing was done, because a curator changed this after you opened the list: %s. Check it and try again."
    )
    return message % ", ".join(map(str, changed)) if changed else ""
