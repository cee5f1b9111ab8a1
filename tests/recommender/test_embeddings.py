"""Studying the pictures, and reading what was stored."""

import shutil

import numpy as np
import pytest

from museum.images.originals import needed_pictures
from museum.jobs import enqueue
from museum.jobs.finishing import finish_jobs
from museum.models import Painting
from recommender.model.snapshot import hung_content, take_snapshot
from recommender.model.store import newest_model, read_model
from recommender.models import Embedding, pack
from recommender.pictures import embeddings
from recommender.pictures.image_model import encode_texts
from tests.support.collection import add_painting
from tests.support.image_model import shows
from tests.support.jobs import run_jobs


def studied():
    ids, content = hung_content()
    return ids[content.embedding.any(axis=1)].tolist()


def test_texts_are_encoded_once_a_job_has_prepared_the_model(db, unprepared_tiny_model):
    add_painting()
    assert encode_texts(["a boat"]) is None
    run_jobs()
    boat, shouted, skull = encode_texts(["a boat", "A BOAT", "skull"])
    assert boat @ shouted == pytest.approx(1)
    assert boat @ skull < 0.99


def test_each_hung_painting_has_its_picture_s_vector(db, tiny_model):
    red, blue = add_painting(colour="red"), add_painting(colour="blue")
    copy, draft = add_painting(picture=red.picture), add_painting(status=Painting.Status.DRAFT)
    sea = shows(blue, "the sea")
    shows(draft, "a skull")
    assert studied() == [blue.pk]

    run_jobs()
    assert studied() == [red.pk, blue.pk, copy.pk]
    vectors = hung_content()[1].embedding
    assert vectors[0].tolist() == vectors[2].tolist()
    assert vectors[1] == pytest.approx(sea, abs=1e-3)


def test_a_stranger_s_order_starts_from_the_model_s_guess(db, tiny_model):
    ugly, beautiful = add_painting(colour="red"), add_painting(colour="blue")
    shows(ugly, "ugly", "boring")
    shows(beautiful, "beautiful", "fascinating")
    run_jobs()
    predicted = read_model(newest_model().version).predictor.taste([], []).predicted
    assert predicted[0] < 3 < predicted[1]


@pytest.fixture
def upgraded(db):
    """Four paintings, with vectors of six numbers from a former model."""
    paintings = [add_painting(colour=colour) for colour in ("red", "blue", "tan", "black")]
    for painting, vector in zip(paintings, np.eye(6), strict=False):
        Embedding.objects.create(picture=painting.picture, model="former", vector=pack(vector))
    return paintings


def test_a_museum_without_the_model_keeps_learning_from_the_former_one(upgraded, unprepared_tiny_model, settings):
    shutil.rmtree(settings.WEIGHTS_FOLDER)
    assert {job.kind for job in finish_jobs(quiet=True)} == {"embeddings"}
    settings.EMBEDDINGS = False
    add_painting()
    run_jobs()
    assert (newest_model().embedded, newest_model().paintings) == (4, 5)
    assert not embeddings.present().exists()


def test_two_models_vectors_are_never_mixed_and_the_former_s_go_last(upgraded, tiny_model):
    for painting in upgraded[:3]:
        shows(painting, "a boat")
    assert hung_content()[1].embedding.tolist() == np.eye(4, 6).tolist()
    assert take_snapshot().content.guess is None
    run_jobs()
    assert hung_content()[1].embedding.shape == (4, 2 * encode_texts([]).shape[1])
    assert set(Embedding.objects.values_list("model", flat=True)) == {"tiny"}
    assert newest_model().embedded == 4


def test_studying_goes_on_over_several_turns_and_comes_back_to_a_lost_picture(db, tiny_model, settings, monkeypatch):
    monkeypatch.setattr(embeddings, "ROWS_AT_ONCE", 2)
    lost = add_painting()
    run_jobs()
    Embedding.objects.all().delete()
    away = settings.MEDIA_ROOT.rename(settings.MEDIA_ROOT.with_name("away"))
    kept = [add_painting(colour=(50 * number, 0, 0)).pk for number in range(4)]
    run_jobs()
    assert studied() == kept
    assert not embeddings.has_work()

    shutil.copytree(away, settings.MEDIA_ROOT, dirs_exist_ok=True)
    enqueue("embeddings")
    run_jobs()
    assert studied() == [lost.pk, *kept]


def test_a_museum_with_vectors_but_no_model_prepares_it(db, tiny_model):
    add_painting()
    run_jobs()
    shutil.rmtree(tiny_model)
    enqueue("embeddings")
    run_jobs()
    assert encode_texts(["a boat"]) is not None


def test_a_vector_does_not_keep_a_deleted_painting_s_picture(db, tiny_model):
    painting = add_painting()
    run_jobs()
    painting.delete()
    assert Embedding.objects.exists()
    assert not needed_pictures().exists()
