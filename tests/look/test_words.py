"""The museum's own headline, links and words for ratings."""

import random
import re
from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ValidationError

from museum.look.links import links_in, validate_menu
from tests.support.languages import languages_of, speak, translate
from tests.support.looks import choose
from tests.support.pages import PageVisitor


def buttons_on(response):
    return re.findall(r"<span[^>]*>([^<]+)</span>", re.search(r'<div class="scale.*?</div>', response.text)[0])


def test_the_headline_has_emphasis_and_no_other_markup(client, two_schools):
    choose(headline="<b>Art</b> *for you*")
    assert "<h1>&lt;b&gt;Art&lt;/b&gt; <em>for you</em></h1>" in client.get("/").text


def test_links_are_read_as_people_type_them():
    typed = "Tickets: https://example.org/a?b=c\r\n\r\n Plan your visit | /about/\nWrite to us mailto:a@example.org"
    assert links_in(typed) == [
        ("Tickets", "https://example.org/a?b=c"),
        ("Plan your visit", "/about/"),
        ("Write to us", "mailto:a@example.org"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "A javascript:alert(1)",
        "A data:,b",
        "A //b.example",
        "A /\\b.example",
        "A http://[",
        "/about/",
        "A",
        "A /\n" * 5,
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValidationError):
        validate_menu(text)


def test_no_text_gives_a_link_of_another_kind():
    chance, parts = random.Random(3), ["http", "s", "://", ":", "/", "\\", " ", "\t", "\x01", "java", "mailto", "@"]
    texts = ["Label " + "".join(chance.choices([*parts, "a", "https://"], k=4)) for _ in range(5000)]
    found = [urlsplit(link.address) for text in texts for link in links_in(text)]
    assert len(found) > 100
    assert all(each.scheme in ("http", "https", "mailto") or not (each.scheme or each.netloc) for each in found)


def test_texts_are_translated_or_marked_and_paths_keep_the_language(client, two_schools):
    speak("en", "fr")
    look = choose(headline="Come in", menu_links="About us /about/#a\nData /api/v1/docs", footer_links="Shop /shop/")
    translate(look, "fr", footer_links="Boutique https://example.org/fr", word_5="Sublime")
    french = client.get("/fr/")
    assert languages_of(french, "Come in") == languages_of(french, "About us") == {"en"}
    assert all(f'href="{url}"' in french.text for url in ("/fr/about/#a", "/api/v1/docs", "https://example.org/fr"))
    assert 'href="/shop/"' in client.get("/").text
    assert buttons_on(client.get("/fr/corridors/for-you/"))[4] == "Sublime"
    assert buttons_on(client.get("/corridors/for-you/"))[4] == "Excellent"


def test_the_scale_has_the_museums_words_wherever_a_visitor_meets_it(two_schools):
    reds, blues = two_schools
    guest = PageVisitor(dict.fromkeys(blues[:5], 5) | dict.fromkeys(reds[:5], 1))
    assert "You rated it excellent." in guest.get(blues[0].get_absolute_url()).text
    choose(scale="gentle", word_5="Ein <Traum>")
    words = ["Not for me", "Not quite", "Unsure", "Like it", "Ein &lt;Traum&gt;"]
    assert buttons_on(PageVisitor().get("/training/ratings/")) == words
    rating = ["/corridors/for-you/", "/search/?q=blue", "/gallery/", blues[0].get_absolute_url()]
    pages = {path: guest.get(path) for path in [*rating, "/gallery/taste/", "/gallery/keep/", "/about/"]}
    assert all(buttons_on(pages[path]) == words for path in rating)
    assert not [path for path, page in pages.items() if re.search("terrible|excellent", page.text, re.IGNORECASE)]
    assert "You rated it “Ein &lt;Traum&gt;”." in pages[rating[3]].text
    assert "5 of 5 like these “Like it” or “Ein &lt;Traum&gt;”" in pages["/gallery/taste/"].text
    assert "“Ein <Traum>”" in guest.get("/api/v1/corridors/for-you").json()["items"][0]["reason"]
    assert guest.ratings[blues[0]] == 5
