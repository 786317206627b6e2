"""Giving each candidate a value, and keeping the other readings that remain plausible.

A labelling has one crop class for each candidate. Costs are negative log probabilities.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import expit, softmax

from cdt_core.drawing.drawing import Ints
from cdt_core.reading.neural.candidates import Candidate
from cdt_core.reading.neural.expectations import Expectation
from cdt_core.reading.neural.networks import NOT_A_NUMERAL
from cdt_core.reading.neural.tuning import Tuning

# Other readings are sought with no expectations at all, and with strong ones.
_RIVAL_WEIGHTS = (0.0, 0.5, 2.0, 5.0)
_MIN_DOUBT, _NEGLIGIBLE_COST = 0.02, 5.0


@dataclass(frozen=True, eq=False)
class Rival:
    labels: Ints
    probability: float


class Assignment:
    """The likeliest `labels`, and their `cost`: each candidate's shape, plus a weak prior that a dial is 1 to 12.

    A numeral costs less where `expectation` would have it.
    """

    def __init__(self, candidates: list[Candidate], expectation: Expectation, tuning: Tuning) -> None:
        self._omitted = tuning.omitted
        presence = np.array([candidate.presence for candidate in candidates])
        by_shape = np.stack([candidate.values for candidate in candidates])
        # Where a numeral stands is weak evidence once most of the others are out of place.
        self._order = min(expectation.share_met(presence, by_shape) / tuning.orderly_share, 1.0) ** 2
        self._doubting_weight = tuning.doubting_weight * self._order
        likelihood = by_shape * presence[:, None]
        likelihood[:, NOT_A_NUMERAL] = 1 - presence
        self._shape = -np.log(likelihood + 1e-9)
        self._position = tuning.misplaced * (1 - expectation.as_hour)
        self._surplus = tuning.surplus + tuning.misplaced * (1 - expectation.as_surplus)
        self._surplus[:, NOT_A_NUMERAL] = 0
        self._slot_gains = np.zeros_like(self._surplus)
        self._slot_gains[:, 1:13] = self._surplus[:, 1:13] + self._omitted - self._position
        # However much the dial wants a value, it cannot have one that the shape all but rules out.
        values = self._shape[:, 1:]
        ruled_out = values[:, :12] - values.min(axis=1, keepdims=True) > np.log(tuning.max_overruled_odds)
        self.labels = self._solve(1.0, ruled_out)
        self.cost = self._cost(self.labels)

    def rivals(self) -> list[Rival]:
        """Whole other labellings, and each candidate's next best value, with their odds against `labels`."""
        others = {tuple(self._solve(weight)) for weight in _RIVAL_WEIGHTS}
        for index in range(len(self.labels)):
            for label in self._within_reach(index)[:2]:
                others.add(tuple(self._with_label(index, label)))
        others.discard(tuple(self.labels))
        rivals = [Rival(np.array(labels), self._odds_of(np.array(labels))) for labels in sorted(others)]
        return [rival for rival in rivals if rival.probability > _MIN_DOUBT]

    def confidence(self, index: int) -> float:
        """The probability of this candidate's label among all its labels, with the others left as they are."""
        others = np.delete(np.arange(len(self.labels)), index)
        taken = np.zeros(self._shape.shape[1])
        np.maximum.at(taken, self.labels[others], self._slot_gains[others, self.labels[others]])
        prior = self._surplus[index] - np.maximum(self._slot_gains[index] - taken, 0)
        return float(softmax(-self._shape[index] - self._order * prior)[self.labels[index]])

    def _with_label(self, index: int, label: int) -> Ints:
        labels = self.labels.copy()
        labels[index] = label
        return labels

    def _within_reach(self, index: int) -> list[int]:
        """The candidate's best labels by shape, less those that no prior could make plausible."""
        costs = self._shape[index]
        reach = costs.min() + self._surplus[index].max() + self._omitted + _NEGLIGIBLE_COST
        return [label for label in np.argsort(costs)[:4].tolist() if costs[label] < reach]

    def _odds_of(self, rival: Ints) -> float:
        """Where the rival is what shape alone says, the prior is weakened, so that it cannot hide a real error."""
        by_shape = (rival == self._shape.argmin(axis=1))[rival != self.labels].all()
        weights = (1.0, self._doubting_weight) if by_shape else (1.0,)
        return float(expit(max(self._cost(self.labels, weight) - self._cost(rival, weight) for weight in weights)))

    def _solve(self, weight: float, ruled_out: np.ndarray | bool = False) -> Ints:
        """Columns: the twelve values, then for each candidate its own for a surplus numeral or a discard."""
        count = len(self._shape)
        spare = self._shape + weight * self._surplus
        own_column = np.where(np.eye(count, dtype=bool), spare.min(axis=1), np.inf)
        slots = self._shape[:, 1:13] + weight * (self._position - self._omitted)
        _, columns = linear_sum_assignment(np.hstack([np.where(ruled_out, np.inf, slots), own_column]))
        return np.where(columns < 12, columns + 1, spare.argmin(axis=1))

    def _cost(self, labels: Ints, weight: float = 1.0) -> float:
        """What `_solve` minimises."""
        chosen = np.arange(len(labels)), labels
        # Of the numerals with one value, the one that gains most by it takes that value's slot.
        gains = np.zeros(self._shape.shape[1])
        np.maximum.at(gains, labels, self._slot_gains[chosen])
        return float(self._shape[chosen].sum() + weight * (self._surplus[chosen].sum() - gains.sum()))
