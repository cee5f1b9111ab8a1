"""The words of the rating scale, from 1 to 5. Only the words are the museum's choice: ratings stay numbers."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

LONGEST_WORD = 24
SCALES = {
    "": (_("Terrible"), _("Bad"), _("Neutral"), _("Good"), _("Excellent")),
    "gentle": (
        # Translators: this and the next four are buttons, side by side on a phone. Keep them short, and kind.
        pgettext_lazy("gentle rating", "Not for me"),
        pgettext_lazy("gentle rating", "Not quite"),
        pgettext_lazy("gentle rating", "Unsure"),
        pgettext_lazy("gentle rating", "Like it"),
        pgettext_lazy("gentle rating", "Love it"),
    ),
}


def in_sentence(value: int, word: str) -> str:
    """As in "You rated it good". No word is put in lower case by rule, since German nouns keep their capitals."""
    if word != str(SCALES[""][value - 1]):
        # Translators: a rating's name, for %(rating)s. Leave the marks out if your sentences put them round that.
        return pgettext("rating in a sentence", "“%(word)s”") % {"word": word}
    return (
        pgettext("rating in a sentence", "terrible"),
        pgettext("rating in a sentence", "bad"),
        pgettext("rating in a sentence", "neutral"),
        pgettext("rating in a sentence", "good"),
        pgettext("rating in a sentence", "excellent"),
    )[value - 1]
