from datetime import timedelta

from django.utils import timezone

from recommender.model.store import newest_model
from tests.support.collection import add_painting
from tests.support.curating import act, add_visitor, edit, listed
from tests.support.jobs import run_jobs
from visitors import ratings
from visitors.models import Visitor
from visitors.suspects import suspects


def test_an_excluded_visitor_leaves_the_model_and_can_come_back(curator):
    painting = add_painting()
    add_visitor({painting: 4}, ago=timedelta(days=1))
    cheat = add_visitor({painting: 1}, ago=timedelta(days=1))
    run_jobs()

    act(curator, "exclude_visitors", [cheat])
    run_jobs()
    assert newest_model().ratings == 1
    assert listed(curator, Visitor, show="excluded") == [cheat]

    edit(curator, f"/admin/visitors/visitor/{cheat.pk}/change/", excluded=False)
    run_jobs()
    assert newest_model().ratings == 2


def test_the_list_shows_how_each_visitor_rates(curator):
    visitor = add_visitor({add_painting(): 5, add_painting(): 5, add_painting(): 2})
    add_visitor({})
    (row,) = listed(curator, Visitor, q=f"Visitor {visitor.pk}")
    assert row.rating_spread.counts == [0, 1, 0, 0, 2]


def test_haste_and_blanket_damning_are_signs_but_keenness_is_not(curator):
    paintings = [add_painting(picture=None, status="draft") for _ in range(30)]
    varied = {painting: 1 + n % 5 for n, painting in enumerate(paintings)}
    hasty = add_visitor(varied, apart=timedelta(seconds=0.2))
    damning = add_visitor(dict.fromkeys(paintings, 1))
    add_visitor(varied)
    add_visitor(dict.fromkeys(paintings, 5))
    add_visitor(dict.fromkeys(paintings[:8], 1), apart=timedelta(0))
    add_visitor(varied, apart=timedelta(0), ref="imported")

    assert suspects() == {hasty.pk: ["hasty"], damning.pk: ["damning"]}
    act(curator, "exclude_visitors", [hasty])
    assert listed(curator, Visitor, show="unusual") == [damning]


def test_ratings_that_waited_for_a_connection_are_not_hasty(db):
    paintings = [add_painting(picture=None, status="draft") for _ in range(30)]
    offline, hasty = Visitor.objects.create(), Visitor.objects.create()
    for n, painting in enumerate(paintings):
        given = timezone.now() - timedelta(seconds=5 * (30 - n))
        ratings.rate(offline, painting.pk, 4, order=ratings.order_at(given))
        ratings.rate(hasty, painting.pk, 4)
    assert suspects() == {hasty.pk: ["hasty"]}


def test_a_sudden_crowd_for_one_painting_is_a_sign_but_a_trickle_is_not(db):
    pushed, famous = add_painting(), add_painting()
    crowd = {add_visitor({pushed: 5}, ago=timedelta(minutes=n)).pk for n in range(10)}
    for n in range(12):
        add_visitor({famous: 5}, ago=timedelta(hours=n))
    assert set(suspects()) == crowd
