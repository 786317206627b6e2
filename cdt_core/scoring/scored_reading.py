"""One reading taken at its word, under a named scheme and a clinician's judgements."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cdt_core.clock.assessment import Assessment, ScaleItem
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.measures import Measures
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Fault, Finding
from cdt_core.clock.time import ClockTime
from cdt_core.scoring import shulman, suermann
from cdt_core.scoring.faults import faults_of, with_empty_side
from cdt_core.scoring.findings import findings
from cdt_core.scoring.judged import Judged, judged
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure import measure
from cdt_core.scoring.other_scales import other_scales, other_scales_as_judged
from cdt_core.scoring.ruling import SchemeResult

SCHEMES = {"shulman": shulman.score, "suermann": suermann.score}


@dataclass(frozen=True)
class ScoredReading:
    """Each part is worked out only if it is needed."""

    reading: Reading
    time: ClockTime
    scheme: str
    limits: Limits
    judgements: Sequence[Judgement] = ()

    def read_as(self, other: Reading) -> "ScoredReading":
        return replace(self, reading=other)

    @cached_property
    def measures(self) -> Measures:
        return measure(self.reading, self.time, self.limits)

    @cached_property
    def judged(self) -> Judged | None:
        """None if no judgement holds."""
        holding = [one for one in self.judgements if one.holds_at(self.time)]
        if not holding:
            return None
        by_the_rules = SCHEMES[self.scheme](self.measures, self.limits)
        return judged(self._assessment_of(by_the_rules, ()), self.reading, holding)

    @cached_property
    def result(self) -> SchemeResult:
        return SCHEMES[self.scheme](self.measures, self.limits, self.judged)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        found = findings(self.measures, self.limits)
        return self.judged.borne_out(found) if self.judged else found

    @cached_property
    def faults(self) -> tuple[Fault, ...]:
        return self.faults_given(self.findings)

    @property
    def other_scales(self) -> list[tuple[ScaleItem, ...]]:
        """Their items, for each way that the judgements leave open."""
        if self.judged:
            return other_scales_as_judged(self.measures, self.limits, self.judged)
        return [other_scales(self.measures, self.limits)]

    def assessment(self, stated_findings: tuple[Finding, ...]) -> Assessment:
        """It has no faults yet."""
        return self._assessment_of(self.result, stated_findings)

    def faults_given(self, stated_findings: tuple[Finding, ...]) -> tuple[Fault, ...]:
        """An empty side is a fault only if it is among the findings."""
        assessment = self.assessment(stated_findings)
        return with_empty_side(self.judged.faults, assessment) if self.judged else faults_of(assessment, self.reading)

    def _assessment_of(self, result: SchemeResult, stated_findings: tuple[Finding, ...]) -> Assessment:
        return Assessment(
            self.scheme, self.time, result.score, result.decided_by, result.criteria, findings=stated_findings
        )
