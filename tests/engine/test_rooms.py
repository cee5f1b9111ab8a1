import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from recommender.engine.kernels import unit_rows
from recommender.engine.rooms import BY_ONE_ARTIST, SIZE, SMALLEST, Composer
from recommender.engine.taste import NO_HINTS, Hints

NONE = np.zeros(0, np.intp)


def kinds_of_picture(kinds, seed=0):
    noise = np.random.default_rng(seed).normal(0, 0.05, (len(kinds), 16))
    return unit_rows((np.eye(16)[kinds] + noise).astype(np.float32))


def compose(kinds, artists=None, loved=NONE, hints=NO_HINTS, todays=None):
    """The paintings are given the best first."""
    artists = np.zeros(len(kinds), int) if artists is None else np.array(artists)
    best = np.setdiff1d(np.arange(len(kinds)), loved)
    return list(Composer(kinds_of_picture(kinds), artists, best, np.array(loved), hints).rooms(todays))


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 8)), min_size=1, max_size=90), st.integers(0, 6))
def test_each_painting_hangs_once_and_no_artist_fills_a_room_needlessly(paintings, loved):
    kinds, artists = map(np.array, zip(*paintings, strict=True))
    loved = np.arange(len(kinds))[::-7][:loved]
    rooms = compose(kinds, artists, loved)
    left = sorted(set(range(len(kinds))) - set(loved))
    assert sorted(painting for room in rooms for painting in room.paintings) == left
    for room in rooms:
        available = np.bincount(artists[left], minlength=9)
        can_vary = available[0] + available[1:].clip(max=BY_ONE_ARTIST).sum() >= min(SMALLEST, len(left))
        assert not can_vary or np.bincount(artists[room.paintings], minlength=9)[1:].max() <= BY_ONE_ARTIST
        assert min(SMALLEST, len(left)) <= len(room.paintings) <= SIZE
        assert room.surprise in (None, room.paintings[-1])
        left = [painting for painting in left if painting not in room.paintings]


def test_the_first_room_has_the_best_and_ends_in_a_good_one_of_another_kind():
    kinds = np.array([0] * 20 + [1] + [0] * 170 + [2] * 9)
    first = compose(kinds, loved=[150])[0]
    assert (first.paintings, first.surprise) == ([*range(11), 20], 20)


def test_a_later_room_gathers_like_with_like():
    kinds = np.array([0] * 11 + [1, 2] * 90)
    rooms = compose(kinds, loved=[150])
    assert [len(set(kinds[room.paintings[:-1]])) for room in rooms[1:3]] == [1, 1]
    assert kinds[rooms[1].paintings[0]] != kinds[rooms[2].paintings[0]]


def test_a_second_love_is_met_though_the_first_would_fill_the_room():
    kinds = np.array([0] * 40 + [1] * 20 + [2] * 340)
    wished = np.array([kinds == 0, kinds == 1], np.float32) * 3
    picked = np.array([38, 39, 58, 59])
    for said in ({"loved": picked}, {"hints": Hints(picked, NONE, wished[:0])}, {"hints": Hints(NONE, NONE, wished)}):
        rooms = compose(kinds, **said)
        assert np.bincount(kinds[rooms[0].paintings[:-1]]).tolist() == [8, 3]
        assert {kinds[room.paintings[0]] for room in rooms[1:3]} == {0, 1}
    assert set(kinds[compose(kinds, loved=picked[:2])[0].paintings[:-1]]) == {0}


def test_todays_room_comes_first_with_the_best_of_its_share_that_the_first_leaves():
    today, first = compose(np.zeros(99, int), todays=np.arange(98) % 3 == 0, loved=[98])[:2]
    assert (today.is_todays, first.is_todays, first.paintings[:11]) == (True, False, [*range(11)])
    assert today.paintings[:11] == [n for n in range(12, 98, 3) if n != first.surprise][:11] and today.surprise % 3 == 0
    assert not compose(np.zeros(20, int), todays=np.arange(20) % 3 == 0)[0].is_todays


def test_a_stranger_is_shown_the_breadth_of_the_better_paintings():
    kinds = np.array([0] * 30 + [1, 2, 3] * 30 + [4] * 360)
    rooms = compose(kinds)
    assert (rooms[0].paintings[0], set(kinds[rooms[0].paintings])) == (0, {0, 1, 2, 3})
    assert {kinds[room.paintings[0]] for room in rooms[1:5]} == {0, 1, 2, 3}


def test_half_of_a_room_is_new_to_someone_who_has_picked_many():
    first = compose(np.zeros(99, int), hints=Hints(np.arange(10), NONE, NO_HINTS.wished))[0]
    assert first.paintings[:7] == [0, 1, 2, 3, 4, 5, 10] and first.surprise >= 10
