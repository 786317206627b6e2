"""The patient's own ink, for a person to look at: not cleaned, darkened or thickened as it is for the reader."""

import cv2
import numpy as np

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.page.sheet import Sheet, half_size_ink

# Faint ink that the cleaning lost may lie a little beyond the rest.
_MARGIN_PX = SHEET_SIZE // 16
_JPEG_QUALITY = 85
_PAPER_SAMPLING_PX = 8


def as_scanned(sheet: Sheet) -> bytes | None:
    """A JPEG in the picture's pixels, or None for a recording.

    The paper around the clock is blanked, since the corners of the crop may hold the patient's name.
    """
    scan = sheet.scan
    if scan is None:
        return None
    pixels = scan.grey if scan.colours is None else _coloured(scan.grey, scan.colours)
    paper = np.median(pixels[::_PAPER_SAMPLING_PX, ::_PAPER_SAMPLING_PX], axis=(0, 1))
    blanked = cv2.add(np.zeros_like(pixels), (*np.broadcast_to(paper, 3).tolist(), 0))
    cv2.copyTo(pixels, _around_the_ink(sheet.picture) & scan.on_the_page, blanked)
    return cv2.imencode(".jpg", blanked, [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY])[1].tobytes()


def _coloured(grey: Pixels, colours: Pixels) -> Pixels:
    """BGR. The colours are kept at a lower resolution, so the detail is the grey picture's."""
    luma_and_chroma = cv2.cvtColor(np.ascontiguousarray(colours), cv2.COLOR_RGB2YCrCb)
    luma_and_chroma[..., 0] = grey
    return cv2.cvtColor(luma_and_chroma, cv2.COLOR_YCrCb2BGR)


def _around_the_ink(picture: Pixels) -> Pixels:
    """A mask of the ink's convex hull, with a margin."""
    mask = np.zeros(picture.shape, np.uint8)
    outlines, _ = cv2.findContours(half_size_ink(picture), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if outlines:
        hull = 2 * cv2.convexHull(np.concatenate(outlines))
        cv2.fillConvexPoly(mask, hull, 1)
        cv2.polylines(mask, [hull], True, 1, 2 * _MARGIN_PX)
    return mask
