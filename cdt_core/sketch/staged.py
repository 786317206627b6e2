"""A drawing made ready for the stage networks."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.drawing.stages import STAGE_PERCENTS, STAGE_SIZE, render_stages, segments
from cdt_core.drawing.traces import Traces, trace
from cdt_core.drawing.wu import rasterise

Basis = Literal["time", "ink_length", "scan"]


@dataclass(frozen=True, eq=False)
class StagedSketch:
    """`images` (stages, 28, 28) and `features` (stages, 19). A scan has the finished stage alone.

    The strokes numbered in `erased`, from 0 and with any printed circle first, are missing from the images.
    `note` tells the user of anything on the page that was left out.
    """

    basis: Basis
    traces: Traces
    images: Floats
    features: Floats
    erased: frozenset[int] = frozenset()
    note: str = ""

    @property
    def percents(self) -> tuple[int, ...]:
        return STAGE_PERCENTS[-len(self.images) :]

    @property
    def share_erased(self) -> float:
        """Of the ink's length."""
        steps = self.traces.steps
        return float(steps[np.isin(self.traces.stroke_numbers, list(self.erased))].sum() / steps.sum())

    def without(self, strokes: frozenset[int]) -> "StagedSketch":
        """Only their ink goes. The frame, the stages' moments and the features stay, as a saliency map assumes."""
        images = []
        for percent in self.percents:
            cut = self.traces.until(percent / 100)
            kept = ~np.isin(cut.stroke_numbers, list(strokes))
            starts, ends = segments(cut)
            images.append(rasterise(starts[kept], ends[kept], cut.sketch[kept], 1, STAGE_SIZE)[0])
        return replace(self, images=np.stack(images), erased=strokes)


def stage(drawing: Drawing) -> StagedSketch:
    """For strokes. `scan.py` stages an image."""
    traces = trace(drawing)
    stages = render_stages(traces)
    return StagedSketch("time" if drawing.timed else "ink_length", traces, stages.images[0], stages.features[0])
