"""Where on a dial each value is expected: in its usual place, or wherever its neighbours lead up to it."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from cdt_core.clock.elements import DEGREES_PER_NUMERAL, HOURS, turn_between
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.networks import CROP_CLASSES, ILLEGIBLE, NOT_A_NUMERAL

_HOME_WIDTH_DEG = 35
CLOCKWISE, COUNTER_CLOCKWISE = 1, -1
# How many marks away a neighbour is heard, and the support that it gives if it is surely the right value.
_NEIGHBOUR_SAY = {-2: 0.25, -1: 0.5, 1: 0.5, 2: 0.25}


@dataclass(frozen=True, eq=False)
class Expectation:
    """How well each candidate's place suits each label, from 0 to 1.

    `as_hour` (n, 12) is for the one numeral of each value 1 to 12, and `as_surplus` (n, 62) for any other, by class.
    """

    as_hour: Floats
    as_surplus: Floats

    def share_met(self, presence: Floats, values: Floats) -> float:
        """Of the numerals, by their shapes `values` (n, 62), how many stand where they are expected."""
        met = (values[:, 1:13] * self.as_hour).sum(axis=1)
        return float(presence @ met / max(presence.sum(), 1e-9))


def by_usual_place(angles_deg: Floats) -> Expectation:
    from_home = turn_between(angles_deg[:, None], DEGREES_PER_NUMERAL * np.array(HOURS))  # type: ignore[arg-type]
    return Expectation(np.exp(-0.5 * (from_home / _HOME_WIDTH_DEG) ** 2), np.zeros((len(angles_deg), CROP_CLASSES)))


def by_counting(angles_deg: Floats, presence: Floats, values: Floats, direction: int) -> Expectation:
    """For a crowded, overlong or counter-clockwise dial. `values` (n, 62) are the probabilities by shape."""
    order = np.argsort(direction * angles_deg)
    ring = order[presence[order] > 0.5]
    support = np.zeros((len(angles_deg), CROP_CLASSES))
    for step, say in _NEIGHBOUR_SAY.items():
        support[ring] += say * values[np.roll(ring, step)] @ _counting(step)
    support = support.clip(max=1)
    return Expectation(support[:, 1:13], support)


@cache
def _counting(step: int) -> Floats:
    """(62, 62): 1 from each value to the one `step` further on. After 12 a patient may write 1, or 13."""
    onwards = np.eye(CROP_CLASSES, k=step)
    onwards[[NOT_A_NUMERAL, ILLEGIBLE]] = onwards[:, [NOT_A_NUMERAL, ILLEGIBLE]] = 0
    onwards[list(HOURS), np.roll(HOURS, -step)] = 1
    return onwards
