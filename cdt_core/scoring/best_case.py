"""The best that a clock could turn out to be, if its unread ink were all that it lacks.

Unread ink can only be what lies where it is. Its doubts say in which hours' directions it lies, among the numerals
(`outer_hours`) and among the hands (`inner_hours`). One that does not say may lie anywhere.
"""

from collections.abc import Iterator
from dataclasses import replace

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.elements import DEGREES_PER_NUMERAL, HOURS, Hand, Numeral, Point, turn_between
from cdt_core.clock.measures import Measures
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt
from cdt_core.scoring.completeness import UNREAD_INK, hours_of
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure_dial import widest_empty_arc

# However badly a good dial is read, it does not come to more numerals than this.
MAX_NUMERALS_OF_A_MISREAD_DIAL = 16
# Ink or a hand this many numerals from a target may be the hand that points at it.
MAX_NUMERALS_FROM_A_TARGET = 1.5
_OF_NUMERALS = (DoubtCode.STRAY_NUMERAL_INK, DoubtCode.UNCLEAR_NUMERALS, DoubtCode.OTHER_NUMERALS)
_OF_HANDS = (DoubtCode.STRAY_HAND_INK, DoubtCode.MAYBE_ANOTHER_HAND)
_OF_ANYTHING = (DoubtCode.UNEXPLAINED_INK, DoubtCode.STRAY_OTHER_INK, DoubtCode.NO_FACE)


def best_cases(reading: Reading, measures: Measures, limits: Limits) -> Iterator[Reading]:
    doubts = [doubt for doubt in reading.doubts if not doubt.changes or doubt.probability >= limits.plausible]
    if not any(doubt.code in UNREAD_INK for doubt in doubts):
        return
    dials = [reading]
    if _may_have_a_good_dial(reading, doubts, limits):
        even = _with_even_dial(reading)
        # On a misread dial, a hand may be right by its angle or by the numerals that were read.
        dials += [even, _with_hands_at(even, [reading.points_at(hand) for hand in reading.hands])]
    yield from dials
    targets = [measures.hands.hour_window.target, measures.hands.minute_window.target]
    if _may_have_hands_at(targets, reading, doubts):
        yield from (_with_hands_at(dial, targets) for dial in dials)


def _may_have_a_good_dial(reading: Reading, doubts: list[Doubt], limits: Limits) -> bool:
    """Marks may be misread, but a stretch of the dial with no ink at all stays empty."""
    doubts = [doubt for doubt in doubts if doubt.code in _OF_NUMERALS + _OF_ANYTHING]
    if not doubts or len(reading.numerals) > MAX_NUMERALS_OF_A_MISREAD_DIAL:
        return False
    angles_deg = [reading.face.angle_of(numeral.centre) for numeral in reading.numerals]
    for doubt in doubts:
        if doubt.changes:
            angles_deg += map(reading.face.angle_of, doubt.spots)
        elif doubt.code != DoubtCode.UNCLEAR_NUMERALS:
            angles_deg += [DEGREES_PER_NUMERAL * hour % 360 for hour in hours_of(doubt, "outer_hours")]
    empty_deg, _ = widest_empty_arc(sorted(angles_deg))
    return empty_deg < limits.poor_gap_deg * (1 + limits.spacing_close_call)


def _may_have_hands_at(targets: list[float], reading: Reading, doubts: list[Doubt]) -> bool:
    # One odd hand may be missed beside a plain one. Two are not both missed unless some ink looks like a hand.
    codes = _OF_HANDS + _OF_ANYTHING if reading.hands else _OF_HANDS
    doubts = [doubt for doubt in doubts if doubt.code in codes]
    if not doubts:
        return False
    places: list[float] = [hand.angle / DEGREES_PER_NUMERAL for hand in reading.hands]
    places += map(reading.points_at, reading.hands)
    for doubt in doubts:
        places += map(reading.face.hour_of, doubt.spots) if doubt.changes else hours_of(doubt, "inner_hours")
    return all(
        any(abs(turn_between(target, place, 12)) <= MAX_NUMERALS_FROM_A_TARGET for place in places)
        for target in targets
    )


def _with_even_dial(reading: Reading) -> Reading:
    return replace(reading, numerals=tuple(Numeral(hour, hour, reading.face.home_of(hour), 1, 1) for hour in HOURS))


def _with_hands_at(reading: Reading, places: list[float]) -> Reading:
    """Each from the centre to that place on the dial as drawn."""
    face = reading.face
    drawn: dict[float | None, Point] = {numeral.value: numeral.centre for numeral in reading.numerals}
    tips = [drawn.get(place, face.home_of(place)) for place in places]
    return replace(reading, hands=tuple(Hand(index, face.centre, tip) for index, tip in enumerate(tips)))
