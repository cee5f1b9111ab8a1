"""The museum's own wording: all of it is marked for translation, and all that is marked is translated."""

import gettext
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.template.base import Lexer, TokenType
from django.utils.translation.trans_real import DjangoTranslation

from corridors.models import Exhibition
from museum.languages import own_name
from museum.models import Museum
from scripts.messages import LOCALE, SOURCE
from tests.admin.test_every_screen import SCREENS
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.languages import speak, texts_on
from tests.support.pages import VISITOR_PAGES, PageVisitor
from tests.support.skipping import skip_for_lack_of

ROOT = Path(__file__).parents[2]
SHIPPED = ["de", "es", "fr", "it", "nl"]
# The same in every language. Those before a colon are cookies' names.
OWN_NAMES = "|".join(map(own_name, [*SHIPPED, "en"]))
NAMES = re.compile(
    rf"\b(Enfilade|IIIF|DE|Img|cm|px)\b|{OWN_NAMES}|#\w+|www\.\S+|^[a-z_, ]+: |https?://\S+|[\w./-]+\.(csv|zip|json|png)\b"
)


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """A copy of the source in which `make messages` has run."""
    if not shutil.which("xgettext"):
        skip_for_lack_of("GNU gettext")
    folder = tmp_path_factory.mktemp("source")
    for name in SOURCE:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    subprocess.run([sys.executable, ROOT / "scripts/messages.py"], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.mark.slow
def test_every_string_is_translated_and_compiled(extracted):
    for code in SHIPPED:
        messages = LOCALE / code / "LC_MESSAGES"
        for lacking in ("--untranslated", "--only-fuzzy"):
            listed = subprocess.check_output(["msgattrib", lacking, extracted / messages / "django.po"], text=True)
            assert not listed, f"Run `make messages`, and translate these in {messages}:\n{listed}"
        fresh, shipped = (compiled(folder / messages / "django.mo") for folder in (extracted, ROOT))
        assert fresh == shipped, "Run `make messages`"


def compiled(file):
    with file.open("rb") as opened:
        return {source: text for source, text in vars(gettext.GNUTranslations(opened))["_catalog"].items() if source}


@pytest.mark.parametrize("code", SHIPPED)
def test_a_translation_has_the_markup_of_its_source(code):
    """Templates do not escape it, and print some of it inside attributes."""

    def markup(text):
        return sorted(re.findall(r'<[^>]*>|["<>]', text))

    catalogue = compiled(ROOT / LOCALE / code / "LC_MESSAGES/django.mo")
    sources = {key: key[0] if isinstance(key, tuple) else key for key in catalogue}
    assert [text for key, text in catalogue.items() if markup(text) != markup(sources[key])] == []


def unmarked_in(template):
    kept, inside = [], False
    source = re.sub(
        r"{% block \w*(class|coltype|kind|address) %}.*?{% endblock %}", "", template.read_text(), flags=re.S
    )
    for token in Lexer(source).tokenize():
        if token.token_type is TokenType.BLOCK and token.contents.split()[0].endswith("blocktranslate"):
            inside = not inside
        kept.append(token.contents if token.token_type is TokenType.TEXT and not inside else " ")
    markup = re.sub(r"<(code|kbd|script)\b.*?</\1>", "", "".join(kept), flags=re.S)
    spoken = re.findall(r'\s(?:alt|title|aria-label|placeholder)="([^"]*)"', markup)
    return re.findall(r"[A-Za-z]{2,}", NAMES.sub("", unescape(" ".join([re.sub(r"<[^>]*>", " ", markup), *spoken]))))


def test_no_template_has_words_of_its_own():
    found = {file.name: unmarked_in(file) for file in (ROOT / "templates").rglob("*.html")}
    assert {name: words for name, words in found.items() if words} == {}


def test_no_script_has_sentences_of_its_own():
    scripts = [file for file in (ROOT / "static").rglob("*.js") if "vendor" not in file.parts]
    code = {file.name: re.sub(r"(?m)^\s*(//|/?\*).*", "", file.read_text()) for file in scripts}
    assert {name: found for name, text in code.items() if (found := re.findall(r"[\"'`][A-Z][a-z]+ \w.*", text))} == {}


@pytest.fixture
def greek_museum(db, monkeypatch):
    """Its collection is in Greek and every translation comes out in Cyrillic, so a Latin word was never translated."""

    def masked(text):
        kept = r"%\(\w+\)[\d.]*\w|%\w|\{\w*\}|<[^>]*>|&\w+;"
        return re.sub(f"({kept})|[A-Za-z]+", lambda found: found[1] or "ж", text.rpartition("\x04")[2])

    monkeypatch.setattr(DjangoTranslation, "gettext", lambda self, text: masked(text))
    monkeypatch.setattr(DjangoTranslation, "ngettext", lambda self, one, many, count: masked(many))
    speak("de", catalogue="el")
    Museum.objects.update(name="Μουσείο")
    paintings = [
        add_painting(f"Έργο {n}", f"Ζωγράφος {'αβ'[n % 2]}", "Ύφος", (n % 2 * 200, 40, n * 9), year_from=1600 + n * 9)
        for n in range(16)
    ]
    exhibition = Exhibition.objects.create(title="Έκθεση", slug="1", published=True)
    exhibition.hang([painting.pk for painting in paintings])
    guest = PageVisitor({painting: 1 + n % 2 * 4 for n, painting in enumerate(paintings[:10])})
    run_jobs()
    return {"painting": paintings[0], "exhibition": exhibition, "visitor": guest.visitor, "guest": guest}


def latin_on(client, paths):
    pages = {path: client.get(path, follow=True) for path in paths}
    texts = {path: [text for code, text in texts_on(page) if code == "de"] for path, page in pages.items()}
    latin = {
        path: {text for text in each if re.search("[A-Za-z]{2}", NAMES.sub("", text))} for path, each in texts.items()
    }
    return {path: found for path, found in latin.items() if found}


@pytest.mark.slow
def test_visitors_meet_no_untranslated_word(greek_museum):
    paths = [*VISITOR_PAGES, greek_museum["painting"].get_absolute_url(), "/corridors/exhibition-1/"]
    assert latin_on(PageVisitor(), paths) == latin_on(greek_museum["guest"], paths) == {}


@pytest.mark.slow
def test_curators_meet_no_untranslated_word(greek_museum, client):
    client.force_login(User.objects.create_superuser("άντα"))
    assert latin_on(client, ["/admin/" + screen.format(**greek_museum) for screen in SCREENS]) == {}
