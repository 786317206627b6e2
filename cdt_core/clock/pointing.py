"""Where a hand points on the dial as it was drawn, which may be far from even."""

from collections.abc import Iterable
from dataclasses import dataclass

from cdt_core.clock.elements import DEGREES_PER_NUMERAL, Hand, Numeral, turn_between

# A numeral this close to a hand's base has no bearing to speak of.
MIN_DISTANCE_RADII = 0.25
MAX_INTERPOLATED_GAP_DEG = 135
# Numerals that are not neighbours must stand a believable angle apart for each step between their values.
MIN_STEP_DEG, MAX_STEP_DEG = 10, 60
MAX_EXTRAPOLATION_DEG = 45


@dataclass(frozen=True, order=True)
class _Sighting:
    """A numeral as seen from the hand's base. `offset_deg` is clockwise from the hand."""

    offset_deg: float
    value: int


def place_pointed_at(hand: Hand, numerals: Iterable[Numeral], radius: float) -> float:
    """Over 0 and up to 12: between the numerals either side, else from the nearest one, else by angle alone."""
    sightings = [
        _Sighting(turn_between(hand.angle, hand.base.bearing_to(numeral.centre)), numeral.value)
        for numeral in numerals
        if numeral.value and hand.base.distance_to(numeral.centre) > MIN_DISTANCE_RADII * radius
    ]
    left = max((one for one in sightings if one.offset_deg <= 0), default=None)
    right = min((one for one in sightings if one.offset_deg > 0), default=None)
    nearest = min(filter(None, [left, right]), key=lambda one: abs(one.offset_deg), default=None)

    if left and right and _can_interpolate(left, right):
        share = -left.offset_deg / (right.offset_deg - left.offset_deg)
        place = left.value + share * turn_between(left.value, right.value, 12)
    elif nearest and abs(nearest.offset_deg) <= MAX_EXTRAPOLATION_DEG:
        place = nearest.value - nearest.offset_deg / DEGREES_PER_NUMERAL
    else:
        place = hand.angle / DEGREES_PER_NUMERAL
    return round(place % 12, 2) or 12.0


def _can_interpolate(left: _Sighting, right: _Sighting) -> bool:
    gap_deg = right.offset_deg - left.offset_deg
    steps = abs(turn_between(left.value, right.value, 12))
    believable = steps == 1 or MIN_STEP_DEG * steps < gap_deg < MAX_STEP_DEG * steps
    return believable and gap_deg <= MAX_INTERPOLATED_GAP_DEG
