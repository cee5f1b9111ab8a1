"""The real weights, beside transformers. `make test-model` runs these."""

import numpy as np
import pytest

from benchmarks.reference import Reference
from enfilade.sample.studies import studies
from recommender.engine.siglip.encoders import PictureEncoder, TextEncoder
from recommender.pictures.image_model import encode_texts

TEXTS = [
    "",
    "A boat at night",
    "Nature morte à l’œillet, 1889",
    "Straße im Schnee",
    "¿Dónde está el niño?",
    "İstanbul'da gün batımı",
    "Người phụ nữ đội nón",
    "Зимний лес",
    "Θάλασσα",
    "امرأة تقرأ",
    "נוף הרים",
    "पहाड़ और नदी",
    "ทุ่งนา",
    "富士山と桜",
    "山水画",
    "고양이",
    "🐈 𓃠 ½ ﬁsh",
    "harbour " * 100,
]


@pytest.fixture(scope="module")
def reference(_real_model):
    return Reference()


def test_tokens_are_those_of_transformers_in_many_scripts(real_model, reference):
    encoder = TextEncoder(real_model)
    assert [encoder.tokens(text) for text in TEXTS] == [reference.tokens(text)[0].tolist() for text in TEXTS]


def test_texts_are_encoded_as_by_transformers(real_model, reference):
    assert (encode_texts(TEXTS) * reference.texts(TEXTS)).sum(axis=1).min() > 0.998


def test_pictures_are_encoded_as_by_transformers(real_model, reference):
    images = [study.paint().reduce(4) for study in studies()[::20]]
    images.append(images[0].crop((0, 0, 1, 1)))
    ours = np.array([*map(PictureEncoder(real_model).encode, images)])
    cosines = (ours * reference.pictures(images)).reshape(len(images), 2, -1).sum(axis=2)
    assert len(images) > 3
    assert cosines.min() > 0.995
