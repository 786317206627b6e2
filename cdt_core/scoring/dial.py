"""Measurements of the numerals as a whole, which the rules then hold against their limits."""

import bisect
import cmath
import math
from collections import Counter
from dataclasses import dataclass

from cdt_core.clock.elements import Numeral, turn_between
from cdt_core.clock.reading import Reading


@dataclass(frozen=True)
class Spacing:
    """In degrees. `offset` is the furthest that a numeral lies from its place on an upright, even dial, and
    `displacement` the same once the dial's turn, `askew`, is allowed for. A gap across omitted numerals is
    shared among its steps.
    """

    offset: float
    widest_gap: float
    displacement: float
    askew: float


@dataclass(frozen=True)
class DialFacts:
    omitted: tuple[int, ...]
    repeated: tuple[int, ...]
    beyond_twelve: tuple[int, ...]
    illegible: int
    out_of_order: int
    counter_clockwise: bool
    spacing: Spacing | None
    widest_empty_arc: float

    @property
    def faulty_numerals(self) -> int:
        surplus = len(self.repeated) + len(self.beyond_twelve) + self.illegible
        return max(len(self.omitted), surplus) + self.out_of_order


def measure_dial(reading: Reading) -> DialFacts:
    ring = reading.clockwise()
    counts = Counter(numeral.value for numeral in ring)
    single = [n for n in ring if n.value and n.value <= 12 and counts[n.value] == 1]
    values = [numeral.value or 0 for numeral in single]
    forwards, backwards = _longest_cyclic_run(values), _longest_cyclic_run(values[::-1])
    counter_clockwise = backwards > forwards and backwards > 3
    out_of_order = len(values) - (backwards if counter_clockwise else forwards)
    angles = [reading.face.angle_of(numeral.centre) for numeral in ring]
    return DialFacts(
        omitted=tuple(value for value in range(1, 13) if not counts[value]),
        repeated=tuple(value for value in range(1, 13) for _ in range(counts[value] - 1)),
        beyond_twelve=tuple(sorted(value for value in counts.elements() if value and value > 12)),
        illegible=counts[None],
        out_of_order=out_of_order,
        counter_clockwise=counter_clockwise,
        spacing=_spacing(reading, single, counter_clockwise) if len(single) >= 4 and not out_of_order else None,
        widest_empty_arc=max(_gaps(angles)) if len(angles) > 1 else 360.0,
    )


def _gaps(positions: list[float], full: float = 360) -> list[float]:
    return [(after - before) % full for before, after in zip(positions, positions[1:] + positions[:1], strict=True)]


def _spacing(reading: Reading, ring: list[Numeral], counter_clockwise: bool) -> Spacing:
    angles = [reading.face.angle_of(numeral.centre) for numeral in ring]
    homes = [30.0 * (numeral.value or 0) * (-1 if counter_clockwise else 1) for numeral in ring]
    gaps = [30 * drawn / due for drawn, due in zip(_gaps(angles), _gaps(homes), strict=True)]
    offsets = [angle - home for angle, home in zip(angles, homes, strict=True)]
    askew = math.degrees(cmath.phase(sum(cmath.rect(1, math.radians(offset)) for offset in offsets)))
    displacement = max(abs(turn_between(askew, offset)) for offset in offsets)
    return Spacing(max(abs(turn_between(0, offset)) for offset in offsets), max(gaps), displacement, abs(askew))


def _longest_cyclic_run(values: list[int]) -> int:
    """The most values that rise in order, starting anywhere on the ring."""
    longest = 0
    for start in range(len(values)):
        tails: list[int] = []
        for value in values[start:] + values[:start]:
            slot = bisect.bisect_left(tails, value)
            tails[slot : slot + 1] = [value]
        longest = max(longest, len(tails))
    return longest
