"""The faults, criteria and findings as a clinician has judged them. The schemes then make the score follow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import CriterionCode, FaultCode, FindingCode
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Criterion, Doubt, Fault, Finding
from cdt_core.scoring.faults import faults_of, numerals_at
from cdt_core.scoring.listed_faults import CRITERIA_BROKEN, FAULT_IN_QUESTION, level_of
from cdt_core.scoring.ruling import Level, outcome_at

OF_THE_HANDS = (
    FaultCode.MISSING_HANDS,
    FaultCode.EXTRA_HANDS,
    FaultCode.NO_HUB,
    FaultCode.WRONG_HOUR_HAND,
    FaultCode.WRONG_MINUTE_HAND,
    CriterionCode.HANDS,
)
_NEED_A_HAND = (CriterionCode.HANDS_START_AT_A_HUB, CriterionCode.HOUR_HAND, CriterionCode.MINUTE_HAND)
# A finding names one of these faults in a clinician's terms, and goes when they do.
_FAULTS_BEHIND: dict[str, tuple[FaultCode, ...]] = {
    FindingCode.STIMULUS_BOUND_HAND: (FaultCode.WRONG_MINUTE_HAND,),
    FindingCode.PERSEVERATION: (FaultCode.REPEATED_NUMERALS, FaultCode.NUMERALS_BEYOND_TWELVE),
    FindingCode.COUNTER_CLOCKWISE: (FaultCode.COUNTER_CLOCKWISE,),
    FindingCode.CIRCLE_PERSEVERATION: (FaultCode.REPEATED_CIRCLE,),
    FindingCode.EMPTY_HALF: (FaultCode.EMPTY_SIDE,),
}


@dataclass(frozen=True)
class Judged:
    """One reading's `faults` after the judgements, and `before` them. Neither has an empty side that the rules found.

    `criteria` has, by code, only those whose faults have changed. `codes` are those of the faults that were judged.
    """

    faults: tuple[Fault, ...]
    before: tuple[Fault, ...]
    criteria: dict[str, Criterion]
    codes: frozenset[str]

    def has(self, *codes: str) -> bool:
        return any(fault.code in codes for fault in self.faults)

    def touches(self, *codes: str) -> bool:
        return not self.codes.isdisjoint(codes)

    def unsettled(self, doubts: Iterable[Doubt]) -> tuple[Doubt, ...]:
        """Without the close calls that the clinician has made."""
        return tuple(doubt for doubt in doubts if FAULT_IN_QUESTION.get(doubt.code) not in self.codes)

    def borne_out(self, findings: Iterable[Finding]) -> tuple[Finding, ...]:
        """Without those that the clinician has contradicted, or put in other words."""
        kept = []
        for finding in findings:
            behind = _FAULTS_BEHIND.get(finding.code, ())
            if finding.code == FindingCode.REVERSED_LENGTHS:
                is_gone = any(fault.added and fault.code in OF_THE_HANDS for fault in self.faults)
            else:
                still_found = any(fault.code in behind and not fault.added for fault in self.faults)
                is_gone = self.touches(*behind) and not still_found
            if not is_gone:
                kept.append(finding)
        return tuple(kept)


def judged(by_the_rules: Assessment, reading: Reading, judgements: Sequence[Judgement]) -> Judged:
    """`by_the_rules` is of this reading, and has no findings. A later judgement overrules an earlier one."""
    before = _faults_by_the_rules(by_the_rules, reading, judgements)
    faults, codes = list(before), set()
    for judgement in judgements:
        ruled_out = _ruled_out_by(judgement) if judgement.adds else ()
        codes |= {judgement.code, *ruled_out}
        faults = _without(judgement, [fault for fault in faults if fault.code not in ruled_out], reading)
        if judgement.adds:
            faults.append(_added(judgement, by_the_rules, reading))

    changed = [fault for fault in before if fault not in faults] + [fault for fault in faults if fault not in before]
    criteria = {fault.criterion.code: _criterion_with(fault.criterion, faults) for fault in changed}
    has_no_hands = any(fault.added and fault.values.get("hand_count") == 0 for fault in faults)
    for one in filter(None, map(by_the_rules.criterion, _NEED_A_HAND)):
        # Nothing is known of a hand that the clinician denies, or sees where none was read.
        was_not_read = one.outcome == "not_applicable" and one.code not in criteria
        if has_no_hands or (was_not_read and CriterionCode.TWO_HANDS in criteria):
            criteria[one.code] = replace(_criterion_with(one, []), outcome="not_applicable")
    # A fault that is left keeps its own weight, whatever its criterion now has.
    faults = [
        replace(fault, values={**fault.values, "level": int(level_of(fault))}, criterion=criteria[code])
        if (code := fault.criterion.code) in criteria
        else fault
        for fault in faults
    ]
    return Judged(tuple(faults), before, criteria, frozenset(codes))


def _faults_by_the_rules(
    assessment: Assessment, reading: Reading, judgements: Sequence[Judgement]
) -> tuple[Fault, ...]:
    """What is no clock has no other fault, so those come to light once a clinician says that it is one."""
    faults = faults_of(assessment, reading)
    is_a_clock_after_all = any(one.code == FaultCode.NOT_A_CLOCK and not one.adds for one in judgements)
    if is_a_clock_after_all and any(fault.code == FaultCode.NOT_A_CLOCK for fault in faults):
        others = tuple(one for one in assessment.criteria if one.code != CriterionCode.LOOKS_LIKE_A_CLOCK)
        faults += faults_of(replace(assessment, criteria=others), reading)
    return faults


def contradicted_by(judgement: Judgement, faults: Iterable[Fault]) -> Fault | None:
    """A sure fault beside which this one cannot be added. One of the rules' that it rules out simply goes."""
    for fault in (one for one in faults if judgement.adds and one.sure and one.code != judgement.code):
        goes = fault.code in _ruled_out_by(judgement)
        if fault.added if goes else judgement.code in _ruled_out_by(fault):
            return fault
    return None


def _ruled_out_by(fault: Fault | Judgement) -> tuple[str, ...]:
    """The other faults that a clock with this one cannot have."""
    match fault.code:
        case FaultCode.MISSING_HANDS:
            return (FaultCode.EXTRA_HANDS,) if fault.values.get("hand_count") else OF_THE_HANDS
        case FaultCode.EXTRA_HANDS:
            return (FaultCode.MISSING_HANDS,)
        case FaultCode.COUNTER_CLOCKWISE:
            return (FaultCode.NUMERALS_OUT_OF_ORDER,)
    return ()


def _without(judgement: Judgement, faults: list[Fault], reading: Reading) -> list[Fault]:
    """Less what the judgement is about. An added fault takes the place of the rules' own."""
    left = []
    for fault in faults:
        if fault.code != judgement.code or fault.code == FaultCode.IN_OWN_WORDS:
            left.append(fault)
        elif judgement.numerals and set(fault.numerals) - set(judgement.numerals):
            left.append(_of_the_other_numerals(fault, judgement.numerals, reading))
    return left


def _of_the_other_numerals(fault: Fault, judged_values: tuple[int | None, ...], reading: Reading) -> Fault:
    values = tuple(value for value in fault.numerals if value not in judged_values)
    if fault.code == FaultCode.OMITTED_NUMERALS:
        spots = [reading.gap_for(value or 0) for value in values]
    else:
        spots = [one.centre for one in numerals_at(fault.spots, reading) if one.value in values]
    return replace(fault, values={**fault.values, "numerals": values}, spots=tuple(spots))


def _added(judgement: Judgement, assessment: Assessment, reading: Reading) -> Fault:
    """It has a place on the clock only if a numeral is missing: the reading cannot say where the others lie."""
    broken = filter(None, map(assessment.criterion, CRITERIA_BROKEN.get(judgement.code, ())))
    criterion = next(broken, Criterion(CriterionCode.NO_OTHER_FAULT))
    is_omission = judgement.code == FaultCode.OMITTED_NUMERALS
    spots = tuple(reading.gap_for(value or 0) for value in judgement.numerals if is_omission)
    values = {**judgement.values, "level": judgement.best_score}
    return Fault(judgement.code, values, spots=spots, criterion=criterion, added=True, own_words=judgement.words)


def _criterion_with(criterion: Criterion, faults: list[Fault]) -> Criterion:
    levels = [level_of(fault) for fault in faults if fault.criterion.code == criterion.code]
    level = max(levels, default=Level.FLAWLESS)
    values = {**criterion.values, "by_clinician": True, "level": int(level)}
    return replace(criterion, values=values, outcome=outcome_at(level))


def under_override(assessment: Assessment, score: int) -> Assessment:
    """What a record may still say once a clinician has signed another score.

    Faults that are too grave for that score are set aside. So are the other scales, which follow the faults.
    """
    faults = tuple(fault for fault in assessment.faults if level_of(fault) <= score)
    set_aside = {fault.code for fault in assessment.faults} - {fault.code for fault in faults}
    criteria = []
    for one in assessment.criteria:
        # These tell of the other criteria's faults, as that spacing needs numerals in order.
        unmeasured = one.outcome == "not_applicable" and one.code != CriterionCode.ONE_CIRCLE
        follows_from_them = unmeasured or one.code == CriterionCode.NO_SEVERE_DISORDER
        if level_of(one) > score or (set_aside and follows_from_them):
            one = Criterion(one.code, {**one.values, "overridden": True}, outcome="not_applicable")
        criteria.append(one)
    findings = tuple(one for one in assessment.findings if set_aside.isdisjoint(_FAULTS_BEHIND.get(one.code, ())))
    other_scales = tuple(item.left_out_for("override") for item in assessment.other_scales)
    return replace(assessment, faults=faults, criteria=tuple(criteria), findings=findings, other_scales=other_scales)
