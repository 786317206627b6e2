"""Fitting the few limits that decide most scores to a clinic's own raters, from readings that were made once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import scipy  # it loads `stats` on first use, which spares the dashboard half a second at its start

from cdt_core.case.limits_file import limits_toml
from cdt_core.clock.measures import Measures
from cdt_core.clock.reading import Reading
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Ints
from cdt_core.evaluation.intervals import Share
from cdt_core.evaluation.table import Table
from cdt_core.scoring import shulman
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure import measure
from cdt_core.scoring.measure_hands import measure_hands

MIN_CLOCKS, MIN_OF_EACH_VERDICT = 50, 10
FOLDS = 5
# The values that each limit may take.
GRIDS = {
    "mild_offset_deg": np.arange(8, 31, 2.0),
    "minute_tolerance": np.arange(0.25, 1.06, 0.1),
    "hour_before": np.arange(0.25, 1.06, 0.1),
    "hour_after": np.arange(0.75, 1.36, 0.1),
    "poor_gap_deg": np.arange(55, 111, 5.0),
    "poor_displacement_deg": np.arange(30, 71, 5.0),
}
# A clock costs its distance from the known score, and this much more if it is on the wrong side of the pass mark.
_WRONG_VERDICT_COST = 2
# A limit moves only for a gain of this much, so that one odd clock cannot move it.
_MIN_GAIN = 4
_MAX_P_VALUE, _SWEEPS = 0.05, 2


@dataclass(frozen=True)
class Rated:
    """`score` is the rater's, on the 1993 scale."""

    reading: Reading
    time: ClockTime
    score: int


@dataclass(frozen=True)
class Fit:
    """`limits` is None if the fit was declined. `table` has agreement before, and cross-validated after."""

    limits: Limits | None
    conclusion: str
    table: Table | None = None

    def to_toml(self) -> str:
        assert self.limits and self.table
        return limits_toml(self.limits, [self.conclusion, *str(self.table).splitlines()])


def fit_limits(clocks: Sequence[Rated], start: Limits = Limits()) -> Fit:
    """For Shulman's rubric. Each clock's "after" comes from limits that were fitted without it."""
    known = np.array([clock.score for clock in clocks], int)
    fails = int(_fails(known).sum())
    if len(known) < MIN_CLOCKS or min(fails, len(known) - fails) < MIN_OF_EACH_VERDICT:
        return Fit(
            None,
            f"No limits were fitted. That needs {MIN_CLOCKS} rated clocks, with {MIN_OF_EACH_VERDICT} passes and as "
            f"many fails. There are {len(known)}, of which {fails} fail.",
        )
    search = _Search(clocks, known, start)
    before, after = search.scores(start), np.empty_like(known)
    folds = _stratified_folds(known)
    for fold in range(FOLDS):
        after[folds == fold] = search.scores(search.best_on(folds != fold))[folds == fold]

    table = _comparison(known, before, after)
    gains = _costs(known, before) - _costs(known, after)
    better, worse = int((gains > 0).sum()), int((gains < 0).sum())
    outcome = f"In cross-validation on {len(known)} clocks, {better} came nearer to your score and {worse} went further"
    limits = search.best_on(np.ones(len(known), bool))
    if (
        limits == start
        or not better
        or scipy.stats.binomtest(better, better + worse, alternative="greater").pvalue > _MAX_P_VALUE
    ):
        return Fit(None, f"No limits were fitted. {outcome}, which is no clear gain.", table)
    return Fit(limits, f"Limits were fitted. {outcome}.", table)


class _Search:
    """Coordinate descent over `GRIDS`. All folds share the scores under any one set of limits."""

    def __init__(self, clocks: Sequence[Rated], known: Ints, start: Limits) -> None:
        self._clocks, self._known, self._start = clocks, known, start
        self._measures = [measure(clock.reading, clock.time, start) for clock in clocks]
        self.scores = cache(self._scores)
        self._with_hands = cache(self._measures_with_hands)

    def best_on(self, chosen: np.ndarray) -> Limits:
        def cost(limits: Limits) -> int:
            return int(_costs(self._known, self.scores(limits))[chosen].sum())

        limits = self._start
        for _ in range(_SWEEPS):
            for name, grid in GRIDS.items():
                candidates = [replace(limits, **{name: value}) for value in grid.round(2).tolist()]
                costs = np.array([cost(candidate) for candidate in candidates])
                if costs.min() <= cost(limits) - _MIN_GAIN:
                    # The middle of the best values is the furthest from the clocks that bound them.
                    best = np.flatnonzero(costs == costs.min())
                    limits = candidates[best[len(best) // 2]]
        return limits

    def _scores(self, limits: Limits) -> Ints:
        measures = self._with_hands(limits.minute_tolerance, limits.hour_before, limits.hour_after)
        return np.array([shulman.score(one, limits).score for one in measures])

    def _measures_with_hands(self, minute_tolerance: float, hour_before: float, hour_after: float) -> list[Measures]:
        """Of the fitted limits, only these three change a measure that a score rests on."""
        limits = replace(self._start, minute_tolerance=minute_tolerance, hour_before=hour_before, hour_after=hour_after)
        return [
            replace(measures, hands=measure_hands(clock.reading, clock.time, limits))
            for clock, measures in zip(self._clocks, self._measures, strict=True)
        ]


def _fails(scores: Ints) -> np.ndarray:
    return scores > SHULMAN_1993.worst_passing


def _costs(known: Ints, given: Ints) -> Ints:
    return np.abs(known - given) + _WRONG_VERDICT_COST * (_fails(known) != _fails(given))


def _stratified_folds(known: Ints) -> Ints:
    """The clocks of each score are dealt round the folds, in a seeded order."""
    shuffled = np.random.default_rng(0).permutation(len(known))
    folds = np.empty(len(known), int)
    folds[shuffled[np.argsort(known[shuffled], kind="stable")]] = np.arange(len(known)) % FOLDS
    return folds


def _comparison(known: Ints, before: Ints, after: Ints) -> Table:
    def column(given: Ints) -> list[str]:
        impaired = _fails(known)
        outcomes = known == given, _fails(given) == impaired, _fails(given)[impaired], ~_fails(given)[~impaired]
        return [str(Share.of(one)) for one in outcomes]

    names = "Exact score", "Accuracy, pass or fail", "Sensitivity", "Specificity"
    rows = [list(row) for row in zip(names, column(before), column(after), strict=True)]
    return Table("Agreement with your scores", ["Measure", "Before", f"After, by {FOLDS}-fold cross-validation"], rows)
