"""Measuring the hands against the time asked for."""

import statistics
from itertools import permutations

from cdt_core.clock.elements import ORIGIN, Hand, Point, turn_between
from cdt_core.clock.measures import Aim, HandMeasures, Window
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.limits import Limits

# Two hands at a wider angle than this form one line, which is right only if their targets are this many numerals apart.
STRAIGHT_LINE_DEG = 160
OPPOSITE_NUMERALS = 4.5
HALF_PAST, MINUTES_IN_AN_HOUR = 30, 60

_Pair = tuple[Aim | None, Aim | None]


def measure_hands(reading: Reading, time: ClockTime, limits: Limits) -> HandMeasures:
    hour_window = _hour_window(time, limits)
    minute_window = Window(time.minute_place, limits.minute_tolerance, limits.minute_tolerance)
    hour, minute = _best_roles(reading, hour_window, minute_window)
    judged = [aim.hand for aim in (hour, minute) if aim]
    hub_offset_radii = _hub_offset_radii(reading, judged)
    return HandMeasures(
        hour_window,
        minute_window,
        hour,
        minute,
        extra=tuple(hand for hand in reading.hands if hand not in judged),
        hub_offset_radii=hub_offset_radii,
        one_line=hub_offset_radii > limits.one_line_distance and _is_one_line(judged, time),
    )


def _hour_window(time: ClockTime, limits: Limits) -> Window:
    past_the_numeral = limits.hour_after_late if time.minute >= HALF_PAST else limits.hour_after
    past_its_true_place = time.minute / MINUTES_IN_AN_HOUR + limits.hour_past_place
    return Window(time.hour, limits.hour_before, max(past_the_numeral, past_its_true_place))


def _best_roles(reading: Reading, hour_window: Window, minute_window: Window) -> _Pair:
    """Either hand may be the longer, so the roles go to those that fit best. A tie gives the hour to the shorter."""
    places = {hand: reading.points_at(hand) for hand in reading.hands}

    def aim(hand: Hand | None, window: Window) -> Aim | None:
        return Aim(hand, places[hand], window, hand.length / reading.face.radius) if hand else None

    def fit(pair: _Pair) -> tuple[int, float]:
        aims = [one for one in pair if one]
        return sum(one.right for one in aims), sum(min(one.margin_numerals, 0) for one in aims)

    shortest_first: list[Hand | None] = [*sorted(reading.hands, key=lambda hand: hand.length)]
    while len(shortest_first) < 2:
        shortest_first.append(None)
    pairs = [(aim(first, hour_window), aim(second, minute_window)) for first, second in permutations(shortest_first, 2)]
    return max(pairs, key=fit)


def _hub_offset_radii(reading: Reading, hands: list[Hand]) -> float:
    if not hands:
        return 0.0
    bases = [reading.face.to_round_dial(hand.base) for hand in hands]
    hub = Point(statistics.fmean(base.x for base in bases), statistics.fmean(base.y for base in bases))
    # Two strokes that start far out and far apart have a midpoint near the centre, where neither of them is.
    return max(ORIGIN.distance_to(hub), min(map(ORIGIN.distance_to, bases)))


def _is_one_line(hands: list[Hand], time: ClockTime) -> bool:
    if len(hands) < 2:
        return False
    straight = abs(turn_between(hands[0].angle, hands[1].angle)) > STRAIGHT_LINE_DEG
    opposite_targets = abs(turn_between(time.hour_place, time.minute_place, 12)) > OPPOSITE_NUMERALS
    return straight and not opposite_targets
