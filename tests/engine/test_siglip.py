"""Products in integers, and the encoders on a tiny model."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from recommender.engine.siglip.encoders import PictureEncoder, TextEncoder
from recommender.engine.siglip.graph import BLOCK, Graph
from recommender.engine.siglip.runtime import open_graph


def linear(folder, rows, weight, bias):
    with (folder / "weights").open("wb") as file:
        graph = Graph(file)
        result = graph.linear("rows", np.float32(weight), np.float32(bias))
        graph.save(folder / "graph", {"rows": (1, *rows.shape)}, {result: (1, len(rows), len(weight))})
    return open_graph(folder / "graph").run(None, {"rows": np.float32(rows[None])})[0][0]


@pytest.mark.parametrize("seed", range(5))
def test_a_huge_token_or_channel_costs_the_others_little_precision(tmp_path, seed):
    rng = np.random.default_rng(seed)
    rows, weight, bias = rng.normal(size=(20, 256)), rng.normal(size=(96, 256)), rng.normal(size=96)
    channel = rng.integers(256)
    rows[0], rows[1] = 1000 * rows[0], 0
    rows[2:, channel], weight[:, channel] = 30, 0
    exact = rows @ weight.T + bias
    errors = np.linalg.norm(linear(tmp_path, rows, weight, bias) - exact, axis=1) / np.linalg.norm(exact, axis=1)
    assert errors.max() < 0.05


def test_the_largest_products_do_not_saturate(tmp_path):
    """The rotation turns the first channel of a block into equal values, so that each becomes the largest integer."""
    rows = np.tile(np.eye(BLOCK)[0], (8, 4))
    weight = np.vstack([rows, -rows])
    assert linear(tmp_path, rows, weight, np.zeros(16)) == pytest.approx(rows @ weight.T, rel=0.01)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
@given(st.text(st.characters(), max_size=300))
def test_any_text_has_a_unit_vector(tiny_model, text):
    assert np.linalg.norm(TextEncoder(tiny_model).encode([text, f"\0\ud800{text}"]), axis=1) == pytest.approx(1)


def test_case_spacing_and_the_way_of_typing_an_accent_do_not_matter(tiny_model):
    encoder = TextEncoder(tiny_model)
    assert encoder.tokens(" Cafe\u0301\u00a0 at\nNIGHT ") == encoder.tokens("café at night") != encoder.tokens("cafe")
    assert encoder.encode([]).shape == (0, encoder.width)


def test_threads_can_share_an_encoder(tiny_model):
    encoder, texts = TextEncoder(tiny_model), [f"boat {number}" for number in range(16)]
    with ThreadPoolExecutor(8) as pool:
        together = np.vstack(list(pool.map(lambda text: encoder.encode([text]), texts)))
    assert together == pytest.approx(encoder.encode(texts), abs=1e-6)


@pytest.mark.parametrize(("mode", "size"), [("RGB", (1, 1)), ("L", (400, 3)), ("RGBA", (30, 400))])
def test_any_picture_has_two_unit_vectors(tiny_model, mode, size):
    encoder = PictureEncoder(tiny_model)
    vector = encoder.encode(Image.new(mode, size, "grey"))
    assert vector.shape == (encoder.size,)
    assert np.linalg.norm(vector.reshape(2, -1), axis=1) == pytest.approx(1)
