"""Which methods can be trusted: three questions, each with a figure, a 95% interval and a fixed rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
from scipy import stats

from cdt_core.drawing.drawing import Floats
from cdt_core.explain.catalogue import METHODS
from cdt_core.explain.curves import Curve, DeletionCurve

# With every layer randomised, a map may keep this share of the way from its chance floor to its ceiling.
MAX_REMAINING = 0.25
# The usual least reliability for a measurement.
MIN_SELF_AGREEMENT = 0.7
# A method is judged by the worse of these, since each has a blind spot.
JUDGED_MEASURES = ("signed", "ink_magnitude")


class Answer(StrEnum):
    YES = auto()
    NO = auto()
    UNSURE = auto()

    @property
    def passes(self) -> bool | None:
        """The answer for a program. None while it is unsure."""
        return None if self is Answer.UNSURE else self is Answer.YES


@dataclass(frozen=True)
class Judgement:
    """`margin` is half the width of the 95% interval of `value` over inputs, or None for a single input."""

    value: float
    margin: float | None
    limit: float
    lower_is_better: bool = True

    @property
    def answer(self) -> Answer:
        """Yes or no only if the whole interval is on that side of the limit."""
        if self.margin is None or abs(self.value - self.limit) <= self.margin:
            return Answer.UNSURE
        return Answer.YES if (self.value < self.limit) == self.lower_is_better else Answer.NO


@dataclass(frozen=True)
class MethodVerdict:
    """A judgement is None if it was not measured, or if every map was constant."""

    method: str
    depends_on_weights: Judgement | None
    better_than_chance: Judgement | None
    stable: Judgement | None

    @property
    def judgements(self) -> tuple[Judgement | None, ...]:
        return self.depends_on_weights, self.better_than_chance, self.stable

    @property
    def trusted(self) -> bool:
        return all(one and one.answer == Answer.YES for one in self.judgements)


def margin_of(values: Floats) -> float | None:
    """Student's, for their mean."""
    if len(values) < 2:
        return None
    return round(float(stats.t.ppf(0.975, len(values) - 1) * np.std(values, ddof=1) / np.sqrt(len(values))), 4)


def method_verdicts(curves: Sequence[Curve], deletions: Sequence[DeletionCurve], stage: int) -> list[MethodVerdict]:
    """For each method that either check covers at this stage."""
    verdicts = []
    for method in METHODS:
        own = [curve for curve in curves if (curve.method, curve.stage) == (method, stage)]
        deletion = next((one for one in deletions if (one.method, one.stage) == (method, stage)), None)
        if own or deletion:
            chance = Judgement(deletion.area_minus_random, deletion.difference_margin, 0) if deletion else None
            verdicts.append(MethodVerdict(method, depends_on_weights(own), chance, _stable(method, own)))
    return verdicts


def depends_on_weights(curves: Sequence[Curve]) -> Judgement | None:
    """From one method's curves at one stage. Either order ends on the same network."""
    found = [
        Judgement(curve.remaining, curve.remaining_margin, MAX_REMAINING)
        for curve in curves
        if curve.measure in JUDGED_MEASURES and curve.remaining is not None
    ]
    return max(found, key=lambda one: one.value, default=None)


def _stable(method: str, curves: Sequence[Curve]) -> Judgement | None:
    if not METHODS[method].smoothed:
        return Judgement(1.0, 0.0, MIN_SELF_AGREEMENT, lower_is_better=False)
    found = [
        Judgement(curve.ceiling, curve.ceiling_margin, MIN_SELF_AGREEMENT, lower_is_better=False)
        for curve in curves
        if curve.measure in JUDGED_MEASURES and curve.ceiling is not None
    ]
    return min(found, key=lambda one: one.value, default=None)
