import numpy as np
import pytest
from django.utils import timezone

from museum.jobs import enqueue
from museum.models import Job, Source
from museum.reports import store
from recommender.models import RecommenderSettings
from tests.support.collection import add_painting
from tests.support.curating import add_visitor
from tests.support.jobs import run_jobs

PAGE = "/admin/evaluation/"


def evaluate(curator):
    curator.post(f"{PAGE}run/")
    run_jobs()
    return curator.get(PAGE).text


def add_camps(paintings, count, **fields):
    rng = np.random.default_rng(0)
    for visitor in range(count):
        likes = [(visitor + place) % 2 for place in range(len(paintings))]
        add_visitor(
            {p: int(1 + 3 * like + rng.integers(2)) for p, like in zip(paintings, likes, strict=True)}, **fields
        )


def test_one_button_runs_the_evaluation_as_a_job(curator):
    add_painting()
    assert "is running" in curator.post(f"{PAGE}run/", follow=True).text
    assert Job.objects.filter(kind="evaluation", state="queued").count() == 1
    run_jobs()
    page = curator.get(PAGE).text
    assert page.count("Too few ratings") == 2 and "it needs 5 visitors" in page and "did best" not in page


def test_the_conclusion_comes_first_and_follows_the_settings_until_it_is_out_of_date(curator):
    paintings = [add_painting() for _ in range(60)]
    add_camps(paintings[:20], 3)
    add_camps(paintings, 20)
    page = evaluate(curator)
    assert page.index("Keep Hybrid.") < page.index("Keep Informed.") < page.index("<table")
    assert "/admin/recommender/recommendersettings/" in page.partition("Keep Hybrid.")[2]

    RecommenderSettings(pk=1, predictor="base").save()
    run_jobs()
    page = curator.get(PAGE).text
    assert "Base is in use." in page and "The difference is real." in page and "Switch to" in page

    add_camps(paintings, 10)
    enqueue("refit")
    run_jobs()
    page = curator.get(PAGE).text
    assert "from 1,260 ratings" in page and "now has 1,860" in page
    assert "again before you decide" in page and "Switch to" not in page


def test_simulated_visitors_are_no_ground_for_advice(curator):
    sample = Source.objects.create(key=Source.SAMPLE, name="Sample")
    add_camps([add_painting(source=sample) for _ in range(12)], 10, simulated=True)
    page = evaluate(curator)
    assert "say nothing about real people" in page and page.count("Change nothing on this evidence") == 2
    add_painting()
    assert "again before you decide" in curator.get(PAGE).text
    assert "simulated visitors" not in evaluate(curator)


@pytest.mark.parametrize("simulated", [False, True])
def test_a_result_of_an_earlier_release_still_opens(curator, simulated):
    row = {"label": "colour", "cells": [{"mean": 0.5, "margin": 0.1, "text": "0.500 ± 0.100"}]}
    table = {"title": "Score", "heading": "Categories", "columns": ["base"], "rows": [row]}
    experiments = [{"title": "Corridors", "note": "", "tables": [table]}, {"title": "Newcomers", "message": "Few."}]
    store("evaluation", {"simulated": simulated, "experiments": experiments}, timezone.now())
    page = curator.get(PAGE).text
    assert "earlier release" in page and "0.500 ± 0.100" in page and "Few." in page
    assert ("simulated visitors" in page) == simulated
