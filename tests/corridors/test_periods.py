import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from corridors.periods import period_of


@pytest.mark.parametrize(
    ("years", "name", "slug"),
    [
        ((1660, 1661), "Late 17th century", "1650-1699"),
        ((1895, 1915), "Early 20th century", "1900-1949"),
        ((None, 1320), "14th century", "1300-1399"),
        ((-500, -400), "5th century BC", "500-401-bc"),
    ],
)
def test_a_painting_hangs_in_the_period_of_its_middle_year(years, name, slug):
    assert (period_of(*years).name, period_of(*years).slug) == (name, slug)


@pytest.mark.parametrize(
    ("language", "year", "century"),
    [
        ("fr", 1660, "XVIIe"),
        ("fr", 50, "Ier"),
        ("es", 1820, "XIX"),
        ("it", 1320, "XIV"),
        ("de", 1660, "17."),
        ("fr", -5000, "50e"),
    ],
)
def test_centuries_are_numbered_as_each_language_does(language, year, century):
    with translation.override(language):
        assert century in period_of(year, year).name.replace(",", "").split()


def test_an_undated_painting_has_no_period():
    assert period_of(None, None) is None


@given(st.integers(-30_000, 3000))
def test_a_period_holds_its_year(year):
    assert period_of(year, year).first <= year <= period_of(year, year).last
