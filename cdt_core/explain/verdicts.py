"""Which methods can be trusted: up to four questions, each with a figure, a 95% interval and a fixed rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np
import scipy  # it loads `stats` on first use, which spares the dashboard half a second at its start

from cdt_core.drawing.drawing import Floats
from cdt_core.explain.catalogue import SCORE_METHODS
from cdt_core.explain.curves import Curve, DeletionCurve, Hits, wilson_interval

# With every layer randomised, a map may keep this share of the way from its chance floor to its ceiling.
MAX_REMAINING = 0.25
# The usual least reliability for a measurement.
MIN_SELF_AGREEMENT = 0.7
# A map must point at the fault more often than not.
MIN_HIT_SHARE = 0.5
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
    """`interval` is the 95% one of `value` over inputs, or None for a single input."""

    value: float
    interval: tuple[float, float] | None
    limit: float
    lower_is_better: bool = True

    @classmethod
    def around(cls, value: float, margin: float | None, limit: float, lower_is_better: bool = True) -> "Judgement":
        """`margin` is half the interval's width."""
        return cls(value, None if margin is None else (value - margin, value + margin), limit, lower_is_better)

    @property
    def answer(self) -> Answer:
        """Yes or no only if the whole interval is on that side of the limit."""
        if self.interval is None or self.interval[0] <= self.limit <= self.interval[1]:
            return Answer.UNSURE
        return Answer.YES if (self.value < self.limit) == self.lower_is_better else Answer.NO


@dataclass(frozen=True)
class MethodVerdict:
    """A judgement is None if it was not measured, or if every map was constant.

    Only a network that scores clocks `has_faults` to point at.
    """

    method: str
    depends_on_weights: Judgement | None
    better_than_chance: Judgement | None
    stable: Judgement | None
    points_at_the_fault: Judgement | None = None
    has_faults: bool = False

    @property
    def judgements(self) -> tuple[Judgement | None, ...]:
        of_any_network = self.depends_on_weights, self.better_than_chance, self.stable
        return (*of_any_network, self.points_at_the_fault) if self.has_faults else of_any_network

    @property
    def trusted(self) -> bool:
        return all(one and one.answer == Answer.YES for one in self.judgements)


def margin_of(values: Floats) -> float | None:
    """Student's, for their mean."""
    if len(values) < 2:
        return None
    return round(float(scipy.stats.t.ppf(0.975, len(values) - 1) * np.std(values, ddof=1) / np.sqrt(len(values))), 4)


def method_verdicts(
    curves: Sequence[Curve], deletions: Sequence[DeletionCurve], stage: int, hits: Sequence[Hits] | None = None
) -> list[MethodVerdict]:
    """For each method that any check covers at this stage. `hits` is None for a network that scores no clocks."""
    verdicts = []
    for method in SCORE_METHODS:
        own = [curve for curve in curves if (curve.method, curve.stage) == (method, stage)]
        deletion = next((one for one in deletions if (one.method, one.stage) == (method, stage)), None)
        pointed = next((one for one in hits or () if one.method == method), None)
        if own or deletion or pointed:
            chance = Judgement.around(deletion.area_minus_random, deletion.difference_margin, 0) if deletion else None
            judgements = (
                depends_on_weights(own),
                chance,
                _stable(method, own),
                points_at_the_fault(pointed) if pointed else None,
            )
            verdicts.append(MethodVerdict(method, *judgements, has_faults=hits is not None))
    return verdicts


def points_at_the_fault(found: Hits) -> Judgement:
    interval = wilson_interval(found.hits, found.clocks)
    return Judgement(found.hits / found.clocks, interval, MIN_HIT_SHARE, lower_is_better=False)


def depends_on_weights(curves: Sequence[Curve]) -> Judgement | None:
    """From one method's curves at one stage. Either order ends on the same network."""
    found = [
        Judgement.around(curve.remaining, curve.remaining_margin, MAX_REMAINING)
        for curve in curves
        if curve.measure in JUDGED_MEASURES and curve.remaining is not None
    ]
    return max(found, key=lambda one: one.value, default=None)


def _stable(method: str, curves: Sequence[Curve]) -> Judgement | None:
    if not SCORE_METHODS[method].smoothed:
        return Judgement.around(1.0, 0.0, MIN_SELF_AGREEMENT, lower_is_better=False)
    found = [
        Judgement.around(curve.ceiling, curve.ceiling_margin, MIN_SELF_AGREEMENT, lower_is_better=False)
        for curve in curves
        if curve.measure in JUDGED_MEASURES and curve.ceiling is not None
    ]
    return min(found, key=lambda one: one.value, default=None)
