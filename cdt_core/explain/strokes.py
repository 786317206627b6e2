"""A saliency map summed over each stroke, and what it predicts of erasing some."""

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.stages import STAGE_SIZE, segments
from cdt_core.drawing.wu import rasterise
from cdt_core.explain.catalogue import METHODS
from cdt_core.sketch.staged import StagedSketch

_STROKES_AT_ONCE = 500
_SLOPES = ("gradient", "smoothgrad")


def by_stroke(sketch: StagedSketch, stage: int, saliency: Floats) -> tuple[Floats, float]:
    """The map summed over each stroke drawn so far, a printed circle first, and what is left on blank paper.

    A pixel that strokes share is split between them by their ink in it.
    """
    cut = sketch.traces.until(sketch.percents[stage] / 100)
    starts, ends = segments(cut)
    stroke = cut.stroke_numbers

    def inks(first: int) -> Floats:
        rows = (stroke >= first) & (stroke < first + _STROKES_AT_ONCE)
        return rasterise(starts[rows], ends[rows], stroke[rows] - first, stroke[rows][-1] - first + 1, STAGE_SIZE)

    firsts = range(0, stroke[-1] + 1, _STROKES_AT_ONCE)
    total = np.sum([inks(first).sum(axis=0) for first in firsts], axis=0)
    per_ink = np.divide(saliency, total, out=np.zeros_like(saliency), where=total > 0)
    sums = np.concatenate([(inks(first) * per_ink).sum(axis=(1, 2)) for first in firsts])
    return sums, float(saliency[total == 0].sum())


def share_erased(whole: StagedSketch, rest: StagedSketch, maps: Floats) -> float | None:
    """The share of the maps' positive attribution on ink that lay on the ink now erased. None if there was none."""
    positive = np.where(whole.images > 0, maps.clip(min=0), 0)
    return float((positive * _lost(whole, rest)).sum() / positive.sum()) if positive.any() else None


def predicted_change(whole: StagedSketch, rest: StagedSketch, maps: Floats, method: str) -> float | None:
    """In the logit, by the maps of the whole sketch. None for a method whose values are not in those units."""
    if METHODS[method].times_input:
        return -float((maps * _lost(whole, rest)).sum())
    if method in _SLOPES:
        return float((maps * (rest.images - whole.images)).sum())
    return None


def _lost(whole: StagedSketch, rest: StagedSketch) -> Floats:
    """For each pixel, the share of its ink."""
    return np.divide(whole.images - rest.images, whole.images, out=np.zeros_like(whole.images), where=whole.images > 0)
