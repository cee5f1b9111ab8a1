"""The screen Your website."""

import html
import re

from corridors.models import Exhibition, ListedSite
from museum.models import ImageUse
from tests.support.frames import list_site
from tests.support.languages import speak, translate
from tests.support.records import change

SCREEN = "/admin/corridors/listedsite/"


def origins():
    return list(ListedSite.objects.values_list("origin", flat=True))


def snippet_on(response):
    return html.unescape(re.search(r"<textarea[^>]*>(.*?)</textarea>", response.text)[1])


def test_sites_are_added_and_removed_however_often_a_form_is_sent(curator):
    assert "<textarea" not in curator.get(SCREEN).text
    for _twice in range(2):
        assert curator.post(SCREEN, {"address": "https://Museum.org/visit/"}).status_code == 302
    assert origins() == ["https://museum.org", "https://www.museum.org"]
    for _twice in range(2):
        assert curator.post(SCREEN, {"remove": "https://museum.org"}).status_code == 302
    assert origins() == ["https://www.museum.org"]


def test_a_slip_is_explained_and_kept_in_the_box(curator):
    response = curator.post(SCREEN, {"address": "our museum"})
    assert "not a site’s address" in response.text and 'value="our museum"' in response.text
    assert origins() == []


def test_the_list_has_a_limit(curator):
    for number in range(ListedSite.MOST - 1):
        list_site(f"https://{number}.example.org")
    assert "at most 40" in curator.post(SCREEN, {"address": "museum.org"}).text
    assert len(origins()) == 39


def test_staff_without_permissions_change_nothing(powerless_staff):
    site = list_site()
    for fields in ({"address": "museum.org"}, {"remove": site.origin}):
        assert powerless_staff.post(SCREEN, fields).status_code == 403


def test_the_snippet_has_the_public_address_its_language_and_a_title(curator, two_schools, settings):
    list_site()
    settings.PUBLIC_URL = "https://collection.example.org"
    show = Exhibition.objects.create(title="Tides", published=True)
    show.hang([painting.pk for painting in two_schools[1]])
    assert snippet_on(curator.get(SCREEN)).startswith('<iframe src="https://collection.example.org/embed/training/"')
    speak("en", "nl")
    translate(show, "nl", title='Eb & "vloed"')
    change(two_schools[1][0], image_use=ImageUse.SITE_ONLY)
    response = curator.get(SCREEN, {"show": "exhibition-tides", "language": "nl"})
    assert '.org/nl/embed/corridors/exhibition-tides/" title="Eb &amp; &quot;vloed&quot; · ' in snippet_on(response)
    assert "1 painting is left out" in response.text
    show.delete()
    assert "no longer on show" in curator.get(SCREEN, {"show": "exhibition-tides", "language": "nl"}).text
