"""Figures with 95% intervals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import scipy  # it loads `stats` on first use, which spares the dashboard half a second at its start

RESAMPLES = 2000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        """If every resample gives the same, there are too few clocks for a bootstrap, which is not certainty."""
        value, low, high = (f"{round(one, 2) + 0:.2f}" for one in (self.value, self.low, self.high))  # never -0.00
        return f"{value} (no interval)" if np.isclose(self.low, self.high) else f"{value} ({low} to {high})"


@dataclass(frozen=True)
class Share:
    """A count with Wilson's interval. The figures are None when `total` is 0."""

    held: int
    total: int
    value: float | None
    low: float | None
    high: float | None

    @classmethod
    def count(cls, held: int, total: int) -> "Share":
        if not total:
            return cls(0, 0, None, None, None)
        low, high = scipy.stats.binomtest(held, total).proportion_ci(method="wilson")
        return cls(held, total, held / total, float(low), float(high))

    @classmethod
    def of(cls, outcomes: np.ndarray | Sequence[bool]) -> "Share":
        return cls.count(int(np.sum(outcomes)), len(outcomes))

    def __str__(self) -> str:
        if self.value is None:
            return "no cases"
        return f"{self.held}/{self.total}, {self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


def quadratic_kappa(known: np.ndarray, given: np.ndarray) -> np.ndarray:
    """Cohen's with quadratic weights, along the last axis. On two classes that is his plain kappa."""
    known, given = np.asarray(known, float), np.asarray(given, float)
    by_chance = known.var(axis=-1) + given.var(axis=-1) + (known.mean(axis=-1) - given.mean(axis=-1)) ** 2
    return 1 - np.mean((known - given) ** 2, axis=-1) / by_chance


def bootstrapped(measure: Callable[..., np.ndarray], *by_clock: np.ndarray) -> Estimate:
    """With a percentile bootstrap over clocks. `measure` works along the last axis, and is NaN where undefined."""
    drawn = np.random.default_rng(0).integers(len(by_clock[0]), size=(RESAMPLES, len(by_clock[0])))
    with np.errstate(divide="ignore", invalid="ignore"):
        low, high = np.nanpercentile(measure(*(values[drawn] for values in by_clock)), [2.5, 97.5])
    return Estimate(float(measure(*by_clock)), float(low), float(high))
