"""A spread of ratings as one small bar."""

from itertools import accumulate

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import ngettext

from visitors.counts import Spread
from visitors.models import Rating


def spread_bar(spread: Spread) -> str | None:
    if not spread.total:
        return None
    shares = [100 * count / spread.total for count in spread.counts]
    parts = format_html_join(
        "",
        '<rect class="value-{}" x="{}%" width="{}%" height="100%"/>',
        (
            (value, f"{end - share:.2f}", f"{share:.2f}")
            for value, share, end in zip(Rating.Value.values, shares, accumulate(shares), strict=True)
        ),
    )
    words = ", ".join(f"{label}: {count}" for label, count in zip(Rating.Value.labels, spread.counts, strict=True))
    summary = ngettext("%(count)s rating, mean %(mean)s", "%(count)s ratings, mean %(mean)s", spread.total)
    return format_html(
        '<svg class="spread" role="img"><title>{}</title>{}</svg><small>{}</small>',
        words,
        parts,
        summary % {"count": intcomma(spread.total), "mean": number_format(round(spread.mean, 1), 1)},
    )
