"""What a scheme makes of a reading."""

from dataclasses import dataclass
from typing import Literal

from cdt_core.clock.reading import Concern
from cdt_core.clock.time import ClockTime

Outcome = Literal["met", "minor", "failed", "not_applicable"]

HIGHEST_PASSING_SCORE = 2
LEVELS = {
    1: "Flawless",
    2: "Minor visuospatial faults",
    3: "Layout good, time wrong",
    4: "Moderate disorder",
    5: "Severe disorder",
    6: "Not a clock",
}
DIRECTION = "1 is best, 6 is worst"
INTENDED_USE = "A research and teaching aid, not a medical device or a diagnosis."


def passes(score: int) -> bool:
    return score <= HIGHEST_PASSING_SCORE


def headline(score: int, flagged: bool) -> str:
    return "Needs review" if flagged else "Pass" if passes(score) else "Fail"


def meaning(score: int, flagged: bool) -> str:
    unsure = f"As read, it would {'pass' if passes(score) else 'fail'}: check the reading first. " if flagged else ""
    if passes(score):
        return f"{unsure}A pass does not exclude impairment."
    return f"{unsure}A fail is a reason to look further, not a diagnosis."


def describe_score(score: int) -> str:
    """A score is never shown without its direction, because the 2000 scale runs the other way."""
    return f"Shulman score {score} of 6 ({DIRECTION})"


@dataclass(frozen=True)
class Criterion:
    """`detail` says what was measured and its limit."""

    name: str
    outcome: Outcome
    detail: str


@dataclass(frozen=True)
class Assessment:
    """`findings` name the kinds of error seen. They inform, and do not add to the score."""

    scheme: str
    time: ClockTime
    score: int
    main_reason: str
    criteria: tuple[Criterion, ...]
    review_reasons: tuple[Concern, ...] = ()
    findings: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        return passes(self.score)

    @property
    def needs_review(self) -> bool:
        return bool(self.review_reasons)
