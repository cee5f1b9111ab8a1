"""Links to an artist's record in Wikidata, or in the Getty's Union List of Artist Names (ULAN)."""

import re

_SCHEME = r"(?:https?://)?"
# What people paste, and the address of the record's page.
_FORMS = {
    rf"(?:{_SCHEME}(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/)?Q([1-9]\d{{0,11}})": "https://www.wikidata.org/wiki/Q{}",
    rf"(?:{_SCHEME}vocab\.getty\.edu/(?:page/)?ulan/|{_SCHEME}www\.getty\.edu/vow/ULANFullDisplay\?\S*?subjectid="
    r"|ulan[: ]*)?(500\d{6})": "https://vocab.getty.edu/page/ulan/{}",
}


def authority_link(text: str) -> str:
    """The record's page, from any of its addresses or its bare number. Empty for anything else."""
    for pattern, address in _FORMS.items():
        if found := re.fullmatch(rf"{pattern}/?(?:[?&#]\S*)?", text.strip(), re.IGNORECASE | re.ASCII):
            return address.format(found[1])
    return ""
