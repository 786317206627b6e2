"""A manifest's times, and whether they are those that were asked for or times of day such as appointments."""

import re
from contextlib import suppress

from cdt_core.clock.other_scales import USUAL_TIMES
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError

_DAY_FRACTION = re.compile(r"0[.,]\d+")
_TIMES_OF_PUBLISHED_TESTS = {*USUAL_TIMES.values(), ClockTime(8, 20)}
_MINUTES_BETWEEN_NUMERALS = 5
# A study may ask for a time such as 8:52 now and then. Most appointments that are logged have such a time.
_MAX_SHARE_BETWEEN_NUMERALS = 0.2
# A study asks for one time or a few. From this many, with hardly a repeat or all in slots, they look like a diary.
_MIN_TIMES_OF_A_DIARY = 3
_MINUTES_IN_A_SLOT = 15
_HALF_OF_THE_DAY = re.compile(r"[ap]\.?m", re.IGNORECASE)


def time_in(cell: str) -> ClockTime:
    """Raises InputError if the cell holds no time."""
    if _DAY_FRACTION.fullmatch(cell):
        raise InputError(f'"{cell}" may be a spreadsheet\'s fraction of a day. Write the time as in 11:10.')
    return ClockTime.parse(cell)


def is_between_numerals(time: ClockTime) -> bool:
    """Whether the minute hand is, which a test seldom asks for."""
    return time.minute % _MINUTES_BETWEEN_NUMERALS != 0


def doubt_about_the_time_column(heading: str, cells: list[str]) -> str:
    """A sentence if the column that is headed as the time seems to hold times of day."""
    times = _times_among(cells)
    odd = [cell for cell, time in times if _is_written_as_a_time_of_day(cell, time)]
    between_numerals = [cell for cell, time in times if is_between_numerals(time)]
    if len(between_numerals) > _MAX_SHARE_BETWEEN_NUMERALS * len(times):
        odd += between_numerals
    if odd:
        return f'The column "{heading}" holds {odd[0]}, which may be a time of day.'
    different = {time for _, time in times}
    seldom_repeat = 2 * len(different) > len(times)
    are_slots = all(time.minute % _MINUTES_IN_A_SLOT == 0 for time in different)
    is_varied = len(different) >= _MIN_TIMES_OF_A_DIARY and (seldom_repeat or are_slots)
    if is_varied and different.isdisjoint(_TIMES_OF_PUBLISHED_TESTS):
        return f'The column "{heading}" holds {len(different)} different times, which may be times of day.'
    return ""


def doubt_about_another_column(heading: str, cells: list[str]) -> str:
    """For a manifest with no time column: a sentence if this one mostly holds times."""
    times = _times_among(cells)
    is_mostly_times = 2 * len(times) > sum(map(bool, cells))
    # With a point, as in 1.25, it is more likely a measurement.
    is_unmistakable = any("." not in cell or time in _TIMES_OF_PUBLISHED_TESTS for cell, time in times)
    if is_mostly_times and is_unmistakable:
        return f'The column "{heading}" holds times, which may be those that were asked for.'
    return ""


def _times_among(cells: list[str]) -> list[tuple[str, ClockTime]]:
    times = []
    for cell in cells:
        with suppress(InputError):
            times.append((cell, time_in(cell)))
    return times


def _is_written_as_a_time_of_day(cell: str, time: ClockTime) -> bool:
    """As 14:05, 09:17, 9:30 AM and 11:10:42 are. A spreadsheet may make 23:10 or 11:10 AM of ten past eleven."""
    if _HALF_OF_THE_DAY.search(cell) and time not in _TIMES_OF_PUBLISHED_TESTS:
        return True
    hour, _, *seconds = map(int, re.findall(r"\d+", cell))
    is_off_the_dial = hour != time.hour and time != ClockTime(11, 10)
    return is_off_the_dial or any(seconds) or (cell.startswith("0") and is_between_numerals(time))
