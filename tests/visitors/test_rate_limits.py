from types import SimpleNamespace

import pytest

from visitors import rate_limits
from visitors.rate_limits import Limit, TooFast

TWO_A_MINUTE = Limit("test", 2, 60, "Slow down.")


@pytest.fixture
def clock(db, monkeypatch):
    clock = SimpleNamespace(time=lambda: 600)
    monkeypatch.setattr(rate_limits, "time", clock)
    return clock


def test_each_period_begins_afresh(clock):
    for moment in (600, 660):
        clock.time = lambda moment=moment: moment
        TWO_A_MINUTE.spend("one", 2)
        with pytest.raises(TooFast):
            TWO_A_MINUTE.spend("one")


def test_refunds_give_back_no_more_than_was_spent(clock):
    TWO_A_MINUTE.spend("one")
    for _ in range(3):
        TWO_A_MINUTE.refund("one")
    TWO_A_MINUTE.spend("one", 2)
    with pytest.raises(TooFast):
        TWO_A_MINUTE.spend("one")
