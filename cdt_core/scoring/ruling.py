"""What one rule of the rubric concludes, and what a whole scheme does."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum

from cdt_core.clock.codes import CriterionCode
from cdt_core.clock.elements import Point
from cdt_core.clock.statements import Criterion, Doubt, Outcome, Value


class Level(IntEnum):
    """The scores of Shulman's 1993 rubric."""

    FLAWLESS = 1
    MINOR = 2
    TIME_WRONG = 3
    MODERATE = 4
    SEVERE = 5
    NOT_A_CLOCK = 6


_OUTCOMES: dict[Level, Outcome] = {Level.FLAWLESS: "met", Level.MINOR: "minor"}


@dataclass(frozen=True)
class Ruling:
    """`level` is the best score that the rule leaves possible."""

    criterion: Criterion
    level: Level
    close_call: Doubt | None = None


@dataclass(frozen=True)
class SchemeResult:
    """`decided_by` is the code of the criterion that set the score. `close_calls` could change pass or fail."""

    score: int
    decided_by: str | None
    criteria: tuple[Criterion, ...]
    close_calls: tuple[Doubt, ...] = ()


def outcome_at(level: Level) -> Outcome:
    """Of a criterion whose worst fault has this level."""
    return _OUTCOMES.get(level, "failed")


def ruling(
    code: CriterionCode,
    level: Level,
    values: Mapping[str, Value],
    limits: Mapping[str, Value] | None = None,
    spots: Iterable[Point] = (),
    close_call: Doubt | None = None,
) -> Ruling:
    criterion = Criterion(code, values, limits or {}, tuple(spots), outcome=outcome_at(level))
    return Ruling(criterion, level, close_call)


def not_measured(code: CriterionCode, limits: Mapping[str, Value]) -> Ruling:
    return Ruling(Criterion(code, limits=limits, outcome="not_applicable"), Level.FLAWLESS)
