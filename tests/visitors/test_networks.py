import re
from dataclasses import replace
from datetime import timedelta
from ipaddress import ip_network
from itertools import chain
from types import SimpleNamespace

import numpy as np
import pytest
from django.db.models import F
from django.test import Client
from django.utils.crypto import salted_hmac

from museum.jobs import enqueue
from museum.models import Painting
from recommender.model import snapshot
from tests.support.curating import add_visitor
from tests.support.jobs import run_jobs
from tests.support.museums import set_recommender
from tests.support.networks import SCHOOL, VisitorFrom, crowd, strangers
from tests.support.pages import PageVisitor
from visitors import rate_limits
from visitors.models import Network, NetworkMember, Throttle, Visitor
from visitors.ratings import add_answers


def first_for_a_newcomer():
    run_jobs()
    return Client().get("/api/v1/corridors/for-you").json()["items"][0]["id"]


def cover(client=None):
    run_jobs()
    page = (client or Client()).get("/").text
    shown = int(re.search(r'class="hook" href="/paintings/(\d+)', page)[1])
    assert f'property="og:image" content="http://testserver/images/{shown}/' in page
    return shown


def days_pass(days):
    Network.objects.update(last_arrival=F("last_arrival") - timedelta(days=days))
    enqueue("tidy")
    run_jobs()


@pytest.fixture
def contest(two_schools):
    """Under `base`, a leader and an outsider, by the ratings of four visitors who have no network."""
    leader, outsider = two_schools[0][0], two_schools[1][0]
    for _ in range(4):
        add_visitor({leader: 4, outsider: 2})
    set_recommender(predictor="base")
    return leader, outsider


@pytest.mark.slow
def test_six_hundred_from_one_address_all_rate_and_do_not_choose_what_hangs_first(contest):
    leader, outsider = contest
    crowd(600, {outsider: 5})
    assert outsider.ratings.count() == 604
    assert first_for_a_newcomer() == cover() == leader.pk


def test_visitors_from_many_networks_do_choose(contest):
    leader, outsider = contest
    strangers(20, {outsider: 5, leader: 2})
    assert first_for_a_newcomer() == cover() == outsider.pk


@pytest.mark.parametrize("address", [SCHOOL, f"::ffff:{SCHOOL}"])
def test_a_trusted_network_counts_in_full_with_those_who_came_before(contest, settings, address):
    leader, outsider = contest
    crowd(20, {outsider: 5}, address)
    settings.TRUSTED_NETWORKS = [ip_network("203.0.113.0/24")]
    assert first_for_a_newcomer() == leader.pk
    VisitorFrom(address)
    assert first_for_a_newcomer() == outsider.pk
    assert not Network.objects.exists()


def test_switching_the_limits_off_lifts_the_bound(contest, settings):
    crowd(20, {contest[1]: 5})
    settings.RATE_LIMITS = False
    assert first_for_a_newcomer() == contest[1].pk


def test_a_museum_tried_from_one_machine_learns_from_its_visitors(two_schools):
    # Nothing but the ratings tells these two camps apart.
    even, odd = two_schools[0][::2], two_schools[0][1::2]
    for loved, hated in [(even, odd), (odd, even)] * 7:
        VisitorFrom("127.0.0.1", dict.fromkeys(loved, 5) | dict.fromkeys(hated, 1))
    run_jobs()
    order = VisitorFrom("127.0.0.1", {even[0]: 5, odd[0]: 1}).order()
    assert max(order.index(painting.pk) for painting in even[1:]) < min(order.index(p.pk) for p in odd[1:])


@pytest.mark.parametrize(("count", "limited"), [(1, True), (1, False), (20, True)])
def test_on_opening_day_one_visitor_or_network_does_not_choose_the_cover(two_schools, settings, count, limited):
    settings.RATE_LIMITS = limited
    before = Painting.objects.get(pk=cover())
    pushed = Painting.objects.exclude(pk=before.pk).first()
    crowd(count, {pushed: 5, before: 1})
    assert cover() == before.pk


def test_until_visitors_choose_the_cover_it_is_the_image_models_guess(two_schools, monkeypatch):
    fixed = cover()
    place, guessed = next(each for each in enumerate(chain(*two_schools)) if each[1].pk != fixed)
    monkeypatch.setattr(snapshot, "with_guess", lambda content: replace(content, guess=np.eye(24, dtype="f4")[place]))
    crowd(1, {guessed: 1})
    enqueue("refit")
    assert cover() == guessed.pk


def test_a_visitor_with_ratings_has_a_cover_of_their_own(two_schools):
    red, blue = two_schools
    strangers(4, {red[5]: 5})
    guest = PageVisitor({blue[0]: 5, blue[1]: 5, red[0]: 1, red[1]: 1})
    assert cover() == red[5].pk
    assert cover(guest) in [painting.pk for painting in blue]


def test_a_withdrawn_cover_is_gone_before_the_next_refit(contest):
    leader, _ = contest
    assert cover() == leader.pk
    leader.status = Painting.Status.WITHDRAWN
    leader.save()
    assert f"/images/{leader.pk}/" not in Client().get("/").text
    assert cover() != leader.pk


def test_a_household_with_many_ipv6_networks_is_one(db):
    for address in ("2001:db8:0:1::1", "2001:db8:0:ff::2", "2001:db8:0:100::1"):
        VisitorFrom(address)
    assert Network.objects.count() == 2


def test_an_address_is_recognised_until_a_month_after_its_last_new_visitor(db):
    for _ in range(3):
        VisitorFrom(SCHOOL)
        days_pass(29)
    assert Network.objects.get().digest
    days_pass(1)
    assert Network.objects.get().digest is None
    assert NetworkMember.objects.count() == 3
    Visitor.objects.all().erase()
    days_pass(0)
    assert not Network.objects.exists()


def test_the_key_in_a_backup_does_not_lead_from_an_address_to_its_visitors(db, settings):
    VisitorFrom(SCHOOL)
    stored = f"{Network.objects.values().get()} {list(Throttle.objects.values())}"
    assert SCHOOL not in stored
    assert salted_hmac("network", SCHOOL).hexdigest()[:20] not in stored
    settings.NETWORK_KEY = "the key of a machine that a backup was restored on"
    VisitorFrom(SCHOOL)
    assert Network.objects.count() == 2


@pytest.fixture
def one_answer_left(two_schools, monkeypatch):
    """A visitor from a network that has all but reached its daily limit, at noon."""
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(time=lambda: 20_000.5 * 86_400))
    visitor = VisitorFrom(SCHOOL)
    rate_limits.NETWORK_ANSWERS.spend(Network.objects.get().pk, rate_limits.NETWORK_ANSWERS.most - 1)
    return visitor


def test_a_network_stores_only_so_many_answers_a_day(two_schools, one_answer_left):
    first, second = two_schools[0][:2]
    one_answer_left.rate(first, 5)
    classmate = VisitorFrom(SCHOOL)
    refusal = classmate.send("put", f"/ratings/{second.pk}", {"rating": 5})
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "43200")
    assert classmate.send("post", "/training/skip", {"painting": second.pk}).status_code == 429
    assert not second.ratings.exists()
    strangers(1, {second: 5})


def test_ratings_added_from_another_visitor_count_towards_the_limit(two_schools, one_answer_left):
    with pytest.raises(rate_limits.TooFast):
        add_answers(Visitor.objects.get(), add_visitor(dict.fromkeys(two_schools[0][:2], 5)))


def test_a_visitors_download_names_their_network_and_its_exclusion(two_schools):
    guest = PageVisitor({two_schools[0][0]: 5})
    Network.objects.update(excluded=True)
    data = guest.get("/gallery/download/").json()
    assert (data["network_number"], data["excluded_from_the_model"]) == (Network.objects.get().pk, True)
