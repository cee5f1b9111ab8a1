"""Studying the pictures, and reading what was stored."""

import numpy as np
import pytest

from museum.models import Painting
from recommender.pictures.embeddings import pooled_vectors, vectors_marker
from recommender.pictures.image_model import encode_texts
from tests.support.collection import add_painting
from tests.support.image_model import shows
from tests.support.jobs import run_jobs


def test_texts_are_encoded_once_a_job_has_prepared_the_model(db, unprepared_tiny_model):
    add_painting()
    assert encode_texts(["a boat"]) is None
    run_jobs()
    boat, shouted, skull = encode_texts(["a boat", "A BOAT", "skull"])
    assert boat @ shouted == pytest.approx(1)
    assert boat @ skull < 0.99


def test_pooled_vectors_follow_the_hung_paintings(db, tiny_model):
    red, blue = add_painting(colour="red"), add_painting(colour="blue")
    copy, draft = add_painting(picture=red.picture), add_painting(status=Painting.Status.DRAFT)
    markers = [vectors_marker()]
    assert len(pooled_vectors()[0]) == 0

    shows(blue, "the sea")
    shows(draft, "a skull")
    markers.append(vectors_marker())
    ids, vectors = pooled_vectors()
    assert ids.tolist() == [blue.pk]
    assert vectors == pytest.approx(encode_texts(["the sea"]), abs=1e-3)

    run_jobs()
    markers.append(vectors_marker())
    ids, vectors = pooled_vectors()
    assert ids.tolist() == [red.pk, blue.pk, copy.pk]
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=2e-3)
    assert vectors[0].tolist() == vectors[2].tolist() != vectors[1].tolist()

    blue.status = Painting.Status.DRAFT
    blue.save()
    assert pooled_vectors()[0].tolist() == [red.pk, copy.pk]
    assert len({*markers, vectors_marker(), vectors_marker()}) == 4
