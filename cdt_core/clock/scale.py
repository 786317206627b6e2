"""A range of scores with its direction and pass mark, and the verdict that follows from a score."""

from dataclasses import dataclass
from enum import StrEnum

from cdt_core.errors import InputError


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    NEEDS_REVIEW = "needs_review"


@dataclass(frozen=True)
class Scale:
    """Whole scores from `best` to `worst`, which may run up or down.

    >>> SHULMAN_2000.passes(4), SHULMAN_2000.convert(4, SHULMAN_1993)
    (True, 2)
    """

    code: str
    best: int
    worst: int
    worst_passing: int

    @property
    def scores(self) -> range:
        """Best first."""
        step = 1 if self.worst > self.best else -1
        return range(self.best, self.worst + step, step)

    def passes(self, score: int) -> bool:
        return self.scores.index(score) <= self.scores.index(self.worst_passing)

    def verdict(self, score: int, needs_review: bool = False) -> Verdict:
        if needs_review:
            return Verdict.NEEDS_REVIEW
        return Verdict.PASS if self.passes(score) else Verdict.FAIL

    def convert(self, score: int, other: "Scale") -> int:
        """The score of the same rank on another scale with as many steps."""
        return other.scores[self.scores.index(score)]


# Every score that the product gives is on the 1993 scale. Users' own scores may be on either.
SHULMAN_1993 = Scale("shulman-1993", best=1, worst=6, worst_passing=2)
SHULMAN_2000 = Scale("shulman-2000", best=5, worst=0, worst_passing=4)


def scale_with_best(best: int) -> Scale:
    for scale in (SHULMAN_1993, SHULMAN_2000):
        if scale.best == best:
            return scale
    raise InputError(f"The best score is 1 (of 1 to 6) or 5 (of 5 to 0), and not {best}.")
