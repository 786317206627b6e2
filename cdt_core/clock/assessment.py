"""What a scheme makes of a reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from cdt_core.clock.scale import SHULMAN_1993, Scale, Verdict
from cdt_core.clock.statements import Criterion, Doubt, Fault, Finding
from cdt_core.clock.time import ClockTime

LeftOut = Literal["override", "judgement"]


@dataclass(frozen=True)
class ScaleItem:
    """One item of another scale, on which higher is better. `points` is None where it cannot be scored.

    `checks` says, by code, which of the item's conditions hold. `other_points` are those of other plausible readings.
    It is `left_out` if it cannot follow a clinician's override, or their judgement of a fault.
    """

    code: str
    points: int | None
    out_of: int
    checks: Mapping[str, bool] = field(default_factory=dict, hash=False)
    other_points: tuple[int, ...] = ()
    left_out: LeftOut | None = None

    def left_out_for(self, cause: LeftOut) -> "ScaleItem":
        return ScaleItem(self.code, None, self.out_of, left_out=cause)

    @property
    def points_range(self) -> tuple[int, int] | None:
        """The fewest and the most."""
        if self.points is None:
            return None
        return min((self.points, *self.other_points)), max((self.points, *self.other_points))


@dataclass(frozen=True)
class Assessment:
    """`decided_by` is the code of the criterion that set the score. Under `shulman` it is None for a flawless clock.

    `reading_complete` is false if the list of numerals may be wrong, even where pass or fail is sure.
    `measures` are `Measures.as_numbers()`. `stored_main_reason` is the sentence with which it was saved.
    `other_scores` are those of other plausible readings. `time_shown` is None unless they all show one time.
    """

    scale: ClassVar[Scale] = SHULMAN_1993

    scheme: str
    time: ClockTime
    score: int
    decided_by: str | None
    criteria: tuple[Criterion, ...]
    review_reasons: tuple[Doubt, ...] = ()
    findings: tuple[Finding, ...] = ()
    measures: Mapping[str, float | None] = field(default_factory=dict, hash=False)
    other_scales: tuple[ScaleItem, ...] = ()
    reading_complete: bool = True
    stored_main_reason: str | None = None
    faults: tuple[Fault, ...] = ()
    other_scores: tuple[int, ...] = ()
    time_shown: ClockTime | None = None

    @property
    def score_range(self) -> tuple[int, int]:
        """The best and the worst."""
        return min((self.score, *self.other_scores)), max((self.score, *self.other_scores))

    def criterion(self, code: str) -> Criterion | None:
        return next((one for one in self.criteria if one.code == code), None)

    @property
    def passed(self) -> bool:
        return self.scale.passes(self.score)

    @property
    def needs_review(self) -> bool:
        return bool(self.review_reasons)

    @property
    def verdict(self) -> Verdict:
        return self.scale.verdict(self.score, self.needs_review)
