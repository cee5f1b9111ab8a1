"""Preparing the image model from a folder. Downloads are in tests/operations/processes/test_image_model.py."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from recommender.pictures import model_files
from recommender.pictures.image_model import encode_texts, picture_encoder
from recommender.pictures.model_files import ModelUnavailable, is_ready, prepare


@pytest.fixture
def given(unprepared_tiny_model, settings):
    return Path(settings.WEIGHTS_FOLDER)


def test_two_at_once_prepare_it_once_and_write_nothing_beside_the_weights(given, settings, tmp_path):
    settings.HOME, steps = tmp_path / "musée d’été", []
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(prepare, [lambda done, total: steps.append(done)] * 2))
    assert steps == [0, 1, 2]
    assert encode_texts(["a boat"]) is not None
    assert sorted(path.name for path in given.iterdir()) == ["model.safetensors", "tokenizer.model"]
    assert settings.HOME.stat().st_mode & 0o777 == 0o700


def test_once_prepared_it_needs_the_weights_no_more_and_obeys_the_switch(given, tiny_model, settings):
    shutil.rmtree(given)
    assert prepare() == tiny_model
    assert encode_texts(["a boat"]) is not None
    settings.EMBEDDINGS = False
    assert encode_texts(["a boat"]) is None


def test_another_model_s_weights_are_refused_with_the_remedy(given):
    (given / "model.safetensors").write_bytes(b"the weights of an earlier release")
    (given / "tokenizer.model").unlink()
    with pytest.raises(ModelUnavailable, match=r"DINOv2.* Put model.safetensors and tokenizer.model from tests/tiny"):
        prepare()
    assert not is_ready()


def test_it_is_not_prepared_on_a_disk_that_it_would_fill(given, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=model_files.SPARE_BYTES))
    with pytest.raises(ModelUnavailable, match="MB free in"):
        prepare()


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"short")])
def test_a_lost_or_shortened_file_is_made_again(tiny_model, damage):
    before = encode_texts(["a boat"])
    damage(tiny_model / "tokens.f16")
    assert encode_texts(["a boat"]) is None
    prepare()
    assert encode_texts(["a boat"]).tolist() == before.tolist()


def test_a_spoilt_graph_is_explained(tiny_model, caplog):
    for path in tiny_model.glob("*.onnx"):
        path.write_bytes(bytes(path.stat().st_size))
    assert encode_texts(["a boat"]) is None
    assert f"Delete {tiny_model}" in caplog.text
    with pytest.raises(ModelUnavailable, match="cannot be loaded"):
        picture_encoder(lambda done, total: None)
