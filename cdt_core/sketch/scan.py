"""An image made ready for the scan network."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Drawing, Pixels, Stroke
from cdt_core.drawing.features import stroke_features
from cdt_core.drawing.skeleton import centre_lines
from cdt_core.drawing.stages import render
from cdt_core.drawing.traces import trace
from cdt_core.errors import BlankError
from cdt_core.reading.page import ink
from cdt_core.reading.page.dark_ground import is_light_on_dark
from cdt_core.sketch.staged import StagedSketch

_THINNING_SIZE, _MAX_INK_LEVEL = 256, 200
_PAGE_SIZE, _MARGIN = 800, 1.08
# A mark wider than this share of the page is a shadow.
_MAX_LINE = 1 / 12


def whole_drawing(page: Pixels) -> Pixels:
    """All the ink on a page, as a clean square crop. Unlike a clock's, it keeps what looks like ruling or print."""
    small = ink.shrink(page, _PAGE_SIZE)
    if is_light_on_dark(small):
        small = 255 - small
    dark = ink.darkness(small, _MAX_LINE * max(small.shape))
    level = ink.strength(dark.values, dark.noise)
    marked = (dark.values > level / 2).astype(np.uint8)
    if not level or not marked.any():
        raise BlankError("The page is blank.")
    x, y, width, height = cv2.boundingRect(marked)
    side = round(_MARGIN * max(width, height))
    square = np.full((side, side), 255, np.uint8)
    left, top = (side - width) // 2, (side - height) // 2
    square[top : top + height, left : left + width] -= 255 * marked[y : y + height, x : x + width]
    return square


def stage_picture(picture: Pixels) -> StagedSketch:
    """A clean crop, thinned and drawn again as strokes are, so that pen width makes no difference."""
    inked = cv2.resize(picture, (_THINNING_SIZE, _THINNING_SIZE), interpolation=cv2.INTER_AREA) < _MAX_INK_LEVEL
    traces = trace(Drawing(tuple(Stroke(line) for line in centre_lines(inked))))
    return StagedSketch("scan", traces, render(traces), stroke_features(traces))
