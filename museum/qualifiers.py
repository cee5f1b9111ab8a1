"""The words that qualify an attribution, such as "workshop of". They are stored as the catalogue spells them."""

from django.utils.text import capfirst

from museum.text import fold

# Each of these stands before the name.
BEFORE_NAME = {
    *("attributed to", "ascribed to", "after", "copy after", "possibly", "probably"),
    *(f"{noun} of" for noun in ("workshop", "studio", "circle", "follower", "imitator", "school", "style", "manner")),
}


def attribution(name: str, qualifier: str) -> str:
    """ "Workshop of Rubens", but "Rubens and workshop" and "Rubens (Werkstatt)"."""
    if not qualifier:
        return name
    if fold(qualifier) in BEFORE_NAME:
        return f"{capfirst(qualifier)} {name}"
    return f"{name} {qualifier}" if qualifier.startswith("and ") else f"{name} ({qualifier})"


def split_qualifier(text: str) -> tuple[str, str]:
    """The name and the qualifier, which is empty if there is none."""
    words = text.split(" ", 2)
    for count in (2, 1):
        if len(words) > count and fold(qualifier := " ".join(words[:count])) in BEFORE_NAME:
            return " ".join(words[count:]), qualifier.lower()
    return text, ""
