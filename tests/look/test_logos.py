"""The right logo for each background, and the icon."""

import re

import pytest
from PIL import Image

from museum.images import add_picture, logos
from museum.images.originals import needed_pictures
from museum.models import Museum
from tests.support.collection import new_picture
from tests.support.looks import choose, image_at, logos_in, new_logo

BLACK, WHITE, RED = (0, 0, 0, 255), (255, 255, 255, 255), (227, 6, 19, 255)
pytestmark = pytest.mark.django_db


def middles(client, path):
    """The colour in the middle of the page's logo, by day and by night."""
    return [image_at(client, address).getpixel((50, 25)) for address in logos_in(client.get(path).text)]


@pytest.mark.parametrize("field", ["logo", "dark_logo"])
@pytest.mark.parametrize("colour", [BLACK, WHITE])
def test_a_single_logo_never_vanishes(client, field, colour):
    choose(**{field: new_logo(colour)})
    assert (middles(client, "/"), middles(client, "/about/")) == ([WHITE, WHITE], [BLACK, WHITE])
    choose(lobby_colour="#ffff00", page_colour="#000000")
    assert (middles(client, "/"), middles(client, "/about/")) == ([BLACK, WHITE], [WHITE, WHITE])


def test_of_two_logos_the_background_chooses_and_neither_is_altered(client, curator):
    navy = (0, 0, 60, 255)
    choose(logo=new_logo(RED), dark_logo=new_logo(navy))
    assert (middles(client, "/"), middles(client, "/about/")) == ([navy, navy], [RED, navy])
    in_admin = re.findall(r'class="by-\w+" src="([^"]+)', curator.get("/admin/").text)
    assert [image_at(client, address).getpixel((50, 25)) for address in in_admin] == [RED, navy]


def test_a_logo_keeps_its_colours(client):
    choose(logo=new_logo(RED, BLACK))
    on_green = image_at(client, logos_in(client.get("/").text)[0])
    assert [on_green.getpixel((x, 25)) for x in (50, 100, 150)] == [RED, (255, 255, 255, 0), WHITE]
    choose(lobby_colour="#cc0011")
    on_red = image_at(client, logos_in(client.get("/").text)[0])
    assert [on_red.getpixel((x, 25)) for x in (60, 100, 140)] == [RED, WHITE, BLACK]


def test_a_small_part_counts_but_is_not_saved_at_the_cost_of_the_rest(client):
    choose(logo=new_logo(*[BLACK] * 6, RED), lobby_colour="#e30613")
    assert image_at(client, logos_in(client.get("/").text)[0]).getpixel((2, 25)) == WHITE
    choose(logo=new_logo(*[BLACK] * 6, "#ffff00"))
    assert middles(client, "/about/")[0] == BLACK


def test_a_logo_with_its_own_background_is_left_alone(client):
    choose(logo=new_picture((10, 10, 10), (100, 50)))
    day, night = middles(client, "/about/")
    assert day == night


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000)])
def test_any_shape_can_be_a_logo_or_an_icon(client, size, tmp_path):
    image = Image.new("RGBA", size, (0, 0, 90, 255))
    image.paste((0, 0, 0, 0), (0, 0, size[0] // 2, max(size[1] // 2, 1)))
    image.save(tmp_path / "odd.png")
    picture = add_picture(tmp_path / "odd.png")
    for use in ("on-000040", "tab", "home"):
        assert client.get(logos.address(picture, use)).status_code == 200


def test_an_address_outlives_its_logo_and_opens_no_other_picture(client):
    logo, painting = new_logo(BLACK), new_picture()
    choose(logo=logo)
    address = logos_in(client.get("/").text)[0]
    choose(logo=None)
    assert "immutable" in client.get(address)["Cache-Control"]
    assert client.get(address.replace(f"/{logo.pk}/", f"/{painting.pk}/")).status_code == 404
    assert client.get(address.replace("on-", "on-0")).status_code == 404


def test_the_icon_is_square_and_solid_on_a_home_screen(client):
    choose(icon=new_logo(WHITE))
    tab, home = (image_at(client, url) for url in re.findall(r'icon" href="([^"]+)', client.get("/").text))
    assert (tab.size, tab.getpixel((0, 0))[3]) == ((96, 96), 0)
    assert (home.size, home.getpixel((0, 0)), home.getpixel((90, 90))) == ((180, 180), BLACK, WHITE)


def test_the_name_is_hidden_only_behind_a_logo_and_is_still_read_aloud(client):
    choose(hide_name=True)
    assert "<span>Enfilade" in client.get("/").text
    choose(logo=new_logo(BLACK))
    assert '<span class="unseen">Enfilade' in client.get("/").text


def test_a_logo_from_before_there_was_a_look_is_shown(client):
    museum = Museum.load()
    museum.logo = new_logo(BLACK)
    museum.save()
    assert middles(client, "/") == [WHITE, WHITE]


def test_backups_and_the_sweep_know_that_all_three_are_needed():
    pictures = {"logo": new_logo(BLACK), "dark_logo": new_logo(WHITE), "icon": new_logo(RED)}
    choose(**pictures)
    assert set(needed_pictures()) == set(pictures.values())
