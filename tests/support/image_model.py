"""The image model in tests: a tiny one with random weights, which downloads nothing, and the real one."""

import hashlib
import io
import os
import shutil
from functools import cache, partial

import numpy as np
import pytest
from django.test import override_settings

from museum.models import Picture
from recommender.models import Embedding, pack, pack_directions
from recommender.pictures import model_files
from recommender.pictures.image_model import encode_texts
from recommender.pictures.model_files import PublishedFile, Release
from recommender.search.usual_words import USUAL_WORDS
from tests.support.collection import add_painting
from tests.support.mock_site import MockSite, Reply

WIDTH, LAYERS, VOCABULARY, TEXT_LENGTH, GRID, PATCH = 128, 2, 320, 64, 4, 8
SENTENCES = ["a boat at night on the sea", "the quick brown fox jumps over a lazy dog", "red flowers and a skull"]


def tiny_weights():
    """Named and shaped as SigLIP's."""
    rng, weights = np.random.default_rng(0), {}

    def add(name, *shape, mean=0, spread=1):
        weights[name] = rng.normal(mean, spread, shape).astype(np.float32)

    def linear(name, outputs=WIDTH, *inputs):
        inputs = inputs or (WIDTH,)
        add(f"{name}.weight", outputs, *inputs, spread=np.prod(inputs) ** -0.5)
        add(f"{name}.bias", outputs, spread=0.02)

    def norm(name):
        add(f"{name}.weight", WIDTH, mean=1, spread=0.1)
        add(f"{name}.bias", WIDTH, spread=0.02)

    def perceptron(name):
        linear(f"{name}.fc1", 2 * WIDTH)
        linear(f"{name}.fc2", WIDTH, 2 * WIDTH)

    for tower, length in (("text_model", TEXT_LENGTH), ("vision_model", GRID**2)):
        add(f"{tower}.embeddings.position_embedding.weight", length, WIDTH, spread=0.01)
        for layer in (f"{tower}.encoder.layers.{number}" for number in range(LAYERS)):
            for part in ("q", "k", "v", "out"):
                linear(f"{layer}.self_attn.{part}_proj")
            norm(f"{layer}.layer_norm1")
            norm(f"{layer}.layer_norm2")
            perceptron(f"{layer}.mlp")
    add("text_model.embeddings.token_embedding.weight", VOCABULARY, WIDTH)
    # Faint padding, or every text would be nearly the same.
    weights["text_model.embeddings.token_embedding.weight"][0] = 0
    norm("text_model.final_layer_norm")
    linear("text_model.head")
    linear("vision_model.embeddings.patch_embedding", WIDTH, 3, PATCH, PATCH)
    norm("vision_model.post_layernorm")
    add("vision_model.head.probe", 1, 1, WIDTH)
    add("vision_model.head.attention.in_proj_weight", 3 * WIDTH, WIDTH, spread=WIDTH**-0.5)
    add("vision_model.head.attention.in_proj_bias", 3 * WIDTH, spread=0.02)
    linear("vision_model.head.attention.out_proj")
    norm("vision_model.head.layernorm")
    perceptron("vision_model.head.mlp")
    return weights


@cache
def tiny_files():
    """The content of each published file."""
    from safetensors.numpy import save
    from sentencepiece import SentencePieceTrainer

    tokenizer = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(SENTENCES),
        model_writer=tokenizer,
        model_type="bpe",
        vocab_size=VOCABULARY,
        byte_fallback=True,
        pad_id=0,
        eos_id=1,
        bos_id=2,
        unk_id=3,
        num_threads=1,
        minloglevel=2,
    )
    return {"model.safetensors": save(tiny_weights()), "tokenizer.model": tokenizer.getvalue()}


def tiny_release():
    files = (PublishedFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in tiny_files().items())
    return Release("tiny", "tests/tiny", "1" * 40, *files)


def publish_tiny(folder):
    """A folder for ENFILADE_WEIGHTS."""
    folder.mkdir()
    for name, content in tiny_files().items():
        (folder / name).write_bytes(content)
    return folder


@pytest.fixture
def unprepared_tiny_model(settings, monkeypatch, tmp_path):
    """Switches the image model on, with tiny weights in ENFILADE_WEIGHTS. `run_jobs` prepares it and studies."""
    # A job that imported this would last long enough to renew its lease, against the test's open transaction.
    import recommender.engine.siglip.conversion  # noqa: F401

    monkeypatch.setattr(model_files, "RELEASE", tiny_release())
    settings.EMBEDDINGS, settings.WEIGHTS_FOLDER = True, str(publish_tiny(tmp_path / "weights"))
    shutil.rmtree(model_files.prepared_folder(), ignore_errors=True)


@pytest.fixture
def tiny_model(unprepared_tiny_model):
    """The same, ready. Its vectors mean nothing, but `shows` gives a picture a meaning."""
    return model_files.prepare()


class MockHub(MockSite):
    """Serves the tiny model as Hugging Face would. `reply` gives the answer to each request for a file's content."""

    def __init__(self):
        super().__init__()
        self.reply, release = Reply, tiny_release()
        for file in release.files:
            self.serve(f"/{release.repository}/resolve/{release.revision}/{file.name}", partial(self._file, file))

    def _file(self, file, request):
        content = tiny_files()[file.name]
        if request.method == "HEAD":
            return Reply(content, headers={"X-Repo-Commit": tiny_release().revision, "ETag": f'"{file.sha256}"'})
        return self.reply(content)

    def downloads(self):
        return [request.path.rpartition("/")[2] for request in self.requests if request.method == "GET"]


@cache
def _usual_words(model):
    return encode_texts(USUAL_WORDS)


def shows(painting, *texts):
    """Store, as the vector of the painting's picture, one that is near these texts and no others."""
    # The tiny model's texts are all much alike, so what they have in common is taken out.
    usual = _usual_words(model_files.RELEASE.name)
    covariance = np.cov(usual.T) + 1e-4 * np.eye(usual.shape[1])
    pooled = np.linalg.solve(covariance, (encode_texts(texts) - usual.mean(axis=0)).sum(axis=0))
    key = {"picture": painting.picture, "model": model_files.RELEASE.name}
    Embedding.objects.filter(**key).delete()
    vector, quarters = np.tile(pooled / np.linalg.norm(pooled), 2), np.tile(pooled, (4, 1))
    Embedding.objects.create(**key, vector=pack(vector), quarters=pack_directions(quarters))
    return vector


def hang_showing(text, title, **fields):
    """A painting with a picture of its own, which shows that text."""
    number = Picture.objects.count()
    painting = add_painting(title, size=(64 + number, 48), **fields)
    shows(painting, text)
    return painting


def hang_unrelated():
    """Enough paintings for one to stand out from."""
    return [hang_showing(text, "Untitled") for text in ("meadow", "road", "tower", "jewel", "bread", "coin", "rope")]


@pytest.fixture(scope="session")
def _real_model():
    if not os.environ.get("ENFILADE_TESTS_REAL_MODEL"):
        pytest.skip("needs the real image model, a download of 1.5 GB: run `make test-model`")
    with override_settings(EMBEDDINGS=True):
        return model_files.prepare()


@pytest.fixture
def real_model(_real_model, settings):
    """Switches the image model on, with the real weights, ready."""
    settings.EMBEDDINGS = True
    return _real_model
