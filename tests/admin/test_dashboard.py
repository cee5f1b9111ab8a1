import re
from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from enfilade.dashboard.charts import column_chart
from enfilade.dashboard.disappointment import TOLERATED, chance, going_badly
from museum.jobs.finishing import finish_jobs
from museum.models import Job, Painting, Report, Source
from tests.support.collection import add_painting
from tests.support.curating import add_visitor, listed
from tests.support.jobs import run_jobs
from tests.support.visitors import ApiVisitor
from visitors import counts
from visitors.models import Network, NetworkMember, Rating, Skip


@pytest.fixture
def paintings(db):
    return [add_painting(f"Work {n}", style="Baroque") for n in range(10)]


def figures(client):
    return client.get("/admin/").context["figures"]


def test_the_sample_is_called_generated_and_its_visitors_stop_counting_once_real_paintings_hang(curator):
    study = add_painting(source=Source.objects.create(key=Source.SAMPLE, name="Sample"))
    add_visitor({study: 5}, simulated=True)
    page = curator.get("/admin/")
    assert all(words in page.text for words in ("are generated", "are simulated", "/admin/museum/import/add/"))
    assert page.context["figures"]["ratings"] == 1

    add_painting()
    assert figures(curator)["ratings"] == 0


def test_a_museum_with_nothing_on_show_prompts_an_import(curator):
    add_painting(status="withdrawn")
    assert "/admin/museum/import/add/" in curator.get("/admin/").text


def test_excluded_and_simulated_visitors_change_no_figure(curator, paintings):
    add_visitor({paintings[0]: 4})
    before = figures(curator)
    for kind in ("excluded", "simulated"):
        for corridor in ("training", "for-you") * 3:
            add_visitor(dict.fromkeys(paintings, 1), corridor=corridor, **{kind: True})
    assert figures(curator) == before
    assert curator.get("/admin/").context["bad_visits"] == []
    assert len(listed(curator, Painting, rated="never")) == before["unseen_count"] == 9


def test_ratings_over_time_leave_out_imported_ones(curator, paintings):
    for days in (0, 2, 2, 45, 500):
        add_visitor({paintings[0]: 4}, ago=timedelta(days=days))
    add_visitor({paintings[0]: 4}, ref="from a file")
    found = figures(curator)
    assert [count for _day, count in found["days"]] == [0] * 27 + [2, 0, 1]
    assert (sum(count for _month, count in found["months"]), found["ratings"]) == (4, 6)


def test_training_counts_those_who_began_it(curator, paintings):
    for given_ratings in (2, 8, 10):
        add_visitor(dict.fromkeys(paintings[:given_ratings], 4), corridor="training")
    Skip.objects.create(visitor=add_visitor({}), painting=paintings[0], revision=1)
    add_visitor(dict.fromkeys(paintings, 4))
    page = curator.get("/admin/").context
    assert page["figures"]["training"] == [4, 3, 3, 2, 2]
    assert page["training"]["percent"] == 50


def test_rankings_weigh_how_many_rated(curator, paintings):
    favourite, lucky, split, dull, single = paintings[:5]
    for n in range(20):
        add_visitor({favourite: 5 if n % 4 else 4, split: 1 + n % 2 * 4, dull: 2} | ({lucky: 5} if n < 3 else {}))
    add_visitor({single: 5})
    found = figures(curator)
    assert [pk for pk, _counts in found["loved"]] == [favourite.pk, lucky.pk]
    assert found["divisive"] == [(split.pk, [10, 0, 0, 0, 10])]
    assert found["unseen_count"] == 5


def test_one_network_decides_no_ranking_and_flags_no_corridor(curator, paintings, settings):
    liked, pushed, split = paintings[:3]
    for _ in range(3):
        add_visitor({liked: 4, pushed: 2, split: 2}, corridor="training")
    network = Network.objects.create()
    for n in range(30):
        NetworkMember.objects.create(visitor=add_visitor({liked: 1, pushed: 5, split: 1 + n % 2 * 4}), network=network)
    add_visitor({liked: 5}, corridor="training")
    add_visitor({liked: 5}, corridor="training")

    found = figures(curator)
    assert (found["loved"], found["divisive"]) == ([(liked.pk, [30, 0, 0, 3, 2])], [])
    assert (found["disappointment"]["flagged"], found["disappointment"]["corridors"][0]["visitors"]) == (0, 30)

    settings.RATE_LIMITS = False
    found = figures(curator)
    assert (found["loved"][0][0], found["disappointment"]["flagged"]) == (pushed.pk, 1)


def test_disappointment_is_a_recommendation_rated_below_neutral(curator, paintings):
    add_visitor(dict(zip(paintings, (1, 3, 4), strict=False)), corridor="style-baroque", far_back=True)
    add_visitor(dict(zip(paintings, (2, 5), strict=False)), corridor="style-baroque", predicted=2.1)
    not_recommended = [{"predicted": 3.2, "far_back": True}, {"predicted": 3.2, "corridor": ""}, {"predicted": None}]
    for other in (*not_recommended, {"corridor": "training"}, {"ago": timedelta(days=31)}):
        add_visitor({paintings[0]: 1}, **other)
    (row,) = figures(curator)["disappointment"]["corridors"]
    assert (row["name"], row["promised"], row["disappointed"], row["percent"]) == ("Baroque", 5, 2, 40)


def test_the_measure_reads_what_real_visits_record(curator, two_schools):
    red, blue = two_schools
    visitor = ApiVisitor(dict.fromkeys(red[:5], 5) | dict.fromkeys(blue[:5], 1))
    visitor.rate(red[6], 1, corridor="style-baroque")
    rows = figures(curator)["disappointment"]["corridors"]
    assert [row["disappointed"] for row in rows if row["slug"] == "style-baroque"] == [1]


def test_what_hung_first_counts_though_the_museum_came_to_expect_little_of_it(curator, client, two_schools, one_wall):
    ApiVisitor(dict.fromkeys(two_schools[0][:3], 3))
    wall = client.get("/corridors/for-you/").text
    walk = re.search(r'name="walk" value="([^"]*)"', wall)[1]
    order = list(dict.fromkeys(re.findall(r'id="p(\d+)"', wall)))
    for painting in order[:12] + order[-4:]:
        client.post("/rate/", {"rating": f"{painting}:2", "in": "for-you", "walk": walk})

    page = curator.get("/admin/").context
    assert Rating.objects.filter(value=2, predicted__lt=3.5).count() == 16
    assert (page["figures"]["disappointment"]["promised"], page["figures"]["disappointment"]["percent"]) == (12, 100)
    assert len(page["bad_visits"]) == 1


def test_many_unhappy_visitors_flag_a_corridor_but_one_does_not(curator, paintings):
    add_visitor(dict.fromkeys(paintings, 1), corridor="one-grouch")
    for n in range(8):
        add_visitor({paintings[0]: 2, paintings[1]: 1 + n % 3}, corridor="style-baroque")
        add_visitor({paintings[0]: 4, paintings[1]: 5 if n % 2 else 1})
    rows = figures(curator)["disappointment"]["corridors"]
    assert [(row["slug"], row["flagged"]) for row in rows] == [
        ("style-baroque", True),
        ("for-you", False),
        ("one-grouch", False),
    ]


def test_a_visit_is_flagged_for_a_run_of_disappointments(curator, paintings):
    unhappy = add_visitor(dict.fromkeys(paintings[:6], 1))
    add_visitor(dict.fromkeys(paintings[:2], 1))
    add_visitor(dict.fromkeys(paintings, 1), apart=timedelta(hours=5))
    add_visitor(dict.fromkeys(paintings, 1), ago=timedelta(days=8))
    page = curator.get("/admin/").context
    assert ([visit.visitor for visit in page["bad_visits"]], page["visits_checked"]) == ([unhappy.pk], 3)


@given(st.integers(1, 300), st.floats(0, 1))
def test_chance_never_understates_the_binomial_tail(trials, share):
    disappointed = round(share * trials)
    assert chance(disappointed / trials, trials) >= binom.sf(disappointed - 1, trials, TOLERATED) * (1 - 1e-9)


def test_noise_at_the_tolerated_rate_rarely_flags_any_of_many_corridors():
    random = np.random.default_rng(0)
    alarms = 0
    for _museum in range(200):
        visitors = random.integers(1, 60, 100)
        shares = random.binomial(visitors, TOLERATED) / visitors
        alarms += any(going_badly(list(zip(shares, visitors, strict=True))))
    assert alarms <= 10


@given(st.lists(st.integers(0, 10**8), max_size=50))
def test_columns_fit_their_chart(values):
    chart = column_chart([("", "", value) for value in values])
    assert 2 <= len(chart.levels) <= 5
    assert chart.levels[-1][0] >= max(values, default=0)
    assert all(0 <= float(column.height[:-1]) <= 100 for column in chart.columns)


def test_a_large_museum_stores_its_figures_and_says_how_old_they_are(curator, paintings, monkeypatch):
    monkeypatch.setattr(counts, "LIVE_RATINGS", 5)
    add_visitor(dict.fromkeys(paintings, 4))
    assert "being counted" in curator.get("/admin/").text
    run_jobs()
    add_visitor(dict.fromkeys(paintings, 4))

    Report.objects.update(made_at=timezone.now() - timedelta(minutes=11))
    page = curator.get("/admin/")
    assert "Counted 11\xa0minutes ago" in page.text
    assert page.context["figures"]["ratings"] == 10
    run_jobs()
    assert figures(curator)["ratings"] == 20


def test_missing_weights_are_explained(curator, settings, tmp_path):
    settings.EMBEDDINGS, settings.WEIGHTS_FOLDER = True, str(tmp_path)
    add_painting()
    finish_jobs(quiet=True)
    assert "names a folder without model.safetensors" in curator.get("/admin/").text


def test_the_image_model_s_progress_takes_the_place_of_its_last_failure(curator, unprepared_tiny_model):
    Job.objects.create(kind="embeddings", state="failed", message="No connection.", finished_at=timezone.now())
    assert "No connection." in curator.get("/admin/").text
    Job.objects.create(kind="embeddings", state="running", message="Downloading", done=700, total=1500)
    page = curator.get("/admin/").text
    assert "700 of 1,500" in page
    assert "No connection." not in page
