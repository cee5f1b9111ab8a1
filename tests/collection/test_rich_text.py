import re
from html import unescape

import pytest
from django.utils.html import linebreaks
from hypothesis import given, settings
from hypothesis import strategies as st

from museum.rich_text import as_html, as_plain

PIECES = [*"*[]()\\!_<>&\"' a1é/", "\n", "\n\n", "*a*", "](", "https://a.example", "javascript:", "//", "[a](/b)"]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
OWN_TAGS = r'</?(?:p|em)>|<br>|</a>|<a href="(?:https://|/(?!/))[^"<>\s\\]*">'


@pytest.mark.parametrize(
    ("text", "html", "plain"),
    [
        ("See *The Mill*.", "See <em>The Mill</em>.", "See The Mill."),
        ("l’*Olympia* (*1863*)", "l’<em>Olympia</em> (<em>1863</em>)", "l’Olympia (1863)"),
        ("これは*朝の港*です", "これは<em>朝の港</em>です", "これは朝の港です"),
        ("[More](https://a.example/?b=1&c)", '<a href="https://a.example/?b=1&amp;c">More</a>', "More"),
        ("([Iris](http://a.example/Iris_(1889)))", '(<a href="http://a.example/Iris_(1889)">Iris</a>)', "(Iris)"),
        ("[Write](mailto:a@b.example)", '<a href="mailto:a@b.example">Write</a>', "Write"),
        ("[*Iris*](/paintings/1-iris/)", '<a href="/paintings/1-iris/"><em>Iris</em></a>', "Iris"),
        ("*See [this](/)*", '<em>See <a href="/">this</a></em>', "See this"),
        (r"\*as typed\*, *M\*A\*S\*H*", "*as typed*, <em>M*A*S*H</em>", "*as typed*, M*A*S*H"),
        ("One\ntwo\n\nThree", "One<br>two</p>\n\n<p>Three", "One\ntwo\n\nThree"),
    ],
)
def test_italics_links_and_paragraphs(text, html, plain):
    assert (as_html(text), as_plain(text)) == (f"<p>{html}</p>", plain)


@pytest.mark.parametrize(
    "text",
    [
        *("50*60*3 cm", "50 * 60 * 3", '20"*30"*2"', "Hans (*1850) und Grete (*1852)", "(*1850) und (* 1852)"),
        *("Maler*innen und Sammler*innen", "* one\n* two", "* * *", "**loud**", "Signed*\n\n*on the back"),
        *("file_names_with_underscores", "_low_", "[sic]", "[sic](1850)", "![x](y)", "![x](https://a.example/x.png)"),
        *(r"C:\scans\[1]\\2", "<b>bold</b> &amp; <script>", "1. First\n2. Second", "# 12", "> so", "`a`", "a\n    b"),
        *("https://web.archive.org/web/*/a.example/*", "<https://a.example>", "[a]: https://a.example", "[ ](/a)"),
        *("[a](javascript:alert(1))", "[a](data:text/html,x)", "[a](//a.example)", r"[a](/\a.example)", "[a](http://)"),
    ],
)
def test_other_text_reads_as_it_was_typed(text):
    assert (as_html(text), as_plain(text)) == (linebreaks(text, autoescape=True), text)


def test_no_text_makes_no_paragraph():
    assert as_html(" \n") == ""


@settings(max_examples=300)
@given(texts)
def test_only_its_own_tags_come_out_and_they_nest(text):
    html, opened = as_html(text), []
    assert not re.search(r'[<>"]', re.sub(OWN_TAGS, "", html))
    for closes, name in re.findall(r"<(/?)(p|em|a)\b", html):
        if closes:
            assert opened.pop() == name
        else:
            assert name not in opened
            opened.append(name)
    assert opened == []


@settings(max_examples=300)
@given(texts)
def test_the_plain_text_is_what_the_page_shows(text):
    assert unescape(re.sub(OWN_TAGS, "", as_html(text).replace("<br>", "\n"))).split() == as_plain(text).split()


@given(st.text().filter(lambda text: "](" not in text))
def test_a_backslash_before_each_asterisk_keeps_any_text(text):
    assert as_plain(text.replace("*", r"\*")) == text


@pytest.mark.parametrize("piece", ["*a ", "[", "[ ", "[a](/", "[a](/(", "\\*", "*[a](", " "])
def test_a_long_run_of_unfinished_marks_is_read(piece):
    """In quadratic time these would not end."""
    text = "*[" + piece * 100_000 + "."
    assert as_plain(text) == text.replace("\\*", "*")
