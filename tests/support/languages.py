"""Museums in several languages, and what their pages say in which."""

from html.parser import HTMLParser

from museum.models import Museum

_VOID = {"meta", "link", "img", "input", "br", "hr", "source"}
_READ_ALOUD = ("alt", "title", "aria-label", "placeholder")


def speak(main, *further, catalogue="en"):
    museum = Museum.load()
    museum.main_language, museum.further_languages, museum.catalogue_language = main, list(further), catalogue
    museum.save()


def translate(row, code, **texts):
    for field, text in texts.items():
        row.set_translation(field, code, text)
    row.save()


class _Texts(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self._open = [], [("", "")]

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        language = attributes.get("lang", self._open[-1][1])[:2]
        self.found += [(language, attributes[name]) for name in _READ_ALOUD if attributes.get(name)]
        if tag not in _VOID:
            self._open.append((tag, language))

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self._open.pop()

    def handle_data(self, text):
        tag, language = self._open[-1]
        if text.strip() and tag not in ("script", "style", "title", "code", "kbd"):
            self.found.append((language, " ".join(text.split())))


def texts_on(response):
    """Each text that a page shows or has read aloud, with the language that it is marked as."""
    parser = _Texts()
    parser.feed(response.text)
    return parser.found


def languages_of(response, text):
    """Those in which the page gives exactly that text."""
    return {language for language, each in texts_on(response) if each == text}
