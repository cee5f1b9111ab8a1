"""Reading settings from the environment, and refusing those that make no sense."""

import difflib
import ipaddress
import os
import re
import zoneinfo
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import environ
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")

MAX_NUMBER = 100_000
_SWITCH = dict.fromkeys(["on", "true", "yes", "1"], True) | dict.fromkeys(["off", "false", "no", "0"], False)
_ASSIGNMENT = re.compile(r"""(?P<name>[A-Z][A-Z0-9_]*)\s*=\s*(?P<quote>["']?)(?P<value>[^\0]*)(?P=quote)""")


class BadSetting(ImproperlyConfigured):
    pass


class Environment:
    """An empty variable counts as unset. Messages never repeat a value, which may hold a password."""

    def __init__(self) -> None:
        self._known: set[str] = set()

    def text(self, name: str, default: str = "") -> str:
        self._known.add(name)
        return os.environ.get(name, "").strip() or default

    def words(self, name: str) -> list[str]:
        return self.text(name).replace(",", " ").split()

    def parsed(self, name: str, parse: Callable[[str], T], default: T, hint: str) -> T:
        text = self.text(name)
        try:
            return parse(text) if text else default
        except (ValueError, LookupError) as error:
            raise BadSetting(f"{name} cannot be used. It should be {hint}.") from error

    def switch(self, name: str, default: bool) -> bool:
        return self.parsed(name, lambda text: _SWITCH[text.lower()], default, "on or off")

    def number(self, name: str, default: int, least: int = 1) -> int:
        def parse(text: str) -> int:
            _require(least <= int(text) <= MAX_NUMBER)
            return int(text)

        return self.parsed(name, parse, default, f"a whole number from {least} to {MAX_NUMBER}")

    def refuse_misspellings(self) -> None:
        for name in os.environ.keys() - self._known:
            if name.startswith("ENFILADE_"):
                for meant in difflib.get_close_matches(name, self._known, 1, cutoff=0.9):
                    raise BadSetting(f"There is no setting called {name}. Did you mean {meant}?")


def add_from_file(path: Path) -> None:
    """Lines of NAME=value fill in what the environment leaves unset.

    django-environ's reader skips a bad line or an unreadable file, which could open the wrong museum.
    """
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return
    except (OSError, UnicodeError) as error:
        raise BadSetting(f"{path} cannot be read: {error}") from error
    given = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if assignment := _ASSIGNMENT.fullmatch(line):
            given[assignment["name"]] = assignment["value"]
        elif line and not line.startswith("#"):
            raise BadSetting(f"Line {number} of {path} should be NAME=value.")
    if "ENFILADE_HOME" in given:
        raise BadSetting(f"{path} cannot set ENFILADE_HOME. Move the folder, and leave a symbolic link in its place.")
    os.environ.update({name: value for name, value in given.items() if not os.environ.get(name, "").strip()})


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _with_scheme(text: str, schemes: Container[str]) -> str:
    parts = urlsplit(text)
    _require(parts.scheme in schemes and parts.port != 0)
    return text


def public_address(text: str) -> str:
    parts = urlsplit(_with_scheme(text, ("http", "https")))
    _require(parts.hostname and parts.path in ("", "/") and not (parts.query or parts.username or " " in text))
    # As a browser writes it in an Origin header.
    host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{host.encode('idna').decode()}"


def postgresql(text: str) -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.db_url_config(_with_scheme(text, ("postgres", "postgresql")))
    _require(config["NAME"])
    return config


def redis_address(text: str) -> str:
    # Kombu would take any other word as "none".
    checking = dict(parse_qsl(urlsplit(text).query)).get("ssl_cert_reqs", "required")
    _require(checking in ("required", "CERT_REQUIRED", "none", "CERT_NONE"))
    return _with_scheme(text, ("redis", "rediss"))


def mail_server(text: str) -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.email_url_config(_with_scheme(text, ("smtp", "smtp+tls", "smtp+ssl")))
    _require(config["EMAIL_HOST"])
    return config


def networks(text: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    return [] if text == "none" else [ipaddress.ip_network(part) for part in text.replace(",", " ").split()]


def secret(text: str) -> str:
    _require(len(text) >= 50 and len(set(text)) >= 5)
    return text


def language(text: str) -> str:
    code = text.lower().replace("_", "-")
    _require(code in LANG_INFO or code.partition("-")[0] in LANG_INFO)
    return code


def time_zone(text: str) -> str:
    return zoneinfo.ZoneInfo(text).key
