import errno
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import TemporaryUploadedFile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from museum import views
from museum.images import IMAGE_SUFFIXES, PublicImage, add_picture, curator_url, files, logo_url, sizes, thumbnail_of
from museum.images.tiles import cut_tiles
from museum.images.upkeep import rebuild_renditions
from museum.jobs import TASKS
from museum.jobs.running import run_job
from museum.models import Job, Museum, Painting
from tests.support.collection import add_painting, image_bytes

pytestmark = pytest.mark.django_db


def public(painting):
    return PublicImage(painting, Museum.load())


def fetch(client, url):
    response = client.get(url)
    assert response.status_code == 200, url
    return Image.open(BytesIO(response.content))


def tile_url(painting, level=11, column=0, row=0):
    return f"{public(painting).zoom['Image']['Url']}{level}/{column}_{row}.jpg"


def no_progress(done, total):
    pass


def test_addresses_stay_as_they_were_published():
    painting, museum = add_painting(size=(1700, 100)), Museum.load()
    image, picture = public(painting), painting.picture
    museum.logo, folder = picture, f"/images/{painting.pk}/{picture.digest[:12]}"
    assert (image.url(400), image.jpeg_url) == (f"{folder}/400.webp", f"{folder}/1600.jpg")
    assert image.zoom["Image"]["Url"] == f"{folder}/tiles-1700/"
    assert logo_url(museum) == f"/images/logo/{picture.digest[:12]}.png"
    assert curator_url(picture, 800) == f"/admin/pictures/{picture.digest}/800.webp"


def test_each_entry_of_a_srcset_has_the_width_it_claims(client):
    entries = [entry.split() for entry in public(add_painting(size=(700, 1300))).srcset.split(", ")]
    assert len(entries) == 6
    assert [f"{fetch(client, url).width}w" for url, _ in entries] == [width for _, width in entries]


@given(st.integers(1, 30_000), st.integers(1, 30_000), st.integers(200, 30_000), st.integers(1, 5000))
def test_no_size_is_enlarged_or_above_the_limit(width, height, limit, wanted):
    largest = min(limit, max(width, height))
    size = sizes.size_for(wanted, largest)
    assert min(wanted, largest, sizes.LARGEST_WHOLE) <= size <= largest
    assert max(sizes.fit((width, height), size)) == size


def test_an_image_costs_one_query_and_stays_out_of_shared_caches(client, django_assert_num_queries):
    url = public(add_painting()).url(400)
    client.get(url)  # The first after a change also reads which pictures are limited.
    with django_assert_num_queries(1):
        response = client.get(url)
    assert response["Cache-Control"] == "private, max-age=86400"
    assert response["Access-Control-Allow-Origin"] == "*"
    assert not response.streaming and not response.cookies and "Cookie" not in response.get("Vary", "")
    assert client.get(url, headers={"If-None-Match": response["ETag"]}).status_code == 304
    assert client.post(url).status_code == 405


@pytest.mark.parametrize("status", ["draft", "withdrawn"])
def test_addresses_stop_working_once_a_painting_is_down(client, status):
    painting = add_painting(size=(1700, 100))
    urls = [public(painting).url(400), public(painting).jpeg_url, tile_url(painting)]
    tag = client.get(urls[0])["ETag"]
    Painting.objects.update(status=status)
    assert {client.get(url, headers={"If-None-Match": tag}).status_code for url in urls} == {404}


@pytest.mark.parametrize("holder", [Museum, Painting])
def test_lowering_the_public_size_closes_the_larger_addresses(client, holder):
    painting = add_painting(size=(2000, 1000))
    larger = [public(painting).url(400), public(painting).jpeg_url, tile_url(painting)]
    cut_tiles("", no_progress)
    holder.objects.update(largest_public_size=250)
    image = public(Painting.objects.get())
    assert {client.get(url).status_code for url in larger} == {404}
    assert (image.width, image.height) == image.jpeg_shape == (250, 125)
    assert {fetch(client, url).size for url in (image.url(9999), image.zoom["url"])} == {(250, 125)}


def test_only_listed_sizes_and_tiles_exist(client):
    painting = add_painting(size=(1700, 100))
    odd_size = public(painting).url(400).replace("400.webp", "401.webp")
    other_picture = public(painting).url(400).replace(painting.picture.digest[:12], "0" * 12)
    huge_id = public(painting).url(400).replace(f"/{painting.pk}/", f"/{10**30}/")
    for url in odd_size, other_picture, huge_id, tile_url(painting, level=12), tile_url(painting, row=1):
        assert client.get(url).status_code == 404


def test_tiles_are_blurred_until_cut_and_then_add_up_to_the_picture(client):
    original = Image.fromarray(np.random.default_rng(0).integers(0, 256, (6, 20, 3), np.uint8)).resize((1801, 533))
    original.save(file := BytesIO(), "PNG", compress_level=0)
    painting = add_painting(picture=add_picture(ContentFile(file.getvalue())))
    assert client.get(tile_url(painting))["Cache-Control"] == "no-store"
    assert TASKS["tiles"].due(False)
    cut_tiles("", no_progress)
    assert not TASKS["tiles"].due(False)
    assert "max-age" in client.get(tile_url(painting))["Cache-Control"]
    joined = Image.new("RGB", original.size)
    for column, row in product(range(4), range(2)):
        corner = (max(column * 510 - 1, 0), max(row * 510 - 1, 0))
        joined.paste(fetch(client, tile_url(painting, 11, column, row)), corner)
    assert np.abs(np.asarray(joined, int) - np.asarray(original)).max() < 16
    assert fetch(client, tile_url(painting, level=0)).size == (1, 1)


def test_lost_renditions_are_rebuilt(client):
    painting = add_painting(size=(1700, 100), colour=(200, 30, 30))
    cut_tiles("", no_progress)
    files.remove_folder(files.RENDITIONS)
    assert fetch(client, public(painting).url(600)).getpixel((9, 9)) == pytest.approx((200, 30, 30), abs=4)
    assert fetch(client, tile_url(painting)).size == (511, 100)
    assert TASKS["tiles"].due(False)
    for name in files.walk(files.RENDITIONS):
        files.write(name, BytesIO(b"damaged"))
    assert thumbnail_of(painting.picture).width == 400


def test_a_large_original_is_left_to_a_job(client, monkeypatch):
    monkeypatch.setattr(views, "LARGEST_REBUILT_HERE", 100)
    url = public(add_painting()).url(400)
    files.remove_folder(files.RENDITIONS)
    assert [client.get(url).status_code for _ in range(2)] == [503, 503]
    rebuild_renditions(Job.objects.get(kind="renditions").argument, no_progress)
    assert fetch(client, url).size == (64, 48)


def test_a_lost_original_is_not_a_server_error(client):
    url = public(add_painting()).url(400)
    files.remove_folder(files.RENDITIONS)
    files.remove_folder(files.ORIGINALS)
    assert client.get(url).status_code == 404


@pytest.mark.parametrize("lost", [True, False])
def test_requests_do_not_keep_sending_jobs_after_an_unreadable_original(client, monkeypatch, lost):
    content = image_bytes(size=(1700, 100))
    painting = add_painting(picture=add_picture(ContentFile(content)))
    files.write(painting.picture.original, BytesIO(b"damaged"))
    if lost:
        files.remove_folder(files.ORIGINALS)
    cut_tiles("", no_progress)
    assert fetch(client, tile_url(painting)).size == (511, 100)
    assert not TASKS["tiles"].due(False)

    monkeypatch.setattr(views, "LARGEST_REBUILT_HERE", 100)
    files.remove_folder(files.RENDITIONS)
    assert client.get(tile_url(painting)).status_code == 503
    run_job(Job.objects.get(kind="renditions").pk)
    assert client.get(tile_url(painting)).status_code == 404
    assert Job.objects.get(kind="renditions").state == "failed"

    add_picture(ContentFile(content))
    assert TASKS["tiles"].due(False)


def test_a_size_that_cannot_be_stored_is_served_all_the_same(client, monkeypatch):
    def full_disk(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    url = public(add_painting(size=(1700, 100))).url(600)
    files.remove_folder(files.RENDITIONS)
    monkeypatch.setattr(files, "write", full_disk)
    assert fetch(client, url).width == 600


def test_only_staff_see_a_draft(client, admin_client):
    url = curator_url(add_painting(status="draft").picture, 200)
    assert client.get(url).status_code == 404
    assert fetch(admin_client, url).size == (64, 48)


def test_a_logo_keeps_its_transparency(client):
    museum = Museum.load()
    assert logo_url(museum) == ""
    Image.new("RGBA", (900, 300), (9, 9, 9, 100)).save(file := BytesIO(), "PNG")
    museum.logo = add_picture(ContentFile(file.getvalue()))
    museum.save()
    assert fetch(client, logo_url(museum)).getpixel((5, 5))[3] == 100


@pytest.mark.parametrize("backend", ["FileSystemStorage", "InMemoryStorage"])
def test_the_same_upload_twice_is_one_untouched_original(client, settings, backend):
    settings.STORAGES = settings.STORAGES | {"default": {"BACKEND": f"django.core.files.storage.{backend}"}}
    content = image_bytes()
    with TemporaryUploadedFile("really-a-png.jpg", "image/jpeg", len(content), None) as upload:
        upload.write(content)
        picture = add_picture(upload)
    assert add_picture(ContentFile(content)) == picture
    assert [files.read(name) for name in files.walk(files.ORIGINALS)] == [content]
    assert len(list(files.walk(files.RENDITIONS))) == 2
    assert default_storage.exists(picture.original) and picture.colour == "#966e46"
    assert fetch(client, public(add_painting(picture=picture)).url(400)).size == (64, 48)


def test_every_real_file_is_served_without_metadata(client, shared):
    paths = [path for path in (shared / "images").iterdir() if path.name != "SOURCE.md"]
    assert {path.suffix for path in paths} <= IMAGE_SUFFIXES
    for path in paths:
        image = public(add_painting(picture=add_picture(path)))
        for served in fetch(client, image.url(400)), fetch(client, image.jpeg_url):
            assert not served.getexif() and not {"xmp", "comment", "icc_profile"} & set(served.info), path
