"""The 19 stroke features of Mayne et al., free of the device's units and of the drawer's pace."""

import numpy as np

from cdt_core.drawing.drawing import Floats, Ints
from cdt_core.drawing.traces import Traces

FEATURE_NAMES = (
    "stroke count",
    *(
        f"{measure} {statistic}"
        for measure in ("length", "distance", "duration")
        for statistic in ("mean", "variance", "range", "lower quartile", "median", "upper quartile")
    ),
)


def stroke_features(traces: Traces) -> Floats:
    """(sketches, 19). Lengths are shares of the sketch's size, and durations of its elapsed time.

    Shares keep a 30 s clock test on the scale of the 5 s game sketches that the networks learn from.
    """
    first, last = traces.stroke_rows
    owner = traces.sketch[first]
    size = traces.box[1][owner]
    length = np.add.reduceat(traces.steps, first) / size
    distance = np.linalg.norm(traces.points[last] - traces.points[first], axis=1) / size
    duration = (traces.times[last] - traces.times[first]) / np.maximum(traces.elapsed, 1e-12)[owner]
    counts = np.bincount(owner)
    summaries = [_summary(values, owner, counts) for values in (length, distance, duration)]
    return np.column_stack([counts, *summaries]).astype(np.float32)


def _summary(values: Floats, owner: Ints, counts: Ints) -> Floats:
    mean = np.bincount(owner, values) / counts
    variance = np.bincount(owner, (values - mean[owner]) ** 2) / counts
    ordered = values[np.lexsort((values, owner))]
    places = (np.cumsum(counts) - counts)[:, None] + (counts[:, None] - 1) * np.linspace(0, 1, 5)
    quantiles = np.interp(places, np.arange(len(ordered)), ordered)
    return np.column_stack([mean, variance, quantiles[:, 4] - quantiles[:, 0], quantiles[:, 1:4]])
