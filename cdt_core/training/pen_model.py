"""Simulated times for training sketches that have none. They are never shown to a user."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.drawing.traces import Traces, join, trace


@dataclass(frozen=True)
class PowerLaw:
    """log(milliseconds) = intercept + slope * log(distance) + normal noise of this spread."""

    slope: float
    intercept: float
    spread: float

    @classmethod
    def fit(cls, distances: Floats, milliseconds: Floats) -> "PowerLaw":
        usable = milliseconds > 0
        x, y = np.log(distances[usable] + 0.02), np.log(milliseconds[usable])
        slope, intercept = np.polyfit(x, y, 1)
        return cls(slope, intercept, float(np.std(y - slope * x - intercept)))

    def draw(self, distances: Floats, rng: np.random.Generator) -> Floats:
        noise = rng.normal(0, self.spread, len(distances))
        return np.exp(self.intercept + self.slope * np.log(distances + 0.02) + noise)


@dataclass(frozen=True)
class PenModel:
    """A stroke's duration from its length, and a pause from the jump to the next stroke."""

    stroke: PowerLaw
    pause: PowerLaw

    @classmethod
    def fit(cls, drawings: Iterable[Drawing]) -> "PenModel":
        traces = join([trace(drawing) for drawing in drawings if drawing.timed])
        first, last = traces.stroke_rows
        lengths, jumps = _lengths_and_jumps(traces)
        pauses = np.maximum(traces.times[first] - traces.times[first - 1], 0)
        durations = traces.times[last] - traces.times[first]
        return cls(PowerLaw.fit(lengths, durations), PowerLaw.fit(jumps, pauses))

    def retime(self, traces: Traces, rng: np.random.Generator) -> Traces:
        first, _ = traces.stroke_rows
        lengths, jumps = _lengths_and_jumps(traces)
        pace = self.stroke.draw(lengths, rng) / np.maximum(np.add.reduceat(traces.steps, first), 1e-9)
        ticks = traces.steps * pace[traces.stroke_numbers]
        ticks[first] = self.pause.draw(jumps, rng)
        clock = np.cumsum(ticks)
        return replace(traces, times=clock - clock[traces.firsts][traces.sketch])


def _lengths_and_jumps(traces: Traces) -> tuple[Floats, Floats]:
    first, _ = traces.stroke_rows
    size = traces.box[1][traces.sketch[first]]
    jumps = np.linalg.norm(traces.points[first] - traces.points[first - 1], axis=1)
    return np.add.reduceat(traces.steps, first) / size, jumps / size
