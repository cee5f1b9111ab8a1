from datetime import timedelta

import pytest
from django.utils import timezone

from recommender.model.store import newest_model
from tests.support.collection import add_painting
from tests.support.curating import act, listed
from tests.support.jobs import run_jobs
from tests.support.networks import SCHOOL, crowd, strangers
from visitors.models import Network, Visitor
from visitors.suspects import unusual_visitors

VISITORS = "/admin/visitors/visitor/"


@pytest.fixture
def pushed(db):
    painting = add_painting("Pushed <b>")
    crowd(11, {painting: 5})
    strangers(2, {painting: 3})
    run_jobs()
    return painting


def press(client, button):
    network = Network.objects.order_by("pk").first()
    return client.post(f"{VISITORS}network/{network.pk}/", {button: ""}, follow=True)


def ratings_in_the_model():
    run_jobs()
    return newest_model().ratings


def test_the_curator_sees_a_large_network_and_what_it_pushed_but_no_address(curator, pushed):
    page = curator.get(VISITORS)
    (row,) = page.context["large_networks"]
    assert "11 visitors, from" in page.text
    assert "11 of them said “Excellent” of" in page.text
    assert "Pushed &lt;b&gt;" in page.text
    assert SCHOOL not in page.text
    assert row["network"].digest not in page.text
    assert len(listed(curator, Visitor, network=row["network"].pk)) == 11
    assert listed(curator, Visitor, network="x" * 30) == []


def test_one_step_excludes_a_large_network_and_its_latecomers_and_one_undoes_it(curator, pushed):
    singled_out = Visitor.objects.order_by("pk").first()
    act(curator, "exclude_visitors", [singled_out])
    for _ in range(2):
        assert "Include this network again" in press(curator, "exclude").text
    (latecomer,) = crowd(1, {pushed: 5})
    assert ratings_in_the_model() == 2
    assert len(latecomer.get("/ratings")["items"]) == 1
    assert len(listed(curator, Visitor, show="excluded")) == 12
    assert not unusual_visitors().exists()

    press(curator, "include")
    assert ratings_in_the_model() == 13
    assert listed(curator, Visitor, show="excluded") == [singled_out]


def test_including_one_of_an_excluded_network_says_that_they_still_do_not_count(curator, pushed):
    press(curator, "exclude")
    page = act(curator, "include_visitors", [Visitor.objects.order_by("pk").first()])
    assert "will count only once their network is included again" in page.text
    assert "counts again" not in page.text


def test_excluding_a_network_takes_a_post_and_the_permission(curator, powerless_staff, pushed):
    assert press(powerless_staff, "exclude").status_code == 403
    assert curator.get(f"{VISITORS}network/{Network.objects.first().pk}/?exclude").status_code == 405
    assert curator.post(f"{VISITORS}network/{10**30}/", {"exclude": ""}).status_code == 404
    assert not Network.objects.filter(excluded=True).exists()


def test_the_dashboard_links_to_a_large_network_for_a_week_or_until_it_is_excluded(curator, pushed):
    def mentions():
        return [notice.url for notice in curator.get("/admin/").context["notices"] if "11 visitors came" in notice.text]

    assert mentions() == [VISITORS]
    press(curator, "exclude")
    assert mentions() == []
    press(curator, "include")
    Network.objects.update(last_arrival=timezone.localdate() - timedelta(days=8))
    assert mentions() == []
