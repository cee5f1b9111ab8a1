import numpy as np
import pytest

from enfilade.sample.brushes import SHEET
from enfilade.sample.series.catalogue import SERIES
from enfilade.sample.studies import read_sample, studies
from enfilade.sample.visitors import simulated_ratings


def test_every_study_has_its_own_title_and_says_that_it_is_generated():
    records = list(read_sample("", None))
    assert len({record.title for record in records}) == len({record.ref for record in records}) == 200
    assert len({record.style for record in records}) >= 8
    for record in records:
        assert "(generated)" in record.artist and not record.date
        assert record.alt_text and record.title not in record.alt_text


def test_a_search_and_a_limit_narrow_the_sample():
    assert [record.style for record in read_sample("nocturne", 3)] == ["Nocturne"] * 3


def test_every_study_fits_on_a_sheet_of_brushwork():
    assert max(max(study.size) for study in studies()) <= SHEET


@pytest.mark.parametrize("series", SERIES, ids=lambda series: series.name)
def test_each_subject_is_painted_the_same_every_time(series):
    one_of_each = {study.subject: study for study in studies() if study.series is series}
    assert len(one_of_each) == len(series.subjects)
    for study in one_of_each.values():
        image = study.paint()
        assert image.size == study.size and np.asarray(image.convert("L")).std() > 8
    assert study.paint() == image


def test_a_simulated_visitor_has_a_taste_in_series():
    ratings = simulated_ratings(studies())
    series = np.array([study.series.name for study in studies()])
    gaps = {True: [], False: []}
    for row in ratings:
        rated = np.flatnonzero(row)
        for one, other in zip(*(rated[side] for side in np.triu_indices(len(rated), 1)), strict=True):
            gaps[series[one] == series[other]].append(abs(row[one] - row[other]))
    assert set(ratings.ravel()) == {0, 1, 2, 3, 4, 5}
    assert np.mean(gaps[True]) < 0.8 * np.mean(gaps[False])
