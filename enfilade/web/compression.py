"""Choosing a compression that the client accepts."""

import re

_OFFER = re.compile(r"(?:^|,)(br|gzip|\*)(?:;q=([01](?:\.\d*)?))?(?=,|$)")


def preferred_coding(accept_encoding: str) -> str:
    """Gives "br", "gzip" or nothing, by the header's weights, where 0 refuses. Brotli wins a tie."""
    offers = _OFFER.findall("".join(accept_encoding.lower().split()))
    weights = {name: float(weight or 1) for name, weight in offers}
    for_brotli, for_gzip = (weights.get(name, weights.get("*", 0)) for name in ("br", "gzip"))
    return "gzip" if for_gzip > for_brotli else "br" if for_brotli else ""
