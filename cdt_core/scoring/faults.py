"""The criteria that were not met, taken apart into the faults that a clinician would point at."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import CriterionCode, FaultCode, FindingCode
from cdt_core.clock.elements import HOURS, Numeral, Point, turn_between
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Criterion, Fault, Value

# More arrows than this would hide the dial.
MAX_DISPLACED_SHOWN = 3
# Two hands within this many numerals of each other point at the same thing.
MAX_TOGETHER_NUMERALS = 0.8
# These sum up other criteria.
_SUMMARIES = (CriterionCode.NO_SEVERE_DISORDER, CriterionCode.TOTAL_POINTS)


def faults_of(assessment: Assessment, reading: Reading) -> tuple[Fault, ...]:
    """As read, in the order of the criteria, with the minor ones last. `assessment` must be of this reading."""
    faults: list[Fault] = []
    for criterion in assessment.criteria:
        if criterion.outcome not in ("minor", "failed") or criterion.code in _SUMMARIES:
            continue
        if criterion.code == CriterionCode.LOOKS_LIKE_A_CLOCK:
            return (_fault(FaultCode.NOT_A_CLOCK, criterion, {"no_attempt": True} if reading.no_attempt else {}),)
        # A criterion from a format 1 case file may have only its sentence.
        if criterion.values and criterion.code in _RULES:
            faults += _RULES[criterion.code](criterion, reading, assessment)
        else:
            faults.append(_fault(criterion.code, criterion, spots=criterion.spots))
    return with_empty_side(faults, assessment)


def with_empty_side(faults: Iterable[Fault], assessment: Assessment) -> tuple[Fault, ...]:
    """These and any empty side that the assessment found, with the minor ones last."""
    return tuple(sorted([*faults, *_empty_side(assessment)], key=lambda fault: fault.minor))


def numerals_at(spots: Iterable[Point], reading: Reading) -> list[Numeral]:
    """Those whose centres are among `spots`, clockwise from 12."""
    centres = set(spots)
    return [numeral for numeral in reading.clockwise() if numeral.centre in centres]


def _fault(
    code: str, criterion: Criterion, values: Mapping[str, Value] | None = None, spots: Iterable[Point] = ()
) -> Fault:
    return Fault(code, values or {}, {}, tuple(spots), criterion=criterion)


def _of_numerals(code: FaultCode, criterion: Criterion, numerals: list[Numeral]) -> Iterator[Fault]:
    """A fault if there are any such numerals."""
    if numerals:
        values = tuple(sorted((numeral.value for numeral in numerals), key=lambda value: value or 0))
        yield _fault(code, criterion, {"numerals": values}, (numeral.centre for numeral in numerals))


def _omitted(criterion: Criterion, reading: Reading, _: Assessment) -> Iterator[Fault]:
    drawn = {numeral.value for numeral in reading.numerals}
    omitted = tuple(value for value in HOURS if value not in drawn)
    yield _fault(FaultCode.OMITTED_NUMERALS, criterion, {"numerals": omitted}, map(reading.gap_for, omitted))


def _surplus(criterion: Criterion, reading: Reading, _: Assessment) -> Iterator[Fault]:
    surplus = numerals_at(criterion.spots, reading)
    repeated = [numeral for numeral in surplus if numeral.value in HOURS]
    beyond_twelve = [numeral for numeral in surplus if numeral.value and numeral.value not in HOURS]
    illegible = [numeral for numeral in surplus if not numeral.value]
    yield from _of_numerals(FaultCode.REPEATED_NUMERALS, criterion, repeated)
    yield from _of_numerals(FaultCode.NUMERALS_BEYOND_TWELVE, criterion, beyond_twelve)
    yield from _of_numerals(FaultCode.ILLEGIBLE_NUMERALS, criterion, illegible)


def _order(criterion: Criterion, reading: Reading, _: Assessment) -> Iterator[Fault]:
    if criterion.values["counter_clockwise"]:
        yield _fault(FaultCode.COUNTER_CLOCKWISE, criterion)
    else:
        yield from _of_numerals(FaultCode.NUMERALS_OUT_OF_ORDER, criterion, numerals_at(criterion.spots, reading))


def _spacing(criterion: Criterion, reading: Reading, assessment: Assessment) -> Iterator[Fault]:
    order = assessment.criterion(CriterionCode.CLOCKWISE_ORDER)
    counts = Counter(numeral.value for numeral in reading.numerals)
    displaced = [numeral for numeral in numerals_at(criterion.spots, reading) if counts[numeral.value] == 1]
    # On a dial that runs backwards, distance from the usual place says nothing of spacing.
    if not displaced or (order and order.outcome == "failed"):
        yield _fault(FaultCode.UNEVEN_SPACING, criterion, {"numerals": ()})
        return
    displaced.sort(key=lambda numeral: -abs(reading.face.offset_of(numeral.centre, numeral.value or 0)))
    yield from _of_numerals(FaultCode.UNEVEN_SPACING, criterion, displaced[:MAX_DISPLACED_SHOWN])


def _empty_side(assessment: Assessment) -> Iterator[Fault]:
    """It comes from the findings, which are stated only when no unread ink could be there."""
    failed = [one for one in assessment.criteria if one.outcome == "failed" and one.code in _LEAVE_A_SIDE_EMPTY]
    for finding in assessment.findings:
        if failed and finding.code == FindingCode.EMPTY_HALF:
            yield _fault(FaultCode.EMPTY_SIDE, failed[-1], finding.values, finding.spots)


def _turned(criterion: Criterion, reading: Reading, _: Assessment) -> Iterator[Fault]:
    twelves = [numeral.centre for numeral in reading.numerals if numeral.value == 12]
    yield _fault(FaultCode.TURNED_DIAL, criterion, criterion.values, twelves[:1])


def _inside_and_upright(criterion: Criterion, reading: Reading, _: Assessment) -> Iterator[Fault]:
    if not criterion.values["has_face"]:
        yield _fault(FaultCode.NO_CIRCLE, criterion)
    # The criterion's spots are those outside and then those inverted, each only if there are enough for a fault.
    outside_count = int(criterion.number("outside_count"))
    if outside_count < criterion.number("fewest_outside"):
        outside_count = 0
    outside, inverted = criterion.spots[:outside_count], criterion.spots[outside_count:]
    yield from _of_numerals(FaultCode.NUMERALS_OUTSIDE, criterion, numerals_at(outside, reading))
    yield from _of_numerals(FaultCode.NUMERALS_INVERTED, criterion, numerals_at(inverted, reading))


def _hand_count(criterion: Criterion, _: Reading, assessment: Assessment) -> Iterator[Fault]:
    if criterion.number("hand_count") > 2:
        yield _fault(FaultCode.EXTRA_HANDS, criterion, spots=criterion.spots)
        return
    values = dict(criterion.values)
    for code in (CriterionCode.HOUR_HAND, CriterionCode.MINUTE_HAND):
        hand = assessment.criterion(code)
        if hand and hand.outcome == "not_applicable":
            values[f"{code}_place"] = hand.limits.get("target_place")
    yield _fault(FaultCode.MISSING_HANDS, criterion, values)


def _wrong_hand(code: FaultCode, criterion: Criterion, _: Reading, assessment: Assessment) -> Iterator[Fault]:
    is_hour_hand = code == FaultCode.WRONG_HOUR_HAND
    other = assessment.criterion(CriterionCode.MINUTE_HAND if is_hour_hand else CriterionCode.HOUR_HAND)
    place = criterion.number("place")
    on_the_right_hand = False
    if other and other.outcome == "met" and other.values:
        on_the_right_hand = abs(turn_between(place, other.number("place"), 12)) <= MAX_TOGETHER_NUMERALS
    values: dict[str, Value] = {
        "place": place,
        "target_place": criterion.number("target_place"),
        "shared_place": other.number("target_place") if other and on_the_right_hand else None,
    }
    yield _fault(code, criterion, values, criterion.spots)


def _whole(code: FaultCode, criterion: Criterion, _: Reading, __: Assessment) -> Iterator[Fault]:
    yield _fault(code, criterion, criterion.values, criterion.spots)


_LEAVE_A_SIDE_EMPTY = (
    CriterionCode.ALL_NUMERALS_PRESENT,
    CriterionCode.CLOCKWISE_ORDER,
    CriterionCode.SPACING,
)
_RULES: dict[str, Callable[[Criterion, Reading, Assessment], Iterator[Fault]]] = {
    CriterionCode.ALL_NUMERALS_PRESENT: _omitted,
    CriterionCode.NUMERALS_FOUND: _omitted,
    CriterionCode.NO_EXTRA_NUMERALS: _surplus,
    CriterionCode.CLOCKWISE_ORDER: _order,
    CriterionCode.SPACING: _spacing,
    CriterionCode.TWELVE_AT_THE_TOP: _turned,
    CriterionCode.NUMERALS_INSIDE_AND_UPRIGHT: _inside_and_upright,
    CriterionCode.NO_GUIDE_SPOKES: partial(_whole, FaultCode.SPOKES),
    CriterionCode.ONE_CIRCLE: partial(_whole, FaultCode.REPEATED_CIRCLE),
    CriterionCode.TWO_HANDS: _hand_count,
    CriterionCode.HANDS_START_AT_A_HUB: partial(_whole, FaultCode.NO_HUB),
    CriterionCode.HOUR_HAND: partial(_wrong_hand, FaultCode.WRONG_HOUR_HAND),
    CriterionCode.MINUTE_HAND: partial(_wrong_hand, FaultCode.WRONG_MINUTE_HAND),
}
