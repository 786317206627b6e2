"""Scoring a reading under a named scheme."""

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import FindingCode
from cdt_core.clock.measures import Measures
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Finding
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.scoring import shulman, suermann
from cdt_core.scoring.completeness import has_unread_ink, is_complete, other_readings
from cdt_core.scoring.findings import findings
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure import measure
from cdt_core.scoring.other_scales import other_scales
from cdt_core.scoring.review import review_reasons
from cdt_core.scoring.ruling import SchemeResult

SCHEMES = {"shulman": shulman.score, "suermann": suermann.score}


def assess(
    reading: Reading, time: ClockTime = ClockTime(), scheme: str = "shulman", limits: Limits = Limits()
) -> Assessment:
    """The score with its criteria and findings, and any reasons for a person to look."""
    if scheme not in SCHEMES:
        raise InputError(f'There is no scheme "{scheme}". Choose from {", ".join(SCHEMES)}.')

    def score_other(other: Reading) -> SchemeResult:
        return SCHEMES[scheme](measure(other, time, limits), limits)

    measures = measure(reading, time, limits)
    result = SCHEMES[scheme](measures, limits)
    return Assessment(
        scheme,
        time,
        result.score,
        result.decided_by,
        result.criteria,
        review_reasons(reading, measures, result, score_other, limits),
        _sure_findings(reading, measures, limits),
        measures.as_numbers(),
        other_scales(measures, limits),
        is_complete(reading, limits),
    )


def _sure_findings(reading: Reading, measures: Measures, limits: Limits) -> tuple[Finding, ...]:
    """Those that every plausible reading has. A side is not called empty while any ink is unread."""
    found = findings(measures, limits)
    if has_unread_ink(reading):
        found = tuple(finding for finding in found if finding.code != FindingCode.EMPTY_HALF)
    for doubt in other_readings(reading, limits):
        if found:
            otherwise = findings(measure(reading.corrected(doubt.changes), measures.time, limits), limits)
            found = tuple(finding for finding in found if any(one.code == finding.code for one in otherwise))
    return found
