"""What an import tells other hosts about itself. Some, such as Wikimedia, refuse a program that names no contact."""

import re
from email.utils import parseaddr
from importlib.metadata import version
from urllib.parse import quote, urlsplit

from django.conf import settings

_PUBLIC_NAME = re.compile(r".+\.[^\d.][^.]*")


def contact() -> str:
    """The museum's address and its sender of mail, where those mean something away from this machine."""
    url, sender = settings.PUBLIC_URL, parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    contacts = [(url, urlsplit(url).hostname or ""), (quote(sender, safe="@+"), sender.rpartition("@")[2])]
    return "; ".join(address for address, host in contacts if _PUBLIC_NAME.fullmatch(host))


def user_agent() -> str:
    return f"Enfilade/{version('enfilade')} ({contact() or 'virtual museum'})"
