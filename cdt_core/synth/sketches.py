"""Sample sketches of other classes than the clock. They span about -1 to 1, with y downwards."""

from collections.abc import Callable

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.synth.clock import timed_strokes
from cdt_core.synth.marks import Mark, through

Corners = list[tuple[float, float]]
_BOW = 0.015


def _arc(x: float, y: float, across: float, down: float, from_deg: float = 0, to_deg: float = 360) -> Corners:
    """Of an ellipse, clockwise from its top."""
    angles = np.radians(np.linspace(from_deg, to_deg, 24))
    return list(zip(x + across * np.sin(angles), y - down * np.cos(angles), strict=True))


def _house() -> list[Corners]:
    walls: Corners = [(-0.7, -0.1), (-0.7, 1), (0.7, 1), (0.7, -0.1), (-0.7, -0.1)]
    return [walls, [(-0.75, -0.1), (0, -1), (0.75, -0.1)], [(-0.17, 1), (-0.17, 0.45), (0.17, 0.45), (0.17, 1)]]


def _star() -> list[Corners]:
    return [[(np.sin(turn), -np.cos(turn)) for turn in np.radians(216 + 144 * np.arange(6))]]


def _envelope() -> list[Corners]:
    return [[(-1, -0.6), (-1, 0.6), (1, 0.6), (1, -0.6), (-1, -0.6)], [(-1, -0.6), (0, 0.1), (1, -0.6)]]


def _eye() -> list[Corners]:
    lids = [_arc(0, 0.55, 1.15, 1.05, -58, 58), _arc(0, -0.55, 1.15, 1.05, 122, 238)]
    return [*lids, _arc(0, 0, 0.38, 0.4), _arc(0, 0, 0.1, 0.1)]


def _ladder() -> list[Corners]:
    rungs: list[Corners] = [[(-0.38, y), (0.38, y)] for y in (-0.7, -0.35, 0, 0.35, 0.7)]
    return [[(-0.38, -1), (-0.38, 1)], [(0.38, -1), (0.38, 1)], *rungs]


def _ice_cream() -> list[Corners]:
    return [[(-0.4, -0.25), (0, 1), (0.4, -0.25), (-0.4, -0.25)], _arc(0, -0.5, 0.47, 0.5, -120, 120)]


def _mushroom() -> list[Corners]:
    cap = [*_arc(0, 0, 0.95, 0.9, -90, 90), (-0.95, 0)]
    return [cap, [(-0.22, 0), (-0.28, 0.95), (0.28, 0.95), (0.22, 0)], _arc(-0.3, -0.4, 0.13, 0.12)]


SKETCHES: dict[str, Callable[[], list[Corners]]] = {
    "house": _house,
    "star": _star,
    "envelope": _envelope,
    "eye": _eye,
    "ladder": _ladder,
    "ice cream": _ice_cream,
    "mushroom": _mushroom,
}


def sample_sketch(name: str) -> Drawing:
    """Like a sample clock, it has made-up times, and its device says "generated"."""
    rng = np.random.default_rng(0)
    lines: list[Floats] = [through(list(np.array(corners)), rng, _BOW) for corners in SKETCHES[name]()]
    return Drawing(timed_strokes([Mark(line, Part.OTHER) for line in lines], seed=0), device="generated", label=name)
