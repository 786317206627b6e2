"""Pen marks in dial units, and the strokes that several parts of a clock share."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import rotation


@dataclass(frozen=True, eq=False)
class Mark:
    """One stroke. `numeral` is the index of the numeral that it belongs to."""

    points: Floats
    part: Part
    numeral: int | None = None


def strokes_of(marks: list[Mark], numeral: int) -> list[Floats]:
    """The strokes of the numeral with this index."""
    return [mark.points for mark in marks if mark.numeral == numeral]


def line(start: Floats, end: Floats, rng: np.random.Generator, bow: float = 0.02) -> Floats:
    """A free-hand line. `bow` is its usual sideways error as a share of its length."""
    span = end - start
    along = np.linspace(0, 1, 3 + int(np.hypot(*span) / 0.03))[:, None]
    aside = rng.normal(0, bow) * np.sin(np.pi * along) + rng.normal(0, bow / 2) * np.sin(2 * np.pi * along)
    return start + along * span + aside * np.array([-span[1], span[0]])


def through(corners: list[Floats], rng: np.random.Generator, bow: float = 0.04) -> Floats:
    return np.concatenate([line(a, b, rng, bow) for a, b in pairwise(corners)])


def hatching(start: Floats, end: Floats, width: float, rng: np.random.Generator) -> Floats:
    """The zigzag with which people cross something out."""
    count = int(rng.integers(7, 16))
    aside = (end - start) / max(np.hypot(*(end - start)), 1e-6) @ rotation(rng.uniform(50, 130))
    swings = width * rng.uniform(0.6, 1.2, count) * (-1) ** np.arange(count)
    return through(list(np.linspace(start, end, count) + swings[:, None] * aside), rng)


def spiral(centre: Floats, radius: float, turns: float, rng: np.random.Generator, inward: float = 0.0) -> Floats:
    """A loop, or with `inward` near 1 a filled dot."""
    along = np.linspace(0, 1, int(14 * turns) + 2)
    angle = rng.uniform(0, 7) + 2 * np.pi * turns * along
    reach = radius * (1 - inward * along)[:, None] * rng.uniform(0.8, 1.2, 2)
    return centre + reach * np.column_stack([np.cos(angle), np.sin(angle)])


def scribble(centre: Floats, size: float, rng: np.random.Generator) -> Floats:
    """An aimless curl."""
    along = np.linspace(0, 1, 60)[:, None, None]
    waves = np.sin(rng.uniform(2, 26, (3, 2)) * along + rng.uniform(0, 7, (3, 2))) * rng.uniform(0.1, 0.4, (3, 2))
    return centre + size * waves.sum(axis=1)
