"""The kinds of error that a clinician would name. They inform, and do not change a score."""

from collections.abc import Iterator

from cdt_core.clock.codes import FindingCode
from cdt_core.clock.elements import DEGREES_PER_NUMERAL, HOURS, turn_between
from cdt_core.clock.measures import Measures
from cdt_core.clock.statements import Finding
from cdt_core.scoring.limits import Limits

HALF_THE_DIAL_DEG = 150
MIN_NUMERALS_FOR_A_SIDE = 4
ON_THE_NUMERAL = 0.5


def findings(measures: Measures, limits: Limits) -> tuple[Finding, ...]:
    return (*_of_the_hands(measures, limits), *_of_the_dial(measures), *_of_the_circle(measures, limits))


def _of_the_circle(measures: Measures, limits: Limits) -> Iterator[Finding]:
    laps = measures.drawn_laps
    if laps is not None and laps >= limits.most_laps * (1 + limits.spacing_close_call):
        yield Finding(FindingCode.CIRCLE_PERSEVERATION, {"laps": laps})


def _of_the_hands(measures: Measures, limits: Limits) -> Iterator[Finding]:
    hands, spoken = measures.hands, measures.time.minute
    minute = hands.minute
    if (
        minute
        and not minute.right
        and spoken in HOURS
        and abs(turn_between(spoken, minute.place, 12)) <= ON_THE_NUMERAL
    ):
        yield Finding(FindingCode.STIMULUS_BOUND_HAND, {"spoken": spoken}, spots=(minute.hand.tip,))
    max_ratio = 1 / limits.clearly_shorter
    if hands.right and hands.length_ratio and hands.length_ratio > max_ratio:
        tips = tuple(aim.hand.tip for aim in hands.aims)
        yield Finding(
            FindingCode.REVERSED_LENGTHS, {"length_ratio": hands.length_ratio}, {"max_ratio": max_ratio}, tips
        )


def _of_the_dial(measures: Measures) -> Iterator[Finding]:
    dial = measures.dial
    if dial.repeated or dial.beyond_twelve:
        spots = tuple(numeral.centre for numeral in dial.surplus if numeral.value)
        yield Finding(
            FindingCode.PERSEVERATION, {"repeated": dial.repeated, "beyond_twelve": dial.beyond_twelve}, {}, spots
        )
    if dial.count >= MIN_NUMERALS_FOR_A_SIDE and dial.widest_empty_arc_deg >= HALF_THE_DIAL_DEG:
        yield Finding(
            FindingCode.EMPTY_HALF,
            {"arc_deg": dial.widest_empty_arc_deg, "middle_deg": dial.empty_arc_middle_deg},
            {"min_arc_deg": HALF_THE_DIAL_DEG},
            (measures.face.home_of(dial.empty_arc_middle_deg / DEGREES_PER_NUMERAL),),
        )
    if dial.counter_clockwise:
        yield Finding(FindingCode.COUNTER_CLOCKWISE)
    if measures.writing:
        yield Finding(FindingCode.WRITING)
    if measures.crossing_out:
        yield Finding(FindingCode.SELF_CORRECTION)
