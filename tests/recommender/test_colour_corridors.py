import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corridors.middleware import visit_of
from corridors.search.colours import richest_in
from recommender.engine.pictures.palette import to_hex, to_lab
from recommender.models import ColourCorridor, Features
from recommender.pictures.colour_names import name_colours
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.museums import set_recommender

RED, BLUE, GREEN, YELLOW = (195, 45, 40), (40, 70, 145), (95, 145, 60), (235, 210, 60)


def corridor_of(painting):
    return Features.objects.get(picture=painting.picture).colour_corridor


@pytest.fixture
def primaries(db):
    paintings = [add_painting(colour=colour) for colour in (RED, BLUE, GREEN) for _ in range(3)]
    set_recommender(colour_corridors=3)
    return paintings[::3]


def test_corridors_are_named_for_their_colour(primaries):
    assert [corridor_of(painting).name for painting in primaries] == ["Red", "Deep blue", "Leaf green"]


def test_addresses_and_given_names_survive_reclustering(primaries):
    named = corridor_of(primaries[1])
    named.given_name = "The blue room"
    named.save()
    before = [corridor_of(painting).pk for painting in primaries]
    yellow = add_painting(colour=YELLOW)
    set_recommender(colour_corridors=4)
    assert [corridor_of(painting).pk for painting in primaries] == before
    assert (corridor_of(primaries[1]).name, corridor_of(yellow).name) == ("The blue room", "Yellow")


def test_a_given_name_comes_back_when_there_is_room_again(primaries):
    for painting, name in zip(primaries, "ABC", strict=True):
        ColourCorridor.objects.filter(pk=corridor_of(painting).pk).update(given_name=name)
    set_recommender(colour_corridors=1)
    set_recommender(colour_corridors=3)
    assert [corridor_of(painting).name for painting in primaries] == list("ABC")


def test_a_suggested_name_gives_way_to_the_curators(primaries):
    named = corridor_of(primaries[1])
    named.given_name = "red"
    named.save()
    run_jobs()
    assert corridor_of(primaries[0]).name != "Red"


def test_a_new_painting_gets_a_corridor_at_once(primaries, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        new = add_painting(colour=(50, 75, 160))
    assert corridor_of(new) == corridor_of(primaries[1])


def test_thirty_browns_get_thirty_names():
    browns = np.array([to_lab(f"#{90 + n:02x}4630") for n in range(30)])
    assert len({name for name, swatch in name_colours(browns, [""] * 30, [])}) == 30


@given(st.binary(min_size=3, max_size=3))
def test_a_colour_survives_the_trip_through_lab(colour):
    back = bytes.fromhex(to_hex(to_lab(f"#{colour.hex()}"))[1:])
    assert all(abs(one - other) <= 1 for one, other in zip(colour, back, strict=True))


def test_search_by_colour_finds_that_colour_only(primaries, rf):
    found = richest_in(visit_of(rf.get("/")).model, "#0033cc")
    assert len(found) == 3
    assert primaries[1].pk in found
