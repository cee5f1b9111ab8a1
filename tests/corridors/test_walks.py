import gc
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corridors.kinds import Corridor
from corridors.middleware import plan_of, visit_of
from corridors.models import Exhibit, Exhibition
from corridors.visit import model_at, visit_for
from corridors.walks import Walk
from museum.models import Painting
from recommender.model.fitting import publish_model
from recommender.model.store import newest_model
from tests.support.visitors import ApiVisitor
from visitors.models import Visitor

IDS = st.integers(1, 60)


def test_walks_go_on_without_keeping_replaced_models_in_memory(two_schools, django_assert_num_queries):
    visitor, models, walks = ApiVisitor({two_schools[0][0]: 5}), [], {}
    for _ in range(8):
        models.append(weakref.ref(model_at(publish_model().version)))
        walks[visitor.get("/corridors/for-you", limit=5)["next"]] = visitor.order()[5:]
        for cursor, promised in walks.items():
            assert visitor.order(cursor=cursor) == promised
    gc.collect()
    assert sum(model() is not None for model in models) <= 3
    with django_assert_num_queries(len(walks)):
        for cursor in walks:
            visitor.order(cursor=cursor)


def test_walking_back_retraces_the_walk(two_schools, rf):
    visit = visit_of(rf.get("/"))
    corridor = visit.plan.corridors["for-you"]
    whole = visit.walk.page(corridor, 100).paintings
    back = visit.walk.page_before(corridor, 5, whole[8])
    assert (back.paintings, back.before, back.beyond) == (whole[3:8], 3, 16)


@pytest.mark.parametrize("published", [True, False])
def test_an_exhibition_keeps_the_curators_order_past_a_withdrawn_painting(two_schools, rf, published):
    chosen = [two_schools[0][n] for n in (7, 2, 9, 4)]
    show = Exhibition.objects.create(title="Reds", slug="reds", published=published)
    for position, painting in enumerate(chosen):
        Exhibit.objects.create(exhibition=show, painting=painting, position=position)
    chosen[1].status = Painting.Status.WITHDRAWN
    chosen[1].save()
    visit = visit_of(rf.get("/"))
    assert ("exhibition-reds" in visit.plan.corridors) == published
    if published:
        rest = visit.walk.page(visit.plan.corridors["exhibition-reds"], 9, after=chosen[1].pk)
        assert rest.paintings == [chosen[2].pk, chosen[3].pk]


class ForTwo:
    """Whatever both are expected to like comes first."""

    def __init__(self, *visits):
        self.visits = visits

    def places(self, paintings):
        return -np.min([visit.predictions.predicted(paintings) for visit in self.visits], axis=0)


def test_a_walk_takes_an_order_made_from_two_visitors(two_schools, rf):
    red, blue = two_schools
    ApiVisitor({red[0]: 5, red[1]: 5, blue[0]: 1})
    ApiVisitor({red[2]: 5, blue[1]: 2})
    plan, version = plan_of(rf.get("/")), newest_model().version
    pair = [visit_for(plan, version, visitor) for visitor in Visitor.objects.all()]
    page = Walk("", ForTwo(*pair), pair[0].ratings).page(plan.corridors["for-you"], 12)
    assert sorted(page.paintings) == [painting.pk for painting in red]


@given(st.dictionaries(IDS, st.integers(0, 3), min_size=1), st.integers(1, 7), st.sets(IDS))
def test_pages_meet_each_painting_once_through_ties_and_withdrawals(places, count, withdrawn):
    order = SimpleNamespace(places=lambda paintings: np.array([places[pk] for pk in paintings.tolist()]))
    walk = Walk("", order, None)
    whole, rest = (Corridor(None, "", "", np.array(list(ids), int)) for ids in (places, places.keys() - withdrawn))
    expected = walk.page(whole, len(places)).paintings
    assert [places[pk] for pk in expected] == sorted(places.values())
    assert walk.page_before(whole, count, expected[-1]).paintings == expected[:-1][-count:]
    met = walk.page(whole, count).paintings
    while more := walk.page(rest, count, met[-1]).paintings:
        met += more
    assert met == expected[:count] + [pk for pk in expected[count:] if pk not in withdrawn]
