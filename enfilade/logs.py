"""Log lines that are easy to read and safe to share."""

import logging
import re

# A long path segment or query value that is no slug and no file name: it has capitals, or a long unbroken run.
_TOKEN = re.compile(r"(?:(?<=[/=])|(?<=Bearer ))(?=[\w:%-]*(?:[A-Z]|[a-z0-9]{20}))[\w:%-]{16,}+(?!\.\w)", re.ASCII)
_SECRET_LINK = re.compile(r"(/(?:admin/welcome|ticket|favourites|account/reset/[^/\s]+)/)[^/\s]+")
_PASSWORD_IN_ADDRESS = re.compile(r"(?<=://)([^/\s:@]*):[^/\s]+@")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname:<7} {message}", "%Y-%m-%d %H:%M:%S", style="{")

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):
            # The request was at fault, so a traceback would only be noise.
            record.exc_info = record.exc_text = None
        text = _PASSWORD_IN_ADDRESS.sub(r"\1:[hidden]@", super().format(record))
        text = text.replace(" to ALLOWED_HOSTS.", " to ENFILADE_ALLOWED_HOSTS, or set ENFILADE_URL.")
        text = _SECRET_LINK.sub(r"\1[hidden]", text)
        return _CONTROL.sub("?", _TOKEN.sub("[hidden]", text))
