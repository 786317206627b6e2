"""The Shulman (1993) rubric: the worst error sets the score."""

from cdt_core.clock.codes import CriterionCode, DoubtCode
from cdt_core.clock.measures import Measures
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.statements import Doubt
from cdt_core.scoring.dial_rules import dial_rulings
from cdt_core.scoring.hand_rules import hand_rulings
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.ruling import Level, Ruling, SchemeResult, not_measured, ruling


def score(measures: Measures, limits: Limits) -> SchemeResult:
    for_dial, for_circle = dial_rulings(measures, limits), _one_circle(measures, limits)
    rulings = [
        resemblance(measures, limits),
        *for_dial,
        _severity([*for_dial, for_circle], measures, limits),
        *hand_rulings(measures, limits),
        for_circle,
    ]
    worst = max(rulings, key=lambda one: one.level)
    # A close call matters only if no other rule fails the clock beyond doubt.
    surely_fails = any(not SHULMAN_1993.passes(one.level) and not one.close_call for one in rulings)
    return SchemeResult(
        score=int(worst.level),
        decided_by=None if worst.level == Level.FLAWLESS else worst.criterion.code,
        criteria=tuple(one.criterion for one in rulings),
        close_calls=() if surely_fails else tuple(one.close_call for one in rulings if one.close_call),
    )


def resemblance(measures: Measures, limits: Limits) -> Ruling:
    legible_count = measures.dial.count - measures.dial.illegible_count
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


def _severity(for_dial: list[Ruling], measures: Measures, limits: Limits) -> Ruling:
    kinds = sum(one.level == Level.MODERATE for one in for_dial)
    faulty_count = measures.dial.faulty_count
    many_faults_and_time_wrong = faulty_count >= limits.severe_numerals and not measures.hands.right
    return ruling(
        CriterionCode.NO_SEVERE_DISORDER,
        Level.SEVERE if kinds >= limits.severe_kinds or many_faults_and_time_wrong else Level.FLAWLESS,
        {"kind_count": kinds, "faulty_count": faulty_count},
        {"severe_kinds": limits.severe_kinds, "severe_numerals": limits.severe_numerals},
    )
