"""What each image use lets an address serve, for leading and further images and for a scroll's detail."""

import re
from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from PIL import Image

from museum import views
from museum.images import add_picture, curator_url, files
from museum.images.originals import describe_missing, missing_originals, some_are_missing
from museum.images.rights import ALLOWED, Terms
from museum.images.tiles import cut_tiles
from museum.images.upkeep import rebuild_renditions, sweep_pictures
from museum.jobs import TASKS
from museum.models import ImageUse, Job, Museum, Pyramid
from tests.images.test_serving import fetch, no_progress
from tests.support.collection import add_painting
from tests.support.records import add_image, change
from tests.support.visitors import ApiVisitor

pytestmark = pytest.mark.django_db
LARGE = (1700, 300)


def addresses(painting, picture):
    """Every address that a LARGE picture has while it is open."""
    folder = f"/images/{painting.pk}/{picture.digest[:12]}"
    whole = [f"{size}.{kind}" for size in (200, 400, 600, 800, 1600) for kind in ("webp", "jpg")]
    return [f"{folder}/{name}" for name in (*whole, "detail-600.jpg", "tiles-1700/11/0_0.jpg")]


def served(client, urls):
    """The long side of each image that is given."""
    replies = [client.get(url) for url in urls]
    assert {reply.status_code for reply in replies} <= {200, 404}
    return [max(Image.open(BytesIO(reply.content)).size) for reply in replies if reply.status_code == 200]


def test_the_table_has_every_use():
    assert list(ALLOWED) == ImageUse.values


@pytest.mark.parametrize(
    ("use", "count", "largest"), [("restricted", 4, 400), ("site only", 12, 1600), ("withheld", 0, 0)]
)
def test_a_stricter_use_closes_addresses_that_worked(client, use, count, largest):
    painting = add_painting(size=LARGE, largest_public_size=5000)
    verso = add_image(painting, size=LARGE).picture
    change(Museum.load(), restricted_size=400)
    assert len(served(client, addresses(painting, verso))) == 12
    change(painting, image_use=use)
    for picture in (painting.picture, verso):
        sizes = served(client, urls := addresses(painting, picture))
        assert (len(sizes), max(sizes, default=0)) == (count, largest)
        assert not any("Access-Control-Allow-Origin" in client.get(url) for url in urls)


def test_a_restricted_image_has_no_tiles_however_large_its_size(client):
    painting = add_painting(size=LARGE, image_use="restricted")
    change(Museum.load(), restricted_size=3000)
    assert served(client, addresses(painting, painting.picture)[-1:]) == []
    assert not TASKS["tiles"].due(False)


@pytest.mark.parametrize("leads", [True, False])
@pytest.mark.parametrize("use", ["restricted", "withheld"])
def test_another_painting_with_the_same_picture_is_no_way_round(client, leads, use):
    held = add_painting(size=LARGE, image_use=use, rights="© The estate")
    picture = held.picture if leads else add_image(held, size=LARGE).picture
    twin, other, stranger = add_painting(picture=picture), add_painting(), add_painting()
    add_image(other, picture=picture)
    assert served(client, addresses(stranger, picture)) == []
    for painting in (twin, other):
        assert max(served(client, addresses(painting, picture))) == 600
        image = ApiVisitor().get(f"/paintings/{painting.pk}")["images"][-1]
        assert (fetch(client, image["url"]).width, image["width"], image["notice"]) == (600, 600, "© The estate")
    assert client.get(f"/iiif/paintings/{twin.pk}/manifest.json").status_code == 404
    assert len(client.get(f"/iiif/paintings/{other.pk}/manifest.json").json()["items"]) == 1
    assert len(client.get("/iiif/corridors/for-you/collection.json").json()["items"]) == 2
    change(held, status="withdrawn")
    assert max(served(client, addresses(twin, picture))) == 1600


def test_further_images_are_tiled_kept_and_checked(client):
    painting = add_painting("Triptych")
    wing = add_image(painting, size=LARGE).picture
    cut_tiles("", no_progress)
    sweep_pictures("", no_progress)
    assert "max-age" in client.get(addresses(painting, wing)[-1])["Cache-Control"]
    change(painting, image_use="restricted")
    sweep_pictures("", no_progress)
    assert not Pyramid.objects.exists()
    files.default_storage.delete(wing.original)
    assert some_are_missing()
    assert "Triptych" in describe_missing(missing_originals())


@pytest.mark.parametrize("upright", [False, True])
def test_a_scrolls_thumbnail_is_a_sharp_detail_of_its_middle(client, admin_client, monkeypatch, upright):
    scroll = Image.new("RGB", (8000, 200), "red")
    scroll.paste("blue", (3790, 0, 4210, 200))
    (scroll.transpose(Image.Transpose.ROTATE_90) if upright else scroll).save(file := BytesIO(), "PNG")
    painting = add_painting(picture=add_picture(ContentFile(file.getvalue())))
    image = ApiVisitor().get("/paintings")["items"][0]["image"]
    monkeypatch.setattr(views, "LARGEST_REBUILT_HERE", 100_000)
    for thumbnail in fetch(client, image["thumbnail"]), fetch(admin_client, curator_url(painting.picture, 400)):
        assert sorted(thumbnail.size) == [200, 400]
        assert thumbnail.getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=6)
    assert sorted(fetch(client, image["url"]).size) == [40, 1600]
    assert image["thumbnail"] in (page := client.get("/corridors/for-you/").text) and ">Detail<" in page

    files.remove_folder(files.RENDITIONS)
    assert client.get(image["thumbnail"]).status_code == 503
    rebuild_renditions(Job.objects.get(kind="renditions").argument, no_progress)
    assert sorted(fetch(client, image["thumbnail"]).size) == [200, 400]


def test_a_scroll_without_a_zoom_is_seen_whole_on_its_page(client):
    painting = add_painting(size=LARGE, image_use="restricted")
    sources = re.findall(r'src="(/images/[^"]+)"', client.get(painting.get_absolute_url()).text)
    assert [fetch(client, source).size for source in sources] == [(600, 300), (600, 106)]


@pytest.mark.parametrize(
    "rights",
    ["", "Public domain", "CC0 1.0", "Domaine public", "https://creativecommons.org/publicdomain/zero/1.0/"],
)
def test_an_open_image_that_is_free_of_rights_needs_no_notice(rights):
    assert Terms("open", rights).notice == ""
    assert Terms("restricted", rights).notice == (rights or "In copyright")


@pytest.mark.parametrize(
    "rights",
    [
        "CC BY 4.0",
        "Not public domain",
        "Public domain. Photo: CC BY-SA",
        "© The estate",
        "Tous droits réservés",
        "No Copyright - Non-Commercial Use Only",
    ],
)
def test_any_other_words_are_a_notice(rights):
    assert Terms("open", rights).notice == rights
