"""How the pen moved and pressed, over the whole clock and over each of its parts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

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
_NONE: Floats = np.empty(0)


class _Movement(NamedTuple):
    """One stroke's, in radii and seconds. `shake` has its distance from its own smoothed path at each moment."""

    length: float
    pressures: Floats
    duration_s: float
    speeds: Floats
    shake: Floats


def measure_pen(pen: Drawing, reading: Reading) -> dict[str, PenMeasures]:
    """By `PEN_PARTS`, less any part that has no stroke. `pen` is in the reading's pixels."""
    pen = without_hover(replace(pen, strokes=tuple(map(_as_saved, pen.strokes))))
    rows, radius = stroke_rows(pen, reading), reading.face.radius
    pressures = [stroke.pressures for stroke in pen.strokes if stroke.pressures is not None]
    # A mouse or a finger reports one value throughout.
    has_pressure = bool(pressures) and bool(np.ptp(np.concatenate(pressures)))
    moves = [_movement(stroke, radius, pen.timed, has_pressure) for stroke in pen.strokes]
    measures = {}
    for name, parts in PEN_PARTS.items():
        own = [index for index, row in enumerate(rows) if row.part in parts]
        if own:
            pauses_s = [rows[index].pause_before_s or 0.0 for index in own] if pen.timed else None
            measures[name] = _together([moves[index] for index in own], pauses_s)
    return measures


def _as_saved(stroke: Stroke) -> Stroke:
    """To a case file's precision, so that a clock has the same figures when it is opened again."""
    times_ms, pressures = (
        None if values is None else values.round(2) for values in (stroke.times_ms, stroke.pressures)
    )
    return Stroke(stroke.points.round(2), times_ms, pressures)


def _movement(stroke: Stroke, radius: float, timed: bool, has_pressure: bool) -> _Movement:
    points = stroke.points / radius
    travelled = arc_lengths(points)
    pressures = stroke.pressures if has_pressure and stroke.pressures is not None else _NONE
    if not timed or stroke.times_ms is None:
        return _Movement(float(travelled[-1]), pressures, 0.0, _NONE, _NONE)
    times_s = np.maximum.accumulate(stroke.times_ms - stroke.times_ms[0]) / 1000
    duration_s = float(times_s[-1])
    moments_s = np.arange(0, min(duration_s, _MAX_STROKE_S) + 1e-9, 1 / _RATE_HZ)
    so_far, window = np.interp(moments_s, times_s, travelled), round(_PEAK_WINDOW_S * _RATE_HZ)
    speeds = (so_far[window:] - so_far[:-window]) / _PEAK_WINDOW_S
    shake = _NONE
    if len(points) >= _MIN_TREMOR_RATE_HZ * duration_s:
        shake = _shake(np.column_stack([np.interp(moments_s, times_s, column) for column in points.T]))
    return _Movement(float(travelled[-1]), pressures, duration_s, speeds, shake)


def _shake(path: Floats) -> Floats:
    """From a path (n, 2) at `_RATE_HZ`."""
    edge = round(_TREMOR_EDGE_S * _RATE_HZ)
    if len(path) <= 2 * edge + 1:
        return _NONE
    # The steps are filtered, and then added up. A curve would ring at its ends, where its steps hardly do.
    steps = np.diff(path, axis=0)
    quick = signal.sosfiltfilt(_ABOVE_THE_MOVEMENT, steps, axis=0, padlen=len(steps) - 1).cumsum(axis=0)[edge:-edge]
    return np.linalg.norm(quick - quick.mean(axis=0), axis=1)


def _together(moves: Sequence[_Movement], pauses_s: list[float] | None) -> PenMeasures:
    """`pauses_s` has the time before each stroke, if the strokes have times."""
    length, duration_s = sum(move.length for move in moves), sum(move.duration_s for move in moves)
    speeds, shake = np.concatenate([move.speeds for move in moves]), np.concatenate([move.shake for move in moves])
    pressures = np.concatenate([move.pressures for move in moves])
    long_pauses_s = [pause for pause in pauses_s or () if pause >= _MIN_PAUSE_S]
    return PenMeasures(
        ink_length_radii=_rounded(length),
        mean_speed_radii_per_s=_rounded(length / duration_s) if duration_s else None,
        peak_speed_radii_per_s=_rounded(speeds.max()) if speeds.size else None,
        tremor_radii=_rounded(np.sqrt(np.mean(shake**2))) if shake.size else None,
        pause_count=len(long_pauses_s) if pauses_s else None,
        paused_s=_rounded(sum(long_pauses_s)) if pauses_s else None,
        mean_pressure=_rounded(pressures.mean()) if pressures.size else None,
    )


def _rounded(value: float | np.floating) -> float:
    return round(float(value), _DECIMALS)
