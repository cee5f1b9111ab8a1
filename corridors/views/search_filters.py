"""The menus of filters above a search's results."""

from collections.abc import Hashable, Iterable
from html import escape

from django.template.loader import render_to_string
from django.utils.formats import get_format
from django.utils.html import conditional_escape, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from corridors import cache
from corridors.foreign_text import marked
from corridors.kinds import KINDS
from corridors.search.address import FILTERS, Search
from corridors.search.colours import PALETTE, colour_name
from corridors.search.results import Results
from corridors.views.fragments import render_shared

MOST_OPTIONS = 30
# What the picker of any colour opens on.
FIRST_COLOUR = "#3f6f8f"


def filter_menus(results: Results) -> SafeString:
    """Those that have a choice to offer or to take back."""
    return SafeString("".join([*(_corridors(results, kind) for kind in FILTERS), _colours(results)]))


def hidden_fields(search: Search, but: str) -> SafeString:
    """For a form that changes that one parameter."""
    others = (pair for pair in search.parameters.items() if pair[0] != but)
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', others)


def _corridors(results: Results, kind: str) -> str:
    # Periods keep their order, and there are never many.
    options = results.options(kind, MOST_OPTIONS) if kind != "period" else results.all_options(kind)
    language, chosen = cache.wording(), results.chosen.get(kind)
    # Wording a dozen periods afresh takes 1 ms.
    names = cache.get_many(
        cache.markup,
        [(corridor, language) for corridor, _size in options],
        lambda keys: {key: conditional_escape(marked(key[0].name)) for key in keys},
    )
    items = [(each.key, name, size, each is chosen) for (each, size), name in zip(options, names, strict=True)]
    name = chosen.name if chosen else _("No longer here") if kind in results.chosen else ""
    return _menu(results.search, kind, items, name)


def _colours(results: Results) -> str:
    chosen, names = results.search.colour, _colour_names()
    items = [(f"%23{code[1:]}", names[code], size, code == chosen) for code, size in results.colours().items() if size]
    picker = {"colour": chosen or FIRST_COLOUR, "others": hidden_fields(results.search, "colour")}
    return _menu(results.search, "colour", items, chosen and colour_name(chosen), **picker)


@cache.cached(cache.markup, worded=True)
def _colour_names() -> dict[str, str]:
    swatches = {code: render_to_string("visit/parts/swatch.html", {"colour": code}).strip() for code in PALETTE}
    return {code: swatch + escape(colour_name(code)) for code, swatch in swatches.items()}


def _menu(search: Search, kind: str, items: Iterable[tuple[str, str, int, bool]], chosen: str, **more: str) -> str:
    """An item is its value and its name, both as markup, its count, and whether it is chosen."""
    without = search.url(**{kind: ""})
    start = escape(f"{without}{'&' if '?' in without else '?'}{kind}=")
    current, thousands = ' aria-current="true"', get_format("THOUSAND_SEPARATOR")
    # In a template, or with `intcomma`, 150 of these take as long as a whole search may.
    options = "".join(
        f'<li><a href="{start}{value}"{current * is_chosen}>{name} <span>{_number(size, thousands)}</span></a></li>'
        for value, name, size, is_chosen in items
    )
    if not options and not chosen:
        return ""
    shared: dict[str, Hashable] = {"kind": KINDS[kind], "is_chosen": bool(chosen)}
    return render_shared(
        "visit/parts/filter_menu.html",
        shared,
        options=SafeString(options),
        chosen=chosen,
        shown=marked(chosen),
        without=without,
        **more,
    )


def _number(size: int, thousands: str) -> str:
    return f"{size:,}".replace(",", thousands)
