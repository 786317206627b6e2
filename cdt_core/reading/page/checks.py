"""What can be told of a cut-out clock before it is read: whether it is legible, and whole."""

import cv2
import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.elements import turn_between
from cdt_core.clock.statements import Doubt
from cdt_core.drawing.drawing import Pixels
from cdt_core.errors import UnreadableError
from cdt_core.reading.page.clock_ink import ClockInk
from cdt_core.reading.page.cut_out import CutOut
from cdt_core.reading.page.ink import square, strength
from cdt_core.reading.page.layout import Layout
from cdt_core.reading.page.sheet import half_size_ink

MIN_READABLE_WIDTH_PX = 110
# Shares of the sheet: more ink than this is a picture, and a wider line than this is a blur.
_MAX_INK, _MAX_LINE_WIDTH = 0.3, 0.03
# A line's grey edge, in pixels of the half-size sheet. A wider one is a thumbnail blown up, or out of focus.
_MAX_EDGE_WIDTH_PX, _DARKEST_GREY, _LIGHTEST_GREY = 3.0, 76, 229
# A face that the image's edge cuts along a chord of this share of its width may have lost a numeral.
_MAX_CUT_CHORD = 0.5
_EDGE_PX = 2.5
# Folds and frames are about level or upright, and a fold is far paler than a pen.
_MIN_STRIKE_SLANT_DEG = 15
_MIN_STRIKE_DARKNESS_SHARE = 0.6


def legibility_doubts(cut: CutOut) -> list[Doubt]:
    marked = half_size_ink(cut.picture)
    if cut.width_px < MIN_READABLE_WIDTH_PX:
        return [Doubt(DoubtCode.TOO_SMALL, {"width_px": cut.width_px}, {"min_width_px": MIN_READABLE_WIDTH_PX})]
    if marked.mean() > _MAX_INK:
        raise UnreadableError("This looks like a photograph or a dense page, not a line drawing of a clock.")
    # A line's width is twice its area over its outline.
    outline = cv2.countNonZero(marked - cv2.erode(marked, square(3)))
    is_thick = 2 * cv2.countNonZero(marked) > _MAX_LINE_WIDTH * len(marked) * outline
    grey_count = np.count_nonzero(cv2.inRange(cut.picture, (_DARKEST_GREY,), (_LIGHTEST_GREY,))[::2, ::2])
    if is_thick or grey_count > _MAX_EDGE_WIDTH_PX * outline:
        return [Doubt(DoubtCode.BLURRED)]
    return []


def is_struck_through(clock: ClockInk, layout: Layout) -> bool:
    """Whether a line that was erased from the clock looks like a stroke of the pen."""
    for line in clock.lines:
        across, down = line.ends[1] - line.ends[0]
        slant_deg = abs(turn_between(0, np.degrees(np.arctan2(down, across)), full=90))
        pen_darkness = strength(layout.darkness * clock.mask, noise=0)
        if slant_deg >= _MIN_STRIKE_SLANT_DEG and line.darkness >= _MIN_STRIKE_DARKNESS_SHARE * pen_darkness:
            return True
    return False


def runs_off_the_image(mask: Pixels, layout: Layout) -> bool:
    """Whether the clock's ink meets one edge of the image at places far apart, with paper between them."""
    rows, columns = np.divmod(np.flatnonzero(mask > 0), mask.shape[1])
    points = cv2.perspectiveTransform(np.dstack([columns, rows]).astype(float), layout.to_page)[0]
    pixel = float(np.hypot(*layout.to_page[:2, 0]))
    size = max(np.ptp(points[:, 0]), np.ptp(points[:, 1]))
    for axis, side in enumerate(layout.page.shape[::-1]):
        for edge in (0, side - 1):
            touching = np.sort(points[np.abs(points[:, axis] - edge) < _EDGE_PX * pixel, 1 - axis])
            chord = np.ptp(touching) if len(touching) else 0
            if chord > _MAX_CUT_CHORD * size and np.diff(touching).max() > chord / 4:
                return True
    return False
