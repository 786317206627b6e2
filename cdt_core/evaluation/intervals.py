"""Figures with 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.2f} ({self.low:.2f} to {self.high:.2f})"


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
        low, high = stats.binomtest(held, total).proportion_ci(method="wilson")
        return cls(held, total, held / total, float(low), float(high))

    @classmethod
    def of(cls, outcomes: np.ndarray | Sequence[bool]) -> "Share":
        return cls.count(int(np.sum(outcomes)), len(outcomes))

    def __str__(self) -> str:
        if self.value is None:
            return "no cases"
        return f"{self.held}/{self.total}, {self.value:.1%} ({self.low:.1%} to {self.high:.1%})"
