"""Where patients put their numerals on paper: in a ring, crowded, running on, in columns, or anywhere."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cdt_core.synth.chance import pick

_DEEP_RING_SHARE, _STRADDLING_SHARE, _OUTSIDE_SHARE = 0.14, 0.12, 0.08
_EXTRAS_SHARE = 0.35


@dataclass(frozen=True)
class Spot:
    """`place` is a position on an even dial, and `reach` a share of the rim's radius, or None to follow the rim."""

    value: int
    place: float
    reach: float | None


@dataclass(frozen=True)
class NumeralLayout:
    """`max_height` is the tallest numeral for which there is room, as a share of the radius."""

    spots: list[Spot]
    max_height: float


def random_layout(rng: np.random.Generator) -> NumeralLayout:
    return pick(_LAYOUTS, rng)(rng)


def _ring(rng: np.random.Generator) -> NumeralLayout:
    count = 12 if rng.random() < 0.85 else int(rng.integers(9, 16))
    values = list(range(1, count + 1))
    if rng.random() < 0.06:
        values = [5 * min(value, 12) for value in values]
    layout = _along_rim(values, rng.normal(0, 0.2), 12, rng)
    if rng.random() < _EXTRAS_SHARE:
        return NumeralLayout(layout.spots + _extras(layout.spots, rng), layout.max_height)
    return layout


def _crowded(rng: np.random.Generator) -> NumeralLayout:
    values = [12, *range(1, 13)][rng.integers(2) : rng.integers(8, 14)]
    return _along_rim(
        values, rng.normal(-0.5, 0.6) if rng.random() < 0.7 else rng.uniform(0, 12), rng.uniform(4.5, 10), rng
    )


def _running_on(rng: np.random.Generator) -> NumeralLayout:
    first = 1 if rng.random() < 0.6 else int(rng.integers(5, 25))
    return _along_rim(list(range(first, first + rng.integers(15, 37))), rng.normal(0, 0.3), 12, rng)


def _along_rim(values: list[int], start: float, span: float, rng: np.random.Generator) -> NumeralLayout:
    """The values spread, not quite evenly, over `span` hours of the dial."""
    count = len(values)
    drift = np.sin(np.arange(count) * rng.uniform(0.4, 1.2) + rng.uniform(0, 7)) * rng.uniform(0, 0.4)
    gaps = np.exp(rng.normal(0, rng.uniform(0.03, 0.25), count) + drift)
    direction = -1 if rng.random() < 0.08 else 1
    places = start + direction * np.cumsum(gaps) / gaps.sum() * span
    ring = _ring_reach(rng)
    wander = rng.uniform(0.01, 0.06)
    spots = [
        Spot(value, float(place), None if ring is None else ring + rng.normal(0, wander))
        for value, place in zip(values, places, strict=True)
    ]
    room = np.radians(30 * span / count) * (ring or 0.85)
    return NumeralLayout(spots, 0.85 * room)


def _ring_reach(rng: np.random.Generator) -> float | None:
    choice = rng.random()
    if choice < _DEEP_RING_SHARE:
        return rng.uniform(0.38, 0.7)
    if choice < _DEEP_RING_SHARE + _STRADDLING_SHARE:
        return rng.uniform(0.93, 1.04)
    if choice < _DEEP_RING_SHARE + _STRADDLING_SHARE + _OUTSIDE_SHARE:
        return rng.uniform(1.12, 1.45)
    return None


def _extras(ring: list[Spot], rng: np.random.Generator) -> list[Spot]:
    """Numerals inside the ring: a second lap, the minutes beside the hours, or a few strays."""
    choice = rng.random()
    reach = rng.uniform(0.42, 0.62)
    if choice < 0.2:
        return [Spot(13 + index, spot.place, reach) for index, spot in enumerate(ring[: rng.integers(2, 13)])]
    if choice < 0.3:
        return [Spot(5 * (index + 1), spot.place, reach) for index, spot in enumerate(ring[: rng.integers(2, 13)])]
    count = rng.choice([1, 1, 2, 3])
    return [Spot(int(rng.integers(1, 13)), rng.uniform(0, 12), rng.uniform(0.15, 0.68)) for _ in range(count)]


def _columns(rng: np.random.Generator) -> NumeralLayout:
    columns = int(rng.choice([1, 2, 2, 3, 4, 6]))
    count = int(rng.integers(6, 13 if columns == 1 else 19))
    rows = -(-count // columns)
    step = np.array([rng.uniform(0.7, 1.4) / max(columns, 2), min(rng.uniform(1.1, 1.6) / rows, 0.35)])
    middle = rng.normal(0, 0.15, 2)
    by_rows = rng.random() < 0.5
    spots = []
    for index in range(count):
        cell = np.array([index % columns, index // columns] if by_rows else [index // rows, index % rows])
        point = middle + (cell - np.array([columns - 1, rows - 1]) / 2) * step + rng.normal(0, 0.015, 2)
        spots.append(_spot_at(index + 1, *point))
    return NumeralLayout(spots, min(0.8 * step[1], 0.55 * step[0]))


def _scattered(rng: np.random.Generator) -> NumeralLayout:
    count = int(rng.integers(1, 15))
    spots = [Spot(value + 1, rng.uniform(0, 12), 0.9 * np.sqrt(rng.random())) for value in range(count)]
    return NumeralLayout(spots, 0.3)


def _spot_at(value: int, x: float, y: float) -> Spot:
    return Spot(value, float(np.degrees(np.arctan2(x, -y)) / 30), float(np.hypot(x, y)))


_LAYOUTS: dict[Callable[[np.random.Generator], NumeralLayout], float] = {
    _ring: 0.6,
    _crowded: 0.18,
    _running_on: 0.08,
    _columns: 0.08,
    _scattered: 0.06,
}
