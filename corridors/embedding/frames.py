"""What sets a request in a frame apart: its address, its templates, and the key that stands in for a cookie.

The key is in the frame's forms and nowhere else, so every step is a POST and none ends in a redirect.
"""

import re

from django.conf import settings
from django.http import HttpRequest

from corridors.embedding.sites import other_origin
from visitors.tokens import derived_token, is_token, new_token

FRAME_PATH = re.compile(r"(?:/(?P<language>[a-z]{2}))?/embed/")


def in_frame(request: HttpRequest) -> bool:
    return bool(FRAME_PATH.match(request.path))


def engine_for(request: HttpRequest) -> str | None:
    """A frame's templates are the museum's, but for those that have a namesake in templates/embed/."""
    return "frame" if in_frame(request) else None


def key_of(request: HttpRequest) -> str:
    """The one that was posted, or a new one."""
    if "frame_key" not in vars(request):
        vars(request)["frame_key"] = posted_key(request) or new_token()
    return str(vars(request)["frame_key"])


def posted_key(request: HttpRequest) -> str:
    """The page round a frame could give it a key of its own, and read the answers with that. So none is taken from it.

    An error page asks too, and must not take in a large upload.
    """
    if other_origin(request) or int(request.META.get("CONTENT_LENGTH") or 0) > settings.MAX_REQUEST_BYTES:
        return ""
    return key if is_token(key := request.POST.get("frame", "")) else ""


def token_for(key: str) -> str:
    """No browser ever has it. So a key opens nothing but a frame, and a frame opens no gallery of the museum's."""
    return derived_token("frame", key)


def context(request: HttpRequest) -> dict[str, str]:
    return {"frame_key": key_of(request)}
