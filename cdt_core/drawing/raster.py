"""Strokes as ink on a page."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Drawing, Floats, Pixels
from cdt_core.drawing.polyline import bounds

STROKE_PAGE_SIZE = 640
_PEN_WIDTH = 3.5
_SUBPIXEL_BITS = 4


@dataclass(frozen=True, eq=False)
class Placement:
    """Maps a drawing's own units to page pixels."""

    scale: float
    offset: Floats

    @classmethod
    def fitting(cls, lines: list[Floats], size: int, margin: float = 0.06) -> "Placement":
        low, high = bounds(lines)
        scale = size * (1 - 2 * margin) / (float((high - low).max()) or 1.0)
        return cls(scale, size / 2 - scale * (low + high) / 2)

    def __call__(self, points: Floats) -> Floats:
        return points * self.scale + self.offset


def draw_lines(
    canvas: np.ndarray, lines: Sequence[Floats], colour: int | tuple[int, ...], width: float, smooth: bool = True
) -> None:
    """Draw in place. A line of one point leaves a dot."""
    fixed = [np.rint(np.vstack([line, line[-1:]]) * 2**_SUBPIXEL_BITS).astype(np.int32) for line in lines]
    kind = cv2.LINE_AA if smooth else cv2.LINE_8
    cv2.polylines(canvas, fixed, False, colour, max(1, round(width - 1 if smooth else width)), kind, _SUBPIXEL_BITS)


def draw_page(lines: list[Floats], size: int, width: float) -> Pixels:
    """Black lines on a white square that they fill."""
    page = np.full((size, size), 255, np.uint8)
    if lines:
        place = Placement.fitting(lines, size)
        draw_lines(page, [place(line) for line in lines], 0, width)
    return page


def page_of(drawing: Drawing) -> Pixels:
    """The drawing as a grey page, whichever way it arrived."""
    return drawing.image if drawing.image is not None else draw_page(drawing.lines(), STROKE_PAGE_SIZE, _PEN_WIDTH)
