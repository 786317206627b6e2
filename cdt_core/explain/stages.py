"""Saliency for a whole sketch: every stage, and the sums by stroke."""

from pathlib import Path

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.stages import STAGE_SIZE, segments
from cdt_core.drawing.wu import rasterise
from cdt_core.explain.catalogue import SaliencySettings
from cdt_core.explain.methods import Explainer
from cdt_core.temporal.classify import class_index, stage_networks
from cdt_core.temporal.sketch import StagedSketch

_STROKES_AT_ONCE = 500


def stage_maps(
    sketch: StagedSketch, methods: list[str], target: str, settings: SaliencySettings, models: Path | None = None
) -> dict[str, Floats]:
    """One (stages, 28, 28) array for each method."""
    stages = zip(stage_networks(sketch, models), sketch.images, sketch.features, strict=True)
    found = [
        Explainer(net).maps(methods, image, features, class_index(target), settings) for net, image, features in stages
    ]
    return {method: np.stack([maps[method] for maps in found]) for method in methods}


def feature_shares(
    sketch: StagedSketch, target: str, settings: SaliencySettings, models: Path | None = None
) -> list[float]:
    stages = zip(stage_networks(sketch, models), sketch.images, sketch.features, strict=True)
    return [
        Explainer(net).feature_share(image, features, class_index(target), settings) for net, image, features in stages
    ]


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
