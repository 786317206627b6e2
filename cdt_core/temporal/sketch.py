"""A drawing made ready for the stage networks."""

from dataclasses import dataclass
from typing import Literal

import cv2

from cdt_core.drawing.drawing import Drawing, Floats, Pixels, Stroke
from cdt_core.drawing.features import stroke_features
from cdt_core.drawing.skeleton import centre_lines
from cdt_core.drawing.stages import STAGE_PERCENTS, render, render_stages
from cdt_core.drawing.traces import Traces, trace
from cdt_core.reading.page.sheet import find_sheets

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
    if drawing.image is not None:
        return stage_picture(find_sheets(drawing)[0].picture)
    traces = trace(drawing)
    stages = render_stages(traces)
    return StagedSketch("time" if drawing.timed else "ink_length", traces, stages.images[0], stages.features[0])


def stage_picture(picture: Pixels) -> StagedSketch:
    """A clean crop, thinned and drawn again as strokes are, so that pen width makes no difference."""
    ink = cv2.resize(picture, (256, 256), interpolation=cv2.INTER_AREA) < 200
    traces = trace(Drawing(tuple(Stroke(line) for line in centre_lines(ink))))
    return StagedSketch("scan", traces, render(traces), stroke_features(traces))
