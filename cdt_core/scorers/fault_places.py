"""Where the faults of a reading lie, which is where a map of "why it fails" should point."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cdt_core.clock.elements import HOURS, Face, Numeral, Point
from cdt_core.clock.measures import Measures
from cdt_core.clock.reading import Reading
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import distance_to_segment, xy
from cdt_core.scoring.limits import Limits

# A point is on a fault if it lies this near to a hand's line, or to a numeral's middle.
_HAND_REACH_RADII = 0.12
_NUMERAL_REACH_RADII = 0.2
# The hub belongs to both hands, so this share of a hand's length tells nothing.
_SHARED_WITH_THE_OTHER_HAND = 0.35
_USUAL_HAND_SHARE = 0.8  # of the way to its numeral


@dataclass(frozen=True)
class FaultPlace:
    """All that lies within `reach` of a line, which may have no length. In the reading's units."""

    start: Point
    end: Point
    reach: float


def fault_places(reading: Reading, measures: Measures) -> list[FaultPlace]:
    """The wrong numerals and hands, and the places of missing ones."""
    face = reading.face
    spots = [reading.gap_for(value) for value in measures.dial.omitted]
    spots += [numeral.centre for numeral in _wrong_numerals(reading, measures)]
    places = [FaultPlace(spot, spot, _NUMERAL_REACH_RADII * face.radius) for spot in spots]
    for base, tip in _wrong_hands(reading, measures):
        start = base.towards(tip, _SHARED_WITH_THE_OTHER_HAND * base.distance_to(tip))
        places.append(FaultPlace(start, tip, _HAND_REACH_RADII * face.radius))
    return places


def lie_on(points: Floats, places: Sequence[FaultPlace]) -> np.ndarray:
    """For each of the points (..., 2), whether it is on any of the places."""
    on_one = np.zeros(points.shape[:-1], bool)
    for place in places:
        on_one |= distance_to_segment(points, xy(place.start), xy(place.end)) <= place.reach
    return on_one


def _wrong_numerals(reading: Reading, measures: Measures) -> list[Numeral]:
    dial, limits = measures.dial, Limits()
    wrong = [numeral for numeral in dial.surplus if numeral is not _rightful(numeral, dial.surplus, reading.face)]
    poorly_spaced = dial.spacing and (
        dial.spacing.widest_gap_deg > limits.poor_gap_deg
        or dial.spacing.max_displacement_deg > limits.poor_displacement_deg
    )
    if dial.out_of_order or dial.counter_clockwise or poorly_spaced:
        wrong += dial.misplaced
    return wrong


def _rightful(numeral: Numeral, others: Sequence[Numeral], face: Face) -> Numeral | None:
    """Of those with the numeral's value, the one nearest to that value's own place."""
    if numeral.value is None or numeral.value not in HOURS:
        return None
    home = face.home_of(numeral.value)
    return min((one for one in others if one.value == numeral.value), key=lambda one: one.centre.distance_to(home))


def _wrong_hands(reading: Reading, measures: Measures) -> list[tuple[Point, Point]]:
    """Each as its base and tip. One that is missing lies where it should have been drawn."""
    hands = measures.hands
    starts_wrong = not hands.start_at_a_hub(Limits().hub_distance)
    hub = hands.aims[0].hand.base if hands.aims else reading.face.centre
    lines = []
    for aim, window in ((hands.hour, hands.hour_window), (hands.minute, hands.minute_window)):
        if aim is None:
            target = _place_as_drawn(reading, window.target)
            lines.append((hub, hub.towards(target, _USUAL_HAND_SHARE * hub.distance_to(target))))
        elif starts_wrong or not aim.right:
            lines.append((aim.hand.base, aim.hand.tip))
    return lines


def _place_as_drawn(reading: Reading, place: float) -> Point:
    numerals = [numeral for numeral in reading.numerals if numeral.value == place]
    return numerals[0].centre if len(numerals) == 1 else reading.face.home_of(place)
