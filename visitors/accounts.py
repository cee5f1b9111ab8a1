"""Finding an account by its name, as people type it."""

import re

from django.contrib.auth.models import User


def account_named(name: str) -> User | None:
    """In any letter case. `iexact` would not do: on SQLite it knows only the English alphabet."""
    if not name or "\0" in name or len(name) > 150:
        return None
    accounts = User.objects.filter(username=name) or User.objects.filter(username__iregex=f"^{re.escape(name)}$")
    return min(accounts, key=lambda account: account.pk, default=None)


def free_name(name: str, account: User) -> str:
    """For a form's `clean_username`."""
    if account_named(name) not in (None, account):
        raise account.unique_error_message(User, ["username"])
    return name
