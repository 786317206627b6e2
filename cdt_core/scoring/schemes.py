"""Scoring a reading under a named scheme, and deciding whether a person should look."""

from collections.abc import Callable
from dataclasses import replace

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.reading import Concern, Reading
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError
from cdt_core.scoring import shulman, suermann
from cdt_core.scoring.findings import findings
from cdt_core.scoring.limits import Limits

SCHEMES: dict[str, Callable[[Reading, ClockTime, Limits], Assessment]] = {
    "shulman": shulman.assess,
    "suermann": suermann.assess,
}
_MOST_DOUBTS_SHOWN = 3


def assess(
    reading: Reading, time: ClockTime = ClockTime(), scheme: str = "shulman", limits: Limits = Limits()
) -> Assessment:
    """The score, flagged if the reader is wary or a plausible other reading would change pass or fail."""
    if scheme not in SCHEMES:
        raise InputError(f'There is no scheme "{scheme}". Choose from {", ".join(SCHEMES)}.')
    rules = SCHEMES[scheme]
    assessment = rules(reading, time, limits)
    decisive = []
    for doubt in sorted(reading.doubts, key=lambda doubt: -doubt.probability):
        if doubt.probability >= limits.plausible:
            other = rules(reading.corrected(doubt.changes), time, limits)
            if other.passed != assessment.passed or (other.needs_review and not assessment.needs_review):
                decisive.append(
                    Concern(f"{doubt.concern.text} The score would then be {other.score}.", doubt.concern.spot)
                )
    no_clock = shulman.resemblance(reading, limits).close_call
    reasons = (*reading.cautions, *filter(None, [no_clock]), *assessment.review_reasons, *decisive[:_MOST_DOUBTS_SHOWN])
    return replace(assessment, review_reasons=tuple(dict.fromkeys(reasons)), findings=findings(reading, time, limits))
