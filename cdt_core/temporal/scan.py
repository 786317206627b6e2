"""An image made ready for the scan network."""

import cv2

from cdt_core.drawing.drawing import Drawing, Pixels, Stroke
from cdt_core.drawing.features import stroke_features
from cdt_core.drawing.skeleton import centre_lines
from cdt_core.drawing.stages import render
from cdt_core.drawing.traces import trace
from cdt_core.temporal.sketch import StagedSketch

_THINNING_SIZE, _MAX_INK_LEVEL = 256, 200


def stage_picture(picture: Pixels) -> StagedSketch:
    """A clean crop, thinned and drawn again as strokes are, so that pen width makes no difference."""
    ink = cv2.resize(picture, (_THINNING_SIZE, _THINNING_SIZE), interpolation=cv2.INTER_AREA) < _MAX_INK_LEVEL
    traces = trace(Drawing(tuple(Stroke(line) for line in centre_lines(ink))))
    return StagedSketch("scan", traces, render(traces), stroke_features(traces))
