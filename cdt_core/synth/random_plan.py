"""The mix of tablet clocks that the reader is trained on."""

from typing import Literal

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.synth.chance import pick
from cdt_core.synth.plan import ClockPlan, FaceStyle

_FACES: dict[FaceStyle, float] = {
    "round": 0.4, "oval": 0.22, "square": 0.06, "open": 0.06, "retraced": 0.09, "repeated": 0.03, "printed": 0.1,
    "absent": 0.04,
}  # fmt: skip
_HAND_COUNTS = {0: 0.07, 1: 0.08, 2: 0.81, 3: 0.04}
# The share of a dial's numerals that are left out, and the share of dials for which that holds.
_OMISSIONS = {0: 0.68, 0.12: 0.23, 0.5: 0.06, 1: 0.03}
# The values that are hardest to tell apart count twice.
SCRAMBLED_VALUES = (*range(1, 13), 1, 10, 11, 12)
# Of the dials that are otherwise in order. Without them, a numeral between a 7 and a 9 would always be an 8.
NEIGHBOUR_TWICE_SHARE = 0.2


def random_plan(rng: np.random.Generator, scrambled: float = 0.6) -> ClockPlan:
    """A share `scrambled` of dials have their values at random, so that position cannot tell a value."""
    places = _places(rng)
    values = _values(len(places), scrambled, rng)
    kept = np.flatnonzero(rng.random(len(places)) >= pick(_OMISSIONS, rng))
    outside = rng.random() < 0.06
    tick_share = 0.6 if outside else 0.18
    written = ["11:10", "11.10", "10 11", "clock", "ten", f"{rng.integers(1, 13)}:{rng.integers(10, 60)}"]
    return ClockPlan(
        values=tuple(values[index] for index in kept),
        places=tuple(places[kept]),
        hands=_hands(rng),
        hands_start=hands_start(rng, numeral_share=0.7),
        face=pick(_FACES, rng),
        roman=rng.random() < 0.07,
        outside=outside,
        turned_with_rim=rng.random() < 0.05,
        ticks=rng.random() < tick_share,
        spokes=rng.random() < 0.06,
        writing=str(rng.choice(written)) if rng.random() < 0.06 else "",
        scribbles=int(rng.integers(1, 4)) if rng.random() < 0.07 else 0,
        mess=float(rng.triangular(0.15, 0.9, 1)),
    )


def hands_start(rng: np.random.Generator, numeral_share: float) -> Literal["hub", "numeral", "chord"]:
    """Of the few hands with no hub, `numeral_share` start at a numeral and the rest join two."""
    if rng.random() < 0.93:
        return "hub"
    if rng.random() < numeral_share:
        return "numeral"
    return "chord"


def _values(count: int, scrambled: float, rng: np.random.Generator) -> list[int | None]:
    values: list[int | None] = list(range(1, count + 1))
    if rng.random() < scrambled:
        values = rng.choice(SCRAMBLED_VALUES, count).tolist()
    elif rng.random() < NEIGHBOUR_TWICE_SHARE:
        values = with_a_neighbour_twice(values, rng)
    if rng.random() < 0.08:  # the hours to 24
        for index in range(count):
            if rng.random() < 0.6:
                values[index] = int(rng.integers(13, 25))
    if rng.random() < 0.08:
        values = partly_illegible(values, rng)
    return values


def with_a_neighbour_twice(values: list[int | None], rng: np.random.Generator) -> list[int | None]:
    """One takes the value of the one before or after it, as in 7, 7, 9."""
    if not values:
        return values
    index = int(rng.integers(len(values)))
    neighbour = values[(index + int(rng.choice([-1, 1]))) % len(values)]
    return [*values[:index], neighbour, *values[index + 1 :]]


def partly_illegible(values: list[int | None], rng: np.random.Generator) -> list[int | None]:
    return [None if rng.random() < 0.2 else value for value in values]


def _places(rng: np.random.Generator) -> Floats:
    """Gaps that drift from wide to narrow, and may stop short of a whole turn."""
    count = 12 if rng.random() < 0.9 else int(rng.integers(10, 17))
    drift = np.sin(np.arange(count) * rng.uniform(0.4, 1.2) + rng.uniform(0, 7)) * rng.uniform(0, 0.35)
    gaps = np.exp(rng.normal(0, rng.uniform(0.03, 0.25), count) + drift)
    last_place = 12 if rng.random() < 0.9 else rng.uniform(6, 11)
    return np.cumsum(gaps) / gaps.sum() * last_place + rng.normal(0, 0.15)


def _hands(rng: np.random.Generator) -> tuple[float, ...]:
    count = pick(_HAND_COUNTS, rng)
    places = rng.uniform(0, 12, max(_HAND_COUNTS))
    if rng.random() < 0.08:  # side by side
        places[1] = places[0] + rng.choice([-1, 1]) * rng.uniform(0.15, 0.8)
    return tuple(places[:count])
