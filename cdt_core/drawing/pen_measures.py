"""How the pen moved and pressed, over the whole clock and over each of its parts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import signal

from cdt_core.clock.process import PEN_PARTS, PenMeasures
from cdt_core.clock.reading import Reading
from cdt_core.drawing.drawing import Drawing, Floats, Stroke
from cdt_core.drawing.hover import without_hover
from cdt_core.drawing.polyline import arc_lengths
from cdt_core.drawing.process import stroke_rows

# Devices sample at different rates, so every stroke is resampled at this one.
_RATE_HZ = 200
# Speed between two samples is mostly the noise of their times.
_PEAK_WINDOW_S = 0.05
_MIN_PAUSE_S = 0.5
# Parkinsonian tremor begins at about 4 Hz, and essential tremor lies above it. The filter passes 4 Hz at 91%.
_TREMOR_FROM_HZ = 3
_ABOVE_THE_MOVEMENT = signal.butter(4, _TREMOR_FROM_HZ, "highpass", fs=_RATE_HZ, output="sos")
# The filter rings at a stroke's ends, so this much of each is left out.
_TREMOR_EDGE_S = 0.2
# A device must sample at least this often to show a tremor of 12 Hz.
_MIN_TREMOR_RATE_HZ = 25
# A pen that rests on the paper for longer would only cost memory.
_MAX_STROKE_S = 600
_DECIMALS = 4


def measure_pen(pen: Drawing, reading: Reading) -> dict[str, PenMeasures]:
    """By `PEN_PARTS`, less any part that has no stroke. `pen` is in the reading's pixels."""
    pen = without_hover(replace(pen, strokes=tuple(map(_as_saved, pen.strokes))))
    rows, radius = stroke_rows(pen, reading), reading.face.radius
    pressures = [stroke.pressures for stroke in pen.strokes if stroke.pressures is not None]
    # A mouse or a finger reports one value throughout.
    has_pressure = bool(pressures) and bool(np.ptp(np.concatenate(pressures)))
    moves = [
        _Movement(stroke, radius, pen.timed, has_pressure, row.pause_before_s)
        for stroke, row in zip(pen.strokes, rows, strict=True)
    ]
    measures = {}
    for name, part in PEN_PARTS.items():
        if own := [move for move, row in zip(moves, rows, strict=True) if part in (None, row.part)]:
            measures[name] = _together(own, pen.timed)
    return measures


def _as_saved(stroke: Stroke) -> Stroke:
    """To a case file's precision, so that a clock has the same figures when it is opened again."""
    times_ms, pressures = (
        None if values is None else values.round(2) for values in (stroke.times_ms, stroke.pressures)
    )
    return Stroke(stroke.points.round(2), times_ms, pressures)


class _Movement:
    """One stroke's, in radii and seconds. `shake` has its distance from its own smoothed path at each moment."""

    def __init__(
        self, stroke: Stroke, radius: float, timed: bool, has_pressure: bool, pause_before_s: float | None
    ) -> None:
        points = stroke.points / radius
        travelled = arc_lengths(points)
        self.length, self.pause_before_s = float(travelled[-1]), pause_before_s or 0.0
        self.pressures = stroke.pressures if has_pressure and stroke.pressures is not None else np.empty(0)
        self.duration_s, self.speeds, self.shake = 0.0, np.empty(0), np.empty(0)
        if not timed or stroke.times_ms is None:
            return
        times_s = np.maximum.accumulate(stroke.times_ms - stroke.times_ms[0]) / 1000
        self.duration_s = float(times_s[-1])
        moments_s = np.arange(0, min(self.duration_s, _MAX_STROKE_S) + 1e-9, 1 / _RATE_HZ)
        so_far, window = np.interp(moments_s, times_s, travelled), round(_PEAK_WINDOW_S * _RATE_HZ)
        self.speeds = (so_far[window:] - so_far[:-window]) / _PEAK_WINDOW_S
        if len(points) >= _MIN_TREMOR_RATE_HZ * self.duration_s:
            self.shake = _shake(np.column_stack([np.interp(moments_s, times_s, column) for column in points.T]))


def _shake(path: Floats) -> Floats:
    """From a path (n, 2) at `_RATE_HZ`."""
    edge = round(_TREMOR_EDGE_S * _RATE_HZ)
    if len(path) <= 2 * edge + 1:
        return np.empty(0)
    # The steps are filtered, and then added up. A curve would ring at its ends, where its steps hardly do.
    steps = np.diff(path, axis=0)
    quick = signal.sosfiltfilt(_ABOVE_THE_MOVEMENT, steps, axis=0, padlen=len(steps) - 1).cumsum(axis=0)[edge:-edge]
    return np.linalg.norm(quick - quick.mean(axis=0), axis=1)


def _together(moves: Sequence[_Movement], timed: bool) -> PenMeasures:
    length, duration_s = sum(move.length for move in moves), sum(move.duration_s for move in moves)
    speeds, shake = np.concatenate([move.speeds for move in moves]), np.concatenate([move.shake for move in moves])
    pressures = np.concatenate([move.pressures for move in moves])
    pauses_s = [move.pause_before_s for move in moves if move.pause_before_s >= _MIN_PAUSE_S]
    return PenMeasures(
        ink_length_radii=_rounded(length),
        mean_speed_radii_per_s=_rounded(length / duration_s) if duration_s else None,
        peak_speed_radii_per_s=_rounded(speeds.max()) if speeds.size else None,
        tremor_radii=_rounded(np.sqrt(np.mean(shake**2))) if shake.size else None,
        pause_count=len(pauses_s) if timed else None,
        paused_s=_rounded(sum(pauses_s)) if timed else None,
        mean_pressure=_rounded(pressures.mean()) if pressures.size else None,
    )


def _rounded(value: float | np.floating) -> float:
    return round(float(value), _DECIMALS)
