"""Features, colour clusters and style suggestions."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from recommender.engine.content import Content
from recommender.engine.pictures.features import (
    BIN_CENTRES,
    COLOUR_BINS,
    TEXTURE_SIZE,
    colour_histogram,
    lab_pixels,
    texture_statistics,
)
from recommender.engine.pictures.palette import colour_clusters, nearest_cluster
from recommender.engine.pictures.styles import suggest_styles
from recommender.engine.predictors import fit
from recommender.engine.ratings import Ratings
from tests.engine.museums import schools


def plain(colour, size=(40, 30)):
    return Image.new("RGB", size, colour)


def stripes(width):
    return Image.fromarray(np.tile(np.arange(384) // width % 2 * 255, (384, 1)).astype(np.uint8)).convert("RGB")


@pytest.mark.parametrize(
    ("colour", "lab"), [("white", (100, 0, 0)), ("red", (53.24, 80.09, 67.2)), ("blue", (32.3, 79.19, -107.86))]
)
def test_lab_matches_the_published_values(colour, lab):
    assert lab_pixels(plain(colour), 1).ravel() == pytest.approx(lab, abs=0.1)


@given(st.tuples(*[st.integers(0, 255)] * 3), st.tuples(st.integers(1, 400), st.integers(1, 400)))
def test_any_plain_picture_has_known_features(colour, size):
    histogram, texture = colour_histogram(plain(colour, size)), texture_statistics(plain(colour, size))
    assert (histogram.shape, texture.shape) == ((COLOUR_BINS,), (TEXTURE_SIZE,))
    assert histogram.min() >= 0
    assert histogram.sum() == pytest.approx(1)
    assert np.isfinite(texture).all()
    assert texture.any()


def test_a_histogram_keeps_the_mean_colour():
    ochre = plain((160, 120, 60))
    assert colour_histogram(ochre) @ BIN_CENTRES == pytest.approx(lab_pixels(ochre, 1).ravel(), abs=0.01)


def test_texture_tells_apart_what_colour_cannot():
    fine, broad, level = stripes(6), stripes(48), stripes(6).transpose(Image.Transpose.ROTATE_90)
    assert colour_histogram(fine) == pytest.approx(colour_histogram(broad))
    assert abs(texture_statistics(fine) - texture_statistics(broad)).max() > 1
    assert abs(texture_statistics(fine) - texture_statistics(level)).max() > 1


def test_clusters_separate_colours_and_place_a_new_painting():
    colours = [(200 - n, 20, 20) for n in range(5)] + [(20, 20, 200 - n) for n in range(5)]
    labels, centres = colour_clusters(np.array([colour_histogram(plain(colour)) for colour in colours]), 2)
    assert labels.tolist() in ([0] * 5 + [1] * 5, [1] * 5 + [0] * 5)
    assert nearest_cluster(colour_histogram(plain("navy"))[None], centres) == labels[9]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("colours", "count"), [([], 0), (["red"] * 30, 1), (["red", "tan", "blue"], 3)])
def test_there_are_never_more_clusters_than_distinct_paintings(colours, count):
    histograms = np.array([colour_histogram(plain(colour)) for colour in colours]).reshape(-1, COLOUR_BINS)
    labels, centres = colour_clusters(histograms, 10)
    assert (len(labels), len(set(labels)), len(centres)) == (len(colours), count, count)


def test_a_kernels_columns_reproduce_it_centred():
    year = np.linspace(1600, 1900, 400, dtype=np.float32)
    kernel, centring = np.exp(-((year[:, None] - year) ** 2) / (2 * 40**2)), np.eye(400) - 1 / 400
    kernel = centring @ kernel @ centring
    columns = replace(Content.blank(400), year=year).kernels["period"]
    assert abs(columns @ columns.T - kernel / kernel.diagonal().mean()).max() < 0.02


def test_lightened_content_gives_the_same_predictions():
    content = schools()[1]
    whole, light = (fit("hybrid", Ratings.blank(len(content)), each) for each in (content, content.lightened()))
    assert light.taste([0, 40], [5, 1]).predicted.tolist() == whole.taste([0, 40], [5, 1]).predicted.tolist()


def test_unlabelled_paintings_are_given_the_style_they_resemble():
    school, content = schools()
    labelled = (np.arange(90) % 3 > 0) & (school < 2)
    styles, confidence = suggest_styles(replace(content, style=np.where(labelled, school + 500, -1)))
    assert (styles[labelled] == -1).all()
    assert (styles[:60:3] == school[:60:3] + 500).all()
    # The third school is of a style that nobody has named.
    assert confidence[60:].max() < 0.3 < 0.5 < confidence[:60:3].mean()


def test_no_style_is_suggested_without_labels_or_features():
    assert (suggest_styles(schools()[1])[0] == -1).all()
    assert (suggest_styles(replace(Content.blank(3), style=np.array([1, 2, -1])))[0] == -1).all()
