"""Deciding whether a person should look: only if pass or fail is in doubt."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.elements import HOURS, Hand, Numeral, Point
from cdt_core.clock.measures import Measures
from cdt_core.clock.reading import Reading
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.statements import Doubt
from cdt_core.scoring.completeness import UNREAD_INK, other_readings
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.ruling import Level, SchemeResult
from cdt_core.scoring.shulman import resemblance

MAX_OTHER_READINGS_SHOWN = 3
# However badly a good dial is read, it does not come to more numerals than this.
MAX_NUMERALS_OF_A_MISREAD_DIAL = 16

Scorer = Callable[[Reading], SchemeResult]


def review_reasons(
    reading: Reading, measures: Measures, result: SchemeResult, score: Scorer, limits: Limits
) -> tuple[Doubt, ...]:
    """The doubts that could change pass or fail. `score` gives the result of any other reading."""
    reasons = [doubt for doubt in reading.doubts if not doubt.changes]
    if not _may_pass(result) and not any(_may_pass(score(best)) for best in _best_cases(reading, measures)):
        reasons = [doubt for doubt in reasons if doubt.code not in UNREAD_INK]
    if Level.NOT_A_CLOCK in (result.score, resemblance(measures, limits).level):
        reasons.append(Doubt(DoubtCode.LITTLE_LIKE_A_CLOCK))
    reasons += result.close_calls
    reasons += islice(_decisive_other_readings(reading, result, score, limits), MAX_OTHER_READINGS_SHOWN)
    return tuple(dict.fromkeys(reasons))


def _may_pass(result: SchemeResult) -> bool:
    return SHULMAN_1993.passes(result.score) or bool(result.close_calls)


def _decisive_other_readings(reading: Reading, result: SchemeResult, score: Scorer, limits: Limits) -> Iterator[Doubt]:
    """Likeliest first: those that would change pass or fail, or make it a close call."""
    for doubt in other_readings(reading, limits):
        other = score(reading.corrected(doubt.changes))
        changes_verdict = SHULMAN_1993.passes(other.score) != SHULMAN_1993.passes(result.score)
        if changes_verdict or (other.close_calls and not result.close_calls):
            yield replace(doubt, score_otherwise=other.score)


def _best_cases(reading: Reading, measures: Measures) -> Iterator[Reading]:
    """The readings in which the unread ink turns out to be all that the clock lacks."""
    codes = {doubt.code for doubt in reading.doubts}
    if codes.isdisjoint(UNREAD_INK):
        return
    may_be_anything = not codes.isdisjoint((DoubtCode.UNEXPLAINED_INK, DoubtCode.NO_FACE))
    may_be_numerals = may_be_anything or DoubtCode.STRAY_NUMERAL_INK in codes
    # One odd hand may be missed beside a plain one. Two are not both missed unless some ink looks like a hand.
    may_be_a_hand = DoubtCode.STRAY_HAND_INK in codes or (may_be_anything and bool(reading.hands))

    dials = [reading]
    if may_be_numerals and measures.dial.count <= MAX_NUMERALS_OF_A_MISREAD_DIAL:
        even = _with_even_dial(reading)
        # On a misread dial, a hand may be right by its angle or by the numerals that were read.
        dials += [even, _with_hands_at(even, [reading.points_at(hand) for hand in reading.hands])]
    yield from dials
    if may_be_a_hand:
        places = [measures.hands.hour_window.target, measures.hands.minute_window.target]
        yield from (_with_hands_at(dial, places) for dial in dials)


def _with_even_dial(reading: Reading) -> Reading:
    return replace(reading, numerals=tuple(Numeral(hour, hour, reading.face.home_of(hour), 1, 1) for hour in HOURS))


def _with_hands_at(reading: Reading, places: list[float]) -> Reading:
    """Each from the centre to that place on the dial as drawn."""
    face = reading.face
    drawn: dict[float | None, Point] = {numeral.value: numeral.centre for numeral in reading.numerals}
    tips = [drawn.get(place, face.home_of(place)) for place in places]
    return replace(reading, hands=tuple(Hand(index, face.centre, tip) for index, tip in enumerate(tips)))
