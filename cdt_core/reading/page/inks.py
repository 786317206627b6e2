"""Several inks on one clock: bringing each to full strength, so that none is lost."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.page import ink
from cdt_core.reading.page.pieces import Pieces

# A pixel this close to a darker line may be that line's blurred edge. In a coarse scan, that goes by its own pixels.
_EDGE_REACH_PX = 9
_EDGE_REACH_SCAN_PIXELS = 4
_EDGE_SHARE = 0.5
# Ink is pale if its core is under this share of the main ink's darkness.
_PALE_SHARE = 0.62
# Anything fainter than this share of it, or than this many times the paper's grain, is a smudge or was rubbed out.
_FAINTEST_SHARE = 0.1
_FAINTEST_OVER_NOISE = 2.0
# A piece that is shorter than this many times the edge's reach is no stroke of a numeral or a hand.
_MIN_STROKE_REACHES = 1.8
# By how many grey levels the red and the green of a yellow ink exceed its blue.
_MIN_YELLOWNESS = 60


def with_pale_ink_darkened(values: Pixels, level: float, noise: float, scan_pixel_px: float) -> Pixels:
    """Darkness (768, 768), with each stroke of a paler ink made as dark as the main ink, whose core has `level`.

    The networks take faint marks beside dark ones for show-through, and would pass over pencil beside pen.
    """
    faintest = max(_FAINTEST_SHARE * level, _FAINTEST_OVER_NOISE * noise)
    reach_px = max(_EDGE_REACH_PX, _EDGE_REACH_SCAN_PIXELS * scan_pixel_px)
    core = cv2.dilate(values, ink.square(reach_px))
    is_stroke = (values > faintest) & (values > cv2.convertScaleAbs(core, alpha=_EDGE_SHARE))
    pale = Pieces.of((is_stroke & (core < _PALE_SHARE * level)).view(np.uint8))
    pale = pale.only(pale.extents >= _MIN_STROKE_REACHES * reach_px)
    if not len(pale.areas):
        return values
    gains = np.ones(values.shape, np.float32)
    gains.put(pale.pixels, (level * pale.areas / pale.sums(pale.under(core)))[pale.owners])
    # A stroke's soft edge, and its end where it meets a darker line, share its gain.
    darkened = values * cv2.dilate(gains, ink.square(reach_px))
    return np.maximum(values, np.minimum(darkened, level).astype(np.uint8))


def with_yellow_darkened(page: Pixels, colours: Pixels) -> Pixels:
    """Yellow is nearly as light as paper, so in grey alone it would be lost."""
    red, green, blue = cv2.split(colours)
    yellowness = cv2.subtract(cv2.min(red, green), blue)
    if yellowness.max() < _MIN_YELLOWNESS:
        return page
    return cv2.subtract(page, cv2.resize(yellowness // 2, page.shape[::-1]))
