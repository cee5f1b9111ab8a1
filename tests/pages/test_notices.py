"""A notice goes wherever its image does, and an image that is not open stays on this site."""

import re
from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.utils import timezone

from corridors.models import Exhibition
from museum.changes import announce_change
from museum.models import Painting
from tests.pages.test_every_page import PAGES
from tests.support.jobs import run_jobs
from tests.support.pages import PageVisitor
from tests.support.records import add_image, change
from tests.support.visitors import ApiVisitor
from visitors.models import Visitor

VOID = {"img", "image", "input", "link", "meta", "br", "path", "rect", "circle"}


class Images(HTMLParser):
    """Each image's painting, with the text of the smallest link, figure or section that holds the image."""

    def __init__(self, markup):
        super().__init__()
        self.open, self.found = [("", [])], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("img", "image") and (found := re.match(r"/images/(\d+)/", given.get("src") or given["href"])):
            holders = [
                text for name, text in self.open if name in ("a", "label", "figure", "section", "li", "credited")
            ]
            self.found.append((int(found[1]), holders[-1] if holders else []))
        if tag not in VOID:
            self.open.append(("credited" if given.get("class") == "credited" else tag, []))

    def handle_endtag(self, tag):
        if tag not in VOID:
            self.open.pop()

    def handle_data(self, text):
        for _name, texts in self.open:
            texts.append(text)


def every_page(paintings):
    """The markup of every kind of page, for a newcomer and for someone who has picked, wished, rated and returned."""
    show = Exhibition.objects.create(title="Tides", slug="tides", wall_text="The sea.", published=True)
    show.hang([painting.pk for painting in paintings[:5]])
    guest = PageVisitor()
    yield from (guest.get(path).text for path in PAGES)
    guest.send("/training/picks/", {"shown": paintings[13].pk, f"picked-{paintings[13].pk}": "on"})
    guest.send("/training/wish/", {"text": "Cézanne"})
    for painting in paintings[:4] + paintings[14:19]:
        rating = 5 if "Blue" in painting.title else 1
        reply = guest.rate(painting, rating, {"in": "style-baroque"}, headers={"X-Requested-With": "fetch"})
        yield reply.json()["wayOut"]
    yield from guest.get("/reasons/", {"paintings": ",".join(str(each.pk) for each in paintings)}).json().values()
    guest.send("/gallery/share/")
    Visitor.objects.update(last_visit_began=timezone.now() - timedelta(days=3))
    paths = [
        *PAGES,
        "/training/picks/",
        re.search(r"/favourites/[\w-]+/", guest.get("/gallery/keep/").text)[0],
        *(f"/corridors/{slug}/{view}" for slug in ("exhibition-tides", "style-baroque") for view in ("", "?view=grid")),
        f"/corridors/style-impressionism/?rehung={paintings[20].pk}",
        "/corridors/?kind=colour",
        *(painting.get_absolute_url() for painting in paintings[::6]),
    ]
    yield from (guest.get(path).text for path in paths)


@pytest.mark.parametrize(("use", "notice"), [("restricted", "© Estate"), ("site only", ""), ("open", "CC BY 4.0,")])
def test_no_page_shows_an_image_without_its_notice(two_schools, use, notice):
    paintings, expected = [*two_schools[0], *two_schools[1]], {}
    for painting in paintings:
        rights = notice and f"{notice} {painting.title}."
        Painting.objects.filter(pk=painting.pk).update(image_use=use, rights=rights, height_cm=50, width_cm=70)
        expected[painting.pk] = rights or "In copyright"
    add_image(paintings[0], "Verso")
    announce_change()
    run_jobs()
    pages = list(every_page(paintings))
    shown = [image for page in pages for image in Images(page).found]
    assert {pk for pk, _text in shown} == set(expected)
    assert [(pk, text) for pk, text in shown if expected[pk] not in text] == []
    everything = "".join(pages)
    parts = ("way-out", "left-off", "welcome-back", "to-scale", "picture-row", "You were at")
    assert [part for part in parts if part not in everything] == []
    assert [mark in everything for mark in ("og:image", '"image":', "/iiif/")] == [use == "open"] * 3
    assert ("data-zoom" in everything) == (use != "restricted")
    items = ApiVisitor().walk()
    assert {item["id"]: {image["notice"] for image in [item["image"], *item["images"]]} for item in items} == {
        pk: {text} for pk, text in expected.items()
    }


def test_a_iiif_collection_gives_the_notice_with_the_thumbnail(two_schools, client):
    change(two_schools[0][0], rights="CC BY 4.0")
    first, *rest = client.get("/iiif/corridors/style-baroque/collection.json").json()["items"]
    assert first["requiredStatement"]["value"] == {"none": ["CC BY 4.0"]}
    assert not any("requiredStatement" in item for item in rest)


def test_public_domain_is_said_on_the_paintings_page_alone(two_schools, client):
    change(painting := two_schools[0][0], rights="Public domain")
    assert "Public domain" not in client.get("/corridors/style-baroque/").text
    assert "Public domain" in client.get(painting.get_absolute_url()).text


def test_a_corridors_preview_and_collection_pass_over_what_is_not_open(two_schools, client):
    red = two_schools[0]
    change(red[0], image_use="restricted")
    change(red[1], image_use="site only")
    assert f'og:image" content="http://testserver/images/{red[2].pk}/' in client.get("/corridors/style-baroque/").text
    items = client.get("/iiif/corridors/style-baroque/collection.json").json()["items"]
    assert [item["label"]["none"][0] for item in items] == [painting.title for painting in red[2:]]
    assert [client.get(f"/iiif/paintings/{each.pk}/manifest.json").status_code for each in red[:3]] == [404, 404, 200]
