import pytest

from dustup.core.durations import check_duration, read_duration
from dustup.core.records.values import Unreadable


@pytest.mark.parametrize("text", ["90m", "90 Minutes", "1h30m", "1 h 30 min", "1,5 hrs", "1:30:00"])
def test_the_ways_of_writing_a_duration_agree(text):
    assert read_duration(text) == 90 * 60_000


@pytest.mark.parametrize("text", ["30", "1:30", "soon", "-5m", "0m", "5 months", "1,000s", "9999d"])
def test_what_is_not_clearly_a_duration_is_named(text):
    with pytest.raises(Unreadable, match=f"is '{text}': "):
        check_duration(text)


def test_three_decimals_are_read_only_where_they_are_asked_for():
    assert read_duration("1.001s", decimals=3) == 1001
    with pytest.raises(Unreadable):
        read_duration("1.001s")
