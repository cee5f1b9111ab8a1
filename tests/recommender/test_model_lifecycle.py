from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from museum.jobs import enqueue
from recommender.model import fitting, store
from recommender.models import StyleSuggestion, TasteModel
from tests.support.collection import add_painting
from tests.support.jobs import run_jobs
from tests.support.visitors import ApiVisitor
from visitors.models import PastRating, Visitor


def age_models(**by):
    TasteModel.objects.update(
        began_at=F("began_at") - timedelta(**by), published_at=F("published_at") - timedelta(**by)
    )


@pytest.mark.parametrize("damage", [None, lambda data: data[:200], lambda data: data[:-3000] + bytes(3000)])
def test_a_lost_or_damaged_model_is_rebuilt_while_the_site_answers(two_schools, damage):
    path = store.path_of(store.newest_model().version)
    with default_storage.open(path) as file:
        data = file.read()
    default_storage.delete(path)
    if damage:
        default_storage.save(path, ContentFile(damage(data)))
    visitor = ApiVisitor({two_schools[0][0]: 5, two_schools[1][0]: 1})
    assert len(visitor.walk()) == 24
    run_jobs()
    assert visitor.walk()[0]["style"] == "Baroque"


def test_a_refit_is_due_after_new_ratings_and_a_rest(two_schools):
    assert not fitting.refit_is_due(eager=True)
    ApiVisitor({two_schools[0][0]: 5})
    assert not fitting.refit_is_due(eager=False)
    age_models(hours=1)
    assert fitting.refit_is_due(eager=False)


def test_refits_go_on_and_come_to_rest_after_the_clock_is_set_back(two_schools):
    ApiVisitor({two_schools[0][0]: 5})
    run_jobs()
    age_models(days=-30)
    Visitor.objects.update(active_at=F("active_at") + timedelta(days=30))
    ApiVisitor({two_schools[0][1]: 5})
    assert fitting.refit_is_due(eager=False)
    assert fitting.publish_model().ratings == 2
    assert not fitting.refit_is_due(eager=True)


def test_a_model_is_kept_for_two_hours_after_it_is_replaced(two_schools):
    age_models(days=9)
    old = store.newest_model()
    fitting.publish_model()
    fitting.retire_models()
    assert default_storage.exists(store.path_of(old.version))
    age_models(hours=3)
    fitting.retire_models()
    assert not default_storage.exists(store.path_of(old.version))
    assert TasteModel.objects.count() == 1


def test_only_idle_anonymous_visitors_are_forgotten(two_schools, django_user_model, settings):
    painting = two_schools[0][0]
    ApiVisitor({painting: 5})
    returning = ApiVisitor({painting: 4})
    returning.rate(painting, 3)
    Visitor.objects.create(account=django_user_model.objects.create(username="member"))
    Visitor.objects.create(ref="imported")
    Visitor.objects.update(seen_at=timezone.localdate() - timedelta(days=settings.VISITOR_IDLE_DAYS + 1))
    PastRating.objects.update(ended_at=timezone.now() - timedelta(days=1))
    returning.get("/ratings")
    enqueue("tidy")
    run_jobs()
    assert Visitor.objects.count() == 3
    assert list(painting.ratings.values_list("value", flat=True)) == [3]
    assert not PastRating.objects.exists()


def test_without_weights_recompute_says_what_is_missing_and_the_rest_works(db, settings, tmp_path, capsys):
    settings.EMBEDDINGS, settings.WEIGHTS_FOLDER = True, str(tmp_path)
    add_painting()
    call_command("recompute")
    printed = capsys.readouterr()
    assert "model.safetensors" in printed.err
    assert store.newest_model().paintings == 1


def test_an_unlabelled_painting_gets_the_style_it_looks_like_suggested(two_schools):
    unlabelled = add_painting(artist="Paul Cézanne", colour=(30, 60, 170))
    run_jobs()
    assert StyleSuggestion.objects.values_list("painting", "style__name").get() == (unlabelled.pk, "Impressionism")
