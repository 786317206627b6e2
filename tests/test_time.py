import pytest

from cdt_core import InputError
from cdt_core.clock.time import ClockTime
from cdt_core.wording.patient import time_in_words


@pytest.mark.parametrize(
    "typed", ["11:10", "11.10", "23:10", "11:10:00", " 11:10 ", "11:10 AM", "11h10", "11:10:00 PM"]
)
def test_times_as_people_type_them(typed):
    assert ClockTime.parse(typed) == ClockTime(11, 10)


@pytest.mark.parametrize("typed", ["11.1", "25:00", "11:60", "", "noon", "0.465277"])
def test_ambiguous_or_impossible_times_are_refused_by_name(typed):
    with pytest.raises(InputError, match=f'"{typed}" is not a time'):
        ClockTime.parse(typed)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("11:10", "ten past eleven"),
        ("0:00", "twelve o'clock"),
        ("12:45", "quarter to one"),
        ("8:30", "half past eight"),
        ("3:35", "twenty-five to four"),
        ("3:01", "one minute past three"),
    ],
)
def test_times_in_words(typed, words):
    assert time_in_words(ClockTime.parse(typed)) == words
