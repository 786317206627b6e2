"""Scoring a reading under a named scheme, and saying no more than every plausible reading bears out."""

from collections.abc import Sequence
from dataclasses import replace

from cdt_core.clock.assessment import Assessment, ScaleItem
from cdt_core.clock.codes import CriterionCode, DoubtCode, FaultCode, FindingCode
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Criterion, Fault, Finding
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.scoring.best_case import best_cases
from cdt_core.scoring.certainty import Grounds, Otherwise, with_certainty
from cdt_core.scoring.completeness import (
    UNREAD_INK,
    is_complete,
    may_have_numerals_towards,
    of_the_whole_picture,
    other_readings,
)
from cdt_core.scoring.judged import OF_THE_HANDS
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.review import review_reasons
from cdt_core.scoring.ruling import Level
from cdt_core.scoring.scored_reading import SCHEMES, ScoredReading
from cdt_core.scoring.time_shown import time_shown
from cdt_core.scoring.trust import Trust

# These do not depend on which numerals were read.
_WHATEVER_THE_DIAL = (
    CriterionCode.NO_GUIDE_SPOKES,
    CriterionCode.TWO_HANDS,
    CriterionCode.HANDS_START_AT_A_HUB,
    CriterionCode.ONE_CIRCLE,
)
_DISORGANISED = (int(Level.MODERATE), int(Level.SEVERE))
# These are read from the numerals' values.
_FINDINGS_BY_VALUE = (FindingCode.PERSEVERATION, FindingCode.COUNTER_CLOCKWISE)


def assess(
    reading: Reading,
    time: ClockTime = ClockTime(),
    scheme: str = "shulman",
    limits: Limits = Limits(),
    judgements: Sequence[Judgement] = (),
) -> Assessment:
    """The score with its criteria, faults and findings, and any reasons for a person to look."""
    if scheme not in SCHEMES:
        raise InputError(f'There is no scheme "{scheme}". Choose from {", ".join(SCHEMES)}.')
    as_read = ScoredReading(reading, time, scheme, limits, judgements)
    doubts = other_readings(reading, limits)
    rivals = [as_read.read_as(reading.corrected(doubt.changes)) for doubt in doubts]
    at_best = list(map(as_read.read_as, best_cases(reading, as_read.measures, limits)))
    trust = Trust.of(reading, limits)
    trusted = as_read.read_as(trust.trusted) if trust.doubts else as_read

    assessment = as_read.assessment(_sure_findings(as_read, rivals, trusted))
    if faults := as_read.faults_given(assessment.findings):
        unread = next((doubt for doubt in reading.doubts if doubt.code in UNREAD_INK), None)
        grounds = Grounds(
            trust,
            [Otherwise(doubt, rival.faults) for doubt, rival in zip(doubts, rivals, strict=True)],
            [Otherwise(unread, best.faults) for best in at_best if unread],
            trusted.faults,
        )
        faults = with_certainty(faults, grounds)
    plausible = [as_read, *rivals, *(best for best in at_best if _keeps_the_sure_faults(best, faults))]
    scores = [one.result.score for one in plausible]
    is_unread = bool(trust.illegible or of_the_whole_picture(reading))
    has_unsure_fault = not all(fault.sure for fault in faults)
    if is_unread and assessment.score in _DISORGANISED and has_unsure_fault:
        scores += _DISORGANISED  # they are told apart by counting faults
    is_unexplained = any(doubt.code == DoubtCode.UNEXPLAINED_INK for doubt in reading.doubts)
    has_few_numerals = as_read.measures.dial.legible_count < limits.fewest_numerals
    if is_unexplained and has_few_numerals and has_unsure_fault:
        scores.append(int(Level.NOT_A_CLOCK))  # any outline with a line in it reads as a face with a hand
    criteria = tuple(_hedged(criterion, faults, is_unread) for criterion in assessment.criteria)
    by_code = {criterion.code: criterion for criterion in criteria}
    reasons = review_reasons(
        reading, as_read.measures, as_read.result, lambda other: as_read.read_as(other).result, limits
    )
    judged = as_read.judged
    return replace(
        assessment,
        criteria=criteria,
        faults=tuple(replace(fault, criterion=by_code[fault.criterion.code]) for fault in faults),
        review_reasons=judged.unsettled(reasons) if judged else reasons,
        measures=as_read.measures.as_numbers(),
        other_scales=_scales_over(plausible),
        reading_complete=is_complete(reading, limits),
        other_scores=tuple(sorted(set(scores) - {assessment.score})),
        time_shown=None if judged and judged.touches(*OF_THE_HANDS) else _sure_time_shown(plausible, trust),
    )


def _sure_findings(as_read: ScoredReading, rivals: list[ScoredReading], trusted: ScoredReading) -> tuple[Finding, ...]:
    """Those that every plausible reading has. A side is not called empty if unread ink may lie there."""
    if of_the_whole_picture(as_read.reading):
        return ()
    sure = []
    for finding in as_read.findings:
        if finding.code == FindingCode.EMPTY_HALF and may_have_numerals_towards(
            finding.number("middle_deg"), finding.number("arc_deg"), as_read.reading
        ):
            continue
        others = [*rivals, trusted] if finding.code in _FINDINGS_BY_VALUE else rivals
        if all(any(one.code == finding.code for one in other.findings) for other in others):
            sure.append(finding)
    return tuple(sure)


def _keeps_the_sure_faults(best: ScoredReading, faults: tuple[Fault, ...]) -> bool:
    """A best case is only a bound. One that mends what is surely wrong is no plausible reading."""
    sure = {fault.code for fault in faults if fault.sure and not fault.minor} - {FaultCode.NOT_A_CLOCK}
    return sure <= {fault.code for fault in best.faults}


def _hedged(criterion: Criterion, faults: tuple[Fault, ...], dial_is_unread: bool) -> Criterion:
    """Its sentence tells what was read, so it must say when that is in doubt, even if it is met."""
    rests_on_the_dial = dial_is_unread and criterion.code not in _WHATEVER_THE_DIAL
    if rests_on_the_dial or any(fault.criterion.code == criterion.code and not fault.sure for fault in faults):
        return replace(criterion, values={**criterion.values, "in_doubt": True})
    return criterion


def _scales_over(plausible: list[ScoredReading]) -> tuple[ScaleItem, ...]:
    """The first reading's items, each with the points that the others give it and only the grounds that all share."""
    items = []
    for first, *others in zip(*(way for one in plausible for way in one.other_scales), strict=True):
        other_points = {one.points for one in others if one.points is not None} - {first.points}
        shared = {
            name: holds for name, holds in first.checks.items() if all(_agrees(one, name, holds) for one in others)
        }
        items.append(replace(first, checks=shared, other_points=tuple(sorted(other_points))))
    return tuple(items)


def _agrees(item: ScaleItem, check: str, holds: bool) -> bool:
    return item.checks.get(check, holds) == holds


def _sure_time_shown(plausible: list[ScoredReading], trust: Trust) -> ClockTime | None:
    if trust.illegible or of_the_whole_picture(trust.reading):
        return None
    times = {time_shown(one.reading, one.time, one.limits) for one in plausible}
    return times.pop() if len(times) == 1 else None
