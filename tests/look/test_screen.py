"""The curator's screen for the look, and its preview."""

from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile

from museum.models import Look
from tests.support.curating import errors
from tests.support.forms import Tab
from tests.support.languages import speak
from tests.support.looks import SCREEN, choose, logo_bytes, logos_in, new_logo, stylesheet_in

PREVIEW = f"{SCREEN}preview/"
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><circle cx="1" cy="1" r="1"/></svg>'


def previewed(curator, **fields):
    return curator.post(PREVIEW, Tab(curator, SCREEN).fields | fields, headers={"X-Requested-With": "fetch"}).json()


def test_the_preview_shows_what_visitors_do_not_see_yet(curator, client, two_schools):
    speak("en", "nl")
    cover = two_schools[0][5]
    reply = previewed(
        curator, scheme="pink", headline="Soon", paintings=[cover.pk], light_image=SimpleUploadedFile("a.svg", SVG)
    )
    assert all(part in reply["page"] for part in ("Soon", "f3d3cb", f"<cite>{cover.title}<"))
    assert "<script" not in reply["page"]
    assert curator.get(logos_in(reply["page"])[0])["Content-Type"] == "image/png"
    assert "light_image-kept" in reply["inputs"]["id_light_image"]
    corridor = previewed(curator, word_5_nl="Prachtig", preview_page="corridor", preview_language="nl")
    assert "Prachtig" in corridor["page"]

    seen = client.get("/").text + client.get("/nl/corridors/for-you/").text
    assert not [part for part in ("Soon", "Prachtig", "/images/look/", "/images/logo/") if part in seen]


def test_only_curators_have_the_preview_and_only_it_can_be_framed(curator, client, powerless_staff):
    preview = curator.get(PREVIEW)
    assert preview["X-Frame-Options"] == "SAMEORIGIN"
    assert "frame-ancestors 'self'" in preview["Content-Security-Policy"]
    assert "no-store" in preview["Cache-Control"]
    assert "frame-ancestors 'none'" in curator.get(SCREEN)["Content-Security-Policy"]
    assert client.get(PREVIEW).status_code == client.post(PREVIEW).status_code == 302

    client = powerless_staff
    assert client.get(PREVIEW).status_code == 403
    User.objects.get(username="dirk").user_permissions.add(Permission.objects.get(codename="view_look"))
    assert [client.get(address).status_code for address in (SCREEN, PREVIEW)] == [200, 200]
    assert [client.post(address).status_code for address in (PREVIEW, f"{SCREEN}reset/")] == [403, 403]


def test_a_curator_is_told_of_mistakes_and_of_adjusted_colours(curator):
    assert previewed(curator, accent_colour="mauve")["errors"] == ["Accent: Type a colour as a code such as #1d2b29."]
    assert "Type a colour" in curator.post(PREVIEW, {"accent_colour": "mauve"}).text
    assert previewed(curator, lobby_colour="#777777")["remarks"] == []
    saved = Tab(curator, SCREEN).send(page_colour="777", accent_colour="FFFF00")
    assert saved.succeeded
    assert all(f"in place of {colour}" in saved.text for colour in ("#777777", "#ffff00"))


def test_a_mistake_loses_no_upload_and_a_logo_stays_until_it_is_removed(curator):
    refused = Tab(curator, SCREEN).send(dark_image=SimpleUploadedFile("a.png", logo_bytes("white")), menu_links="Shop")
    assert list(errors(refused.response)) == ["menu_links"]
    saved = refused.send(menu_links="").send(headline="Come in")
    assert Look.load().dark_logo.width == 81, "the clear page round it is cut away"
    assert "outlines" in saved.send(icon_image=SimpleUploadedFile("a.svg", b"<svg><text>A</text></svg>")).text
    saved.send(remove_dark_logo="on")
    assert Look.load().dark_logo is None


def test_translations_are_checked_like_their_originals(curator):
    speak("en", "fr")
    tab = Tab(curator, SCREEN)
    assert "menu_links_fr" in errors(tab.send(menu_links_fr="Billets javascript:alert(1)").response)
    assert "same word (French)" in tab.send(word_1_fr="Bof", word_2_fr="bof").text
    assert "same word (English)" in tab.send(word_4="Excellent").text


def test_a_french_museum_writes_its_headline_in_french(curator, client, two_schools):
    speak("fr", "nl")
    assert Tab(curator, SCREEN).send(headline="Entrez", headline_nl="Kom binnen").response.redirect_chain
    assert ("<h1>Entrez<" in client.get("/").text, "<h1>Kom binnen<" in client.get("/nl/").text) == (True, True)


def test_a_stale_tab_undoes_nothing(curator, two_schools):
    painting = two_schools[0][0]
    stale = Tab(curator, SCREEN)
    Tab(curator, SCREEN).send(scheme="red", paintings=[painting.pk], light_image=SimpleUploadedFile("a.svg", SVG))
    refused = stale.send(headline="Come in")
    assert not refused.succeeded
    assert refused.send().succeeded
    look = Look.load()
    assert (look.scheme, look.covers, look.headline, bool(look.logo)) == ("red", [painting.pk], "Come in", True)


def test_going_back_to_the_standard_look_keeps_words_and_logos_unless_asked(curator, client):
    choose(scheme="night", typefaces="slab", square=True, page_colour="#ffffff", word_1="No", logo=new_logo("red"))
    assert Tab(curator, f"{SCREEN}reset/").send().succeeded
    assert stylesheet_in(client.get("/").text) is None
    assert (Look.load().word_1, bool(Look.load().logo)) == ("No", True)
    Tab(curator, f"{SCREEN}reset/").send(everything="on")
    assert (Look.load().word_1, Look.load().logo) == ("", None)
