"""A saliency map summed over each stroke."""

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.stages import STAGE_SIZE, segments
from cdt_core.drawing.wu import rasterise
from cdt_core.temporal.sketch import StagedSketch

_STROKES_AT_ONCE = 500


def by_stroke(sketch: StagedSketch, stage: int, saliency: Floats) -> tuple[Floats, float]:
    """The map summed over each stroke drawn so far, a printed circle first, and what is left on blank paper.

    A pixel that strokes share is split between them by their ink in it.
    """
    cut = sketch.traces.until(sketch.percents[stage] / 100)
    starts, ends = segments(cut)
    stroke = np.cumsum(cut.pen_down) - 1

    def inks(first: int) -> Floats:
        rows = (stroke >= first) & (stroke < first + _STROKES_AT_ONCE)
        return rasterise(starts[rows], ends[rows], stroke[rows] - first, stroke[rows][-1] - first + 1, STAGE_SIZE)

    firsts = range(0, stroke[-1] + 1, _STROKES_AT_ONCE)
    total = np.sum([inks(first).sum(axis=0) for first in firsts], axis=0)
    per_ink = np.divide(saliency, total, out=np.zeros_like(saliency), where=total > 0)
    sums = np.concatenate([(inks(first) * per_ink).sum(axis=(1, 2)) for first in firsts])
    return sums, float(saliency[total == 0].sum())
