"""What time the hands show, whatever was asked for."""

from collections.abc import Iterator

from cdt_core.clock.elements import HOURS, turn_between
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure_hands import MINUTES_IN_AN_HOUR, measure_hands

_MINUTES_A_NUMERAL = 5
# A hand this many numerals from a place may have been drawn to it.
_NEAR_NUMERALS = 0.75


def time_shown(reading: Reading, asked: ClockTime, limits: Limits) -> ClockTime | None:
    """To the nearest five minutes. None unless two hands from a hub show one time.

    Hands that the rules accept for the time asked for show that time. Otherwise the shorter is the hour hand.
    """
    as_asked = measure_hands(reading, asked, limits)
    if as_asked.count != 2 or as_asked.hub_offset_radii > limits.hub_distance:
        return None
    if as_asked.right:
        return None if as_asked.one_line else asked
    times = set(_times_by_role(reading, limits))
    return times.pop() if len(times) == 1 else None


def may_have_been_asked(shown: ClockTime, asked: ClockTime, reading: Reading) -> bool:
    """False for the classic errors: both hands on one numeral, or one on the spoken minutes, as on the 10 for 11:10."""

    def is_near(place: float, other: float) -> bool:
        return abs(turn_between(place, other, 12)) <= _NEAR_NUMERALS

    first, second = map(reading.points_at, reading.hands)
    if shown == asked or is_near(first, second):
        return False
    if asked.minute not in HOURS:
        return True
    on_both_spoken = any(
        is_near(hour, asked.hour) and is_near(minute, asked.minute)
        for hour, minute in ((first, second), (second, first))
    )
    return not on_both_spoken and not is_near(shown.minute_place, asked.minute)


def _times_by_role(reading: Reading, limits: Limits) -> Iterator[ClockTime]:
    """Hands of about one length can be read either way round."""
    shorter, longer = sorted(reading.hands, key=lambda hand: hand.length)
    roles = [(shorter, longer)]
    if shorter.length > limits.clearly_shorter * longer.length:
        roles.append((longer, shorter))
    for hour_hand, minute_hand in roles:
        minute = round(reading.points_at(minute_hand)) * _MINUTES_A_NUMERAL % MINUTES_IN_AN_HOUR
        # Some people leave the hour hand on its numeral, and some move it on as a real clock does.
        hour = round(reading.points_at(hour_hand) - minute / MINUTES_IN_AN_HOUR / 2) % 12 or 12
        time = ClockTime(hour, minute)
        if measure_hands(reading, time, limits).right:
            yield time
