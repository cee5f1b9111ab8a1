import numpy as np
import pytest

from enfilade.sample.brushes import SHEET
from enfilade.sample.series.catalogue import MANNERS
from enfilade.sample.source import read_sample
from enfilade.sample.studies import studies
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


@pytest.mark.parametrize("manner", MANNERS, ids=lambda manner: manner.name)
def test_each_subject_is_painted_the_same_every_time(manner):
    one_of_each = {study.subject: study for study in studies() if study.manner is manner}
    assert len(one_of_each) == len(manner.subjects)
    for study in one_of_each.values():
        image = study.paint()
        assert image.size == study.size and np.asarray(image.convert("L")).std() > 8
    assert study.paint() == image


def test_a_simulated_visitor_has_a_taste_in_manners():
    ratings = simulated_ratings(studies())
    manners = np.array([study.manner.name for study in studies()])
    gaps = {True: [], False: []}
    for row in ratings:
        rated = np.flatnonzero(row)
        for one, other in zip(*(rated[side] for side in np.triu_indices(len(rated), 1)), strict=True):
            gaps[manners[one] == manners[other]].append(abs(row[one] - row[other]))
    assert set(ratings.ravel()) == {0, 1, 2, 3, 4, 5}
    assert np.mean(gaps[True]) < 0.8 * np.mean(gaps[False])
