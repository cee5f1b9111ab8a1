"""The museum's languages. A *code* is a language without its region: `en`, where Django has `en-gb`."""

from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.utils.text import capfirst
from django.utils.translation import get_language, gettext, override

# What Django says of each language, by its code. Some, such as Chinese, it knows only with a script or a region.
KNOWN = {tag.partition("-")[0]: info for tag, info in sorted(LANG_INFO.items(), reverse=True) if "name" in info}


@dataclass(frozen=True)
class Languages:
    # Its pages have no language in their addresses.
    main: str
    further: tuple[str, ...]
    # That of the paintings, artists, styles and subjects as they are stored. Visitors need not be offered it.
    catalogue: str

    @property
    def offered(self) -> tuple[str, ...]:
        return self.main, *self.further

    def prefix(self, code: str) -> str:
        """What the addresses of that language's pages begin with."""
        return f"/{code}" if code in self.further else ""

    def alternates(self, origin: str, path: str) -> dict[str, str]:
        """A page's addresses by `hreflang`. The main language's also serves whoever reads none of them."""
        return {code: origin + self.prefix(code) + path for code in (*self.offered, "x-default")}


def code_of(tag: str) -> str:
    return tag.lower().replace("_", "-").partition("-")[0]


def default_code() -> str:
    """That of `ENFILADE_LANGUAGE`."""
    return code_of(settings.LANGUAGE_CODE)


def active_code() -> str:
    return code_of(get_language() or settings.LANGUAGE_CODE)


def tag_of(code: str) -> str:
    """The language to activate in Django. Its region sets how dates and numbers are written."""
    if code == default_code():
        return settings.LANGUAGE_CODE
    return "en-gb" if code == "en" else str(KNOWN[code]["code"])


def gettext_in(code: str, message: str) -> str:
    """For words that are stored, which must not depend on who asked."""
    with override(tag_of(code)):
        return gettext(message)


def interface_codes() -> list[str]:
    """The languages that the museum's own wording exists in, by their own names."""
    compiled = {code_of(file.parts[-3]) for path in settings.LOCALE_PATHS for file in Path(path).glob("*/*/django.mo")}
    return sorted({"en", default_code(), *compiled} & KNOWN.keys(), key=own_name)


def own_name(code: str) -> str:
    """As its speakers write it: "Français"."""
    return str(capfirst(KNOWN[code]["name_local"]))


def name_of(code: str) -> str:
    """In the active language."""
    return str(capfirst(gettext(KNOWN[code]["name"]))) if code in KNOWN else code
