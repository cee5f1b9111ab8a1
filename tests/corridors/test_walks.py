import gc
import weakref

import pytest

from corridors.middleware import visit_of
from corridors.models import Exhibit, Exhibition
from corridors.visit import model_at
from museum.models import Painting
from recommender.model.fitting import publish_model
from tests.support.visitors import ApiVisitor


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
