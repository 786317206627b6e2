"""A drawing made ready for the stage networks."""

from dataclasses import dataclass
from typing import Literal

from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.drawing.stages import STAGE_PERCENTS, render_stages
from cdt_core.drawing.traces import Traces, trace

Basis = Literal["time", "ink_length", "scan"]


@dataclass(frozen=True, eq=False)
class StagedSketch:
    """`images` (stages, 28, 28) and `features` (stages, 19). A scan has the finished stage alone."""

    basis: Basis
    traces: Traces
    images: Floats
    features: Floats

    @property
    def percents(self) -> tuple[int, ...]:
        return STAGE_PERCENTS[-len(self.images) :]


def stage(drawing: Drawing) -> StagedSketch:
    """For strokes. `scan.py` stages an image."""
    traces = trace(drawing)
    stages = render_stages(traces)
    return StagedSketch("time" if drawing.timed else "ink_length", traces, stages.images[0], stages.features[0])
