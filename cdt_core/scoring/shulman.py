"""The Shulman (1993) rubric: the worst error sets the score."""

from collections import Counter
from dataclasses import replace

from cdt_core.clock.codes import CriterionCode, DoubtCode, FaultCode
from cdt_core.clock.measures import Measures
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.statements import Doubt, Fault
from cdt_core.scoring.dial_rules import dial_rulings
from cdt_core.scoring.hand_rules import hand_rulings
from cdt_core.scoring.judged import Judged
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.listed_faults import level_of
from cdt_core.scoring.ruling import Level, Ruling, SchemeResult, not_measured, ruling

_TIME_WRONG = (FaultCode.MISSING_HANDS, FaultCode.WRONG_HOUR_HAND, FaultCode.WRONG_MINUTE_HAND)


def score(measures: Measures, limits: Limits, judged: Judged | None = None) -> SchemeResult:
    """By the rules alone, or with the criteria that a clinician has `judged` in the place of theirs."""
    for_likeness, for_circle = resemblance(measures, limits), _one_circle(measures, limits)
    for_dial, for_hands, for_the_rest = dial_rulings(measures, limits), hand_rulings(measures, limits), []
    faulty_count, time_wrong = measures.dial.faulty_count, not measures.hands.right
    if judged:
        for_likeness, for_circle = _as_judged([for_likeness, for_circle], judged)
        for_dial, for_hands = _as_judged(for_dial, judged), _as_judged(for_hands, judged)
        if other := judged.criteria.get(CriterionCode.NO_OTHER_FAULT):
            for_the_rest.append(Ruling(other, level_of(other)))
        faulty_count += _numerals_at_fault(judged.faults) - _numerals_at_fault(judged.before)
        time_wrong = judged.has(*_TIME_WRONG) if judged.touches(*_TIME_WRONG) else time_wrong
    severity = _severity([*for_dial, for_circle], faulty_count, time_wrong, limits)
    if judged and any(fault.added for fault in judged.faults):  # it may be of more numerals than it names
        counted = replace(severity.criterion, values={**severity.criterion.values, "at_least": True})
        severity = replace(severity, criterion=counted)
    rulings = [for_likeness, *for_dial, severity, *for_hands, for_circle, *for_the_rest]

    worst = max(rulings, key=lambda one: one.level)
    # A close call matters only if no other rule fails the clock beyond doubt.
    surely_fails = any(not SHULMAN_1993.passes(one.level) and not one.close_call for one in rulings)
    return SchemeResult(
        score=int(worst.level),
        decided_by=None if worst.level == Level.FLAWLESS else worst.criterion.code,
        criteria=tuple(one.criterion for one in rulings),
        close_calls=() if surely_fails else tuple(one.close_call for one in rulings if one.close_call),
    )


def _as_judged(rulings: list[Ruling], judged: Judged) -> list[Ruling]:
    found = []
    for one in rulings:
        if criterion := judged.criteria.get(one.criterion.code):
            one = replace(one, criterion=criterion, level=level_of(criterion))
        if one.close_call and not judged.unsettled([one.close_call]):
            one = replace(one, close_call=None)
        found.append(one)
    return found


def _numerals_at_fault(faults: tuple[Fault, ...]) -> int:
    """Counted as in `DialMeasures.faulty_count`. A fault that names no numeral is about one at least."""
    counts: Counter[str] = Counter()
    for fault in faults:
        if fault.code == FaultCode.REPEATED_NUMERALS:
            counts[fault.code] += sum(max(times - 1, 1) for times in Counter(fault.numerals).values())
        else:
            counts[fault.code] += len(fault.numerals) or 1
    surplus = (FaultCode.REPEATED_NUMERALS, FaultCode.NUMERALS_BEYOND_TWELVE, FaultCode.ILLEGIBLE_NUMERALS)
    surplus_count = sum(counts[code] for code in surplus)
    return max(counts[FaultCode.OMITTED_NUMERALS], surplus_count) + counts[FaultCode.NUMERALS_OUT_OF_ORDER]


def resemblance(measures: Measures, limits: Limits) -> Ruling:
    legible_count = measures.dial.legible_count
    has_face, hand_count = measures.face.kind != "absent", measures.hands.count
    is_clock = legible_count >= limits.fewest_numerals or (has_face and hand_count > 0)
    return ruling(
        CriterionCode.LOOKS_LIKE_A_CLOCK,
        Level.FLAWLESS if is_clock else Level.NOT_A_CLOCK,
        {"has_face": has_face, "legible_count": legible_count, "hand_count": hand_count},
        {"fewest_numerals": limits.fewest_numerals},
        close_call=None if is_clock else Doubt(DoubtCode.LITTLE_LIKE_A_CLOCK),
    )


def _one_circle(measures: Measures, limits: Limits) -> Ruling:
    code, limit, laps = CriterionCode.ONE_CIRCLE, {"most_laps": limits.most_laps}, measures.drawn_laps
    if laps is None:
        return not_measured(code, limit)
    close_call = None
    if abs(laps / limits.most_laps - 1) < limits.spacing_close_call:
        close_call = Doubt(DoubtCode.LAPS_NEAR_LIMIT)
    elif laps < limits.most_laps <= laps + measures.rim.other_ink_laps:
        close_call = Doubt(DoubtCode.LAPS_IN_OTHER_INK)
    level = Level.MODERATE if laps >= limits.most_laps else Level.FLAWLESS
    return ruling(code, level, {"laps": laps}, limit, close_call=close_call)


def _severity(for_dial: list[Ruling], faulty_count: int, time_wrong: bool, limits: Limits) -> Ruling:
    kinds = sum(one.level == Level.MODERATE for one in for_dial)
    many_faults_and_time_wrong = faulty_count >= limits.severe_numerals and time_wrong
    return ruling(
        CriterionCode.NO_SEVERE_DISORDER,
        Level.SEVERE if kinds >= limits.severe_kinds or many_faults_and_time_wrong else Level.FLAWLESS,
        {"kind_count": kinds, "faulty_count": faulty_count},
        {"severe_kinds": limits.severe_kinds, "severe_numerals": limits.severe_numerals},
    )
