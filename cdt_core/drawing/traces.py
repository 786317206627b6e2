"""Many sketches in flat arrays, so that staging and features need no loop over strokes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from cdt_core.drawing.drawing import Drawing, Floats, Ints
from cdt_core.drawing.polyline import arc_lengths, bounds, subdivide
from cdt_core.errors import UnreadableError

# Simplified sketches have few points, and a stage can only end on a point.
_UNTIMED_POINTS_ACROSS = 24


@dataclass(frozen=True, eq=False)
class Traces:
    """A row a point, in drawing order. `times` starts at 0 in each sketch and never falls."""

    points: Floats
    times: Floats
    pen_down: NDArray[np.bool_]
    sketch: Ints

    @cached_property
    def firsts(self) -> Ints:
        """The row at which each sketch begins."""
        return np.flatnonzero(np.diff(self.sketch, prepend=-1))

    @cached_property
    def elapsed(self) -> Floats:
        return np.maximum.reduceat(self.times, self.firsts)

    @cached_property
    def box(self) -> tuple[Floats, Floats]:
        """Each sketch's centre (n, 2) and longer side (n,)."""
        low, high = np.minimum.reduceat(self.points, self.firsts), np.maximum.reduceat(self.points, self.firsts)
        side = (high - low).max(axis=1)
        return (low + high) / 2, np.where(side > 0, side, 1.0)

    @cached_property
    def steps(self) -> Floats:
        """The ink length from the previous point to each point: 0 where the pen comes down."""
        moves = np.diff(self.points, axis=0, prepend=self.points[:1])
        return np.where(self.pen_down, 0.0, np.sqrt(moves[:, 0] ** 2 + moves[:, 1] ** 2))

    @cached_property
    def stroke_rows(self) -> tuple[Ints, Ints]:
        """The first and last row of each stroke."""
        first = np.flatnonzero(self.pen_down)
        return first, np.append(first[1:], len(self.times)) - 1

    @cached_property
    def stroke_numbers(self) -> Ints:
        """For each row, from 0."""
        return np.cumsum(self.pen_down) - 1

    def until(self, fraction: float | Floats) -> "Traces":
        """Only the points drawn in the first `fraction` of each sketch's elapsed time."""
        kept = np.flatnonzero(self.times <= (self.elapsed * fraction * (1 + 1e-9))[self.sketch])
        return Traces(self.points.take(kept, axis=0), self.times[kept], self.pen_down[kept], self.sketch[kept])


def trace(drawing: Drawing) -> Traces:
    """One sketch. Without usable times, ink length stands in for time. A printed circle has time 0."""
    lines = [stroke.points for stroke in drawing.strokes]
    if not lines:
        raise UnreadableError("The sketch has no strokes.")
    if drawing.timed:
        times = np.concatenate([s.times_ms for s in drawing.strokes if s.times_ms is not None])
        times = np.maximum.accumulate(times - times[0])
    else:
        low, high = bounds(lines)
        lines = [subdivide(line, float((high - low).max() or 1) / _UNTIMED_POINTS_ACROSS) for line in lines]
        times = np.cumsum(np.concatenate([np.diff(arc_lengths(line), prepend=0) for line in lines]))
    if drawing.printed_circle:
        lines = [drawing.printed_circle.outline(), *lines]
        times = np.concatenate([np.zeros(len(lines[0])), times])
    points = np.concatenate(lines).astype(float)
    if (points == points[0]).all():
        raise UnreadableError("The sketch is a single point, so it has no shape to read.")
    pen_down = np.zeros(len(points), bool)
    pen_down[np.cumsum([0] + [len(line) for line in lines[:-1]])] = True
    return Traces(points, times, pen_down, np.zeros(len(points), np.intp))


def join(sketches: Sequence[Traces]) -> Traces:
    """Single sketches as one batch."""
    return Traces(
        np.concatenate([one.points for one in sketches]),
        np.concatenate([one.times for one in sketches]),
        np.concatenate([one.pen_down for one in sketches]),
        np.repeat(np.arange(len(sketches)), [len(one.times) for one in sketches]),
    )
