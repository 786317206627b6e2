"""A standard fax has half as many lines down as dots across. Converters often forget that, and squash the page."""

import math

import cv2
import numpy as np

from cdt_core.drawing.drawing import Pixels

STRETCH = 2
_WIDTH_DOTS = 1728
# At 3.85 lines a millimetre: a little under letter paper, to a little over legal.
_MIN_HEIGHT_LINES = 1000
_MAX_HEIGHT_LINES = 1450
_MIN_FACE_DOTS = 120  # 15 mm
# An oval fills π/4 of the box around it, and a frame all of it.
_MIN_OVAL_FILL = 0.68
_MAX_OVAL_FILL = 0.88


def has_standard_size(width: int, height: int) -> bool:
    """Whether a picture has as many pixels as a sheet that was faxed at standard resolution."""
    return width == _WIDTH_DOTS and _MIN_HEIGHT_LINES <= height <= _MAX_HEIGHT_LINES


def is_squashed(page: Pixels) -> bool:
    """Whether a picture (height, width), whose file says that its pixels are square, is a standard fax.

    Half a sheet at fine resolution has the same size, so a page whose face is rounder as it stands is left alone.
    """
    if not has_standard_size(*page.shape[::-1]):
        return False
    greys, counts = np.unique(page, return_counts=True)
    if len(greys) != 2:  # a fax is black and white
        return False
    face = _largest_oval(page == greys[counts.argmin()])
    return face is None or face[0] / face[1] > math.sqrt(STRETCH)


def _largest_oval(ink: np.ndarray) -> tuple[int, int] | None:
    """Its width and height in pixels. Marks that nearly touch count as one, since a fax breaks thin lines."""
    joined = cv2.dilate(ink.astype(np.uint8), np.ones((5, 5), np.uint8))
    ovals = []
    for outline in cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, _, width, height = cv2.boundingRect(outline)
        fill = cv2.contourArea(cv2.convexHull(outline)) / (width * height)
        if width >= _MIN_FACE_DOTS and _MIN_OVAL_FILL < fill < _MAX_OVAL_FILL:
            ovals.append((width, height))
    return max(ovals, key=min, default=None)
