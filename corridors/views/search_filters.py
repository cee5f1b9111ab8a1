"""The menus of filters above a search's results."""

from html import escape
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from corridors.kinds import KINDS
from corridors.search.address import FILTERS
from corridors.search.colours import colour_name
from corridors.search.results import Results

MOST_OPTIONS = 30


class Menu(NamedTuple):
    name: str
    label: StrOrPromise
    # Its list items.
    options: SafeString
    # The name of the filter that is in use, and the address without it.
    chosen: str
    without: str


def filter_menus(results: Results) -> list[Menu]:
    """Those that have a choice to offer or to take back."""
    menus = [*(_corridors(results, kind) for kind in FILTERS), _colours(results)]
    return [menu for menu in menus if menu.options or menu.chosen]


def _corridors(results: Results, kind: str) -> Menu:
    options = results.options(kind, MOST_OPTIONS)
    if kind == "period":
        options.sort(key=lambda option: results.visit.plan.listed.index(option.corridor))
    chosen = results.chosen.get(kind)
    start = _start(results, kind)
    items = (_item(start + each.key, escape(each.name), size, each is chosen) for each, size in options)
    name = chosen.name if chosen else _("No longer here") if kind in results.chosen else ""
    return Menu(kind, KINDS[kind].label, SafeString("".join(items)), name, results.search.url(**{kind: ""}))


def _colours(results: Results) -> Menu:
    chosen, start = results.search.colour, _start(results, "colour")
    swatch = '<svg class="swatch" viewBox="0 0 2 2" aria-hidden="true"><circle cx="1" cy="1" r="1" fill="{}"/></svg>'
    items = (
        _item(f"{start}%23{code[1:]}", swatch.format(code) + escape(colour_name(code)), size, code == chosen)
        for code, size in results.colours().items()
        if size
    )
    name = chosen and colour_name(chosen)
    return Menu("colour", KINDS["colour"].label, SafeString("".join(items)), name, results.search.url(colour=""))


def _start(results: Results, name: str) -> str:
    """An address that lacks only this filter's value."""
    others = results.search.url(**{name: ""})
    return escape(f"{others}{'&' if '?' in others else '?'}{name}=")


def _item(address: str, name: str, size: int, chosen: bool) -> str:
    """Both texts are markup. In a template, 150 of these take 4 ms: as much as a whole search may."""
    current = ' aria-current="true"' if chosen else ""
    return f'<li><a href="{address}"{current}>{name} <span>{size if size < 1000 else intcomma(size)}</span></a></li>'
