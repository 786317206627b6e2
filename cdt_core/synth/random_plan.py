"""The mix of clocks that the reader is trained on."""

import numpy as np

from cdt_core.synth.plan import ClockPlan, FaceStyle

_FACES: dict[FaceStyle, float] = {
    "round": 0.42, "oval": 0.22, "square": 0.06, "open": 0.06, "retraced": 0.1, "printed": 0.1, "absent": 0.04,
}  # fmt: skip


def random_plan(rng: np.random.Generator, scrambled: float = 0.6) -> ClockPlan:
    """A share `scrambled` of dials have their values at random, so that position cannot tell a value."""
    places = _places(rng)
    values: list[int | None] = [index % 24 + 1 for index in range(len(places))]
    if rng.random() < scrambled:
        values = [int(v) for v in rng.choice([*range(1, 13), 1, 10, 11, 12], len(places))]
    if rng.random() < 0.08:
        values = [int(rng.integers(13, 25)) if rng.random() < 0.6 else value for value in values]
    if rng.random() < 0.08:
        values = [None if rng.random() < 0.2 else value for value in values]
    kept = np.flatnonzero(rng.random(len(places)) >= rng.choice([0, 0.12, 0.5, 1], p=[0.68, 0.23, 0.06, 0.03]))
    outside = rng.random() < 0.06
    written = ["11:10", "11.10", "10 11", "clock", "ten", f"{rng.integers(1, 13)}:{rng.integers(10, 60)}"]
    return ClockPlan(
        values=tuple(values[i] for i in kept),
        places=tuple(places[kept]),
        hands=_hands(rng),
        hands_start="hub" if rng.random() < 0.93 else "numeral" if rng.random() < 0.7 else "chord",
        face=list(_FACES)[rng.choice(len(_FACES), p=list(_FACES.values()))],
        roman=rng.random() < 0.07,
        outside=outside,
        turned_with_rim=rng.random() < 0.05,
        ticks=rng.random() < (0.6 if outside else 0.18),
        spokes=rng.random() < 0.06,
        writing=str(rng.choice(written)) if rng.random() < 0.06 else "",
        scribbles=int(rng.integers(1, 4)) if rng.random() < 0.07 else 0,
        mess=float(rng.triangular(0.15, 0.9, 1)),
    )


def _places(rng: np.random.Generator) -> np.ndarray:
    count = 12 if rng.random() < 0.9 else int(rng.integers(10, 17))
    drift = np.sin(np.arange(count) * rng.uniform(0.4, 1.2) + rng.uniform(0, 7)) * rng.uniform(0, 0.35)
    gaps = np.exp(rng.normal(0, rng.uniform(0.03, 0.25), count) + drift)
    reach = 12 if rng.random() < 0.9 else rng.uniform(6, 11)
    return np.cumsum(gaps) / gaps.sum() * reach + rng.normal(0, 0.15)


def _hands(rng: np.random.Generator) -> tuple[float, ...]:
    count = rng.choice(4, p=[0.07, 0.08, 0.81, 0.04])
    hands = rng.uniform(0, 12, 3)
    if rng.random() < 0.08:
        hands[1] = hands[0] + rng.choice([-1, 1]) * rng.uniform(0.15, 0.8)
    return tuple(hands[:count])
