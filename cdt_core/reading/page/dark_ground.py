"""Light lines on a dark ground: a whole page of them, or a dark pad within a screenshot."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.page.ink import shrink, shrink_factor, square

_SEARCH_SIZE_PX = 500
# In pixels of the page at that size: a median over this width leaves the ground alone.
_GROUND_WINDOW_PX = 15
_PANEL_EDGE_PX = 5
# Grey levels: ground that is plainly paper, and the least by which a line stands out.
_PLAINLY_PAPER = 190
_MIN_LINE_CONTRAST = 20
# Light marks must outweigh dark ones by this ratio, and cover this share. A sheet's corners on a table are too few.
_MIN_LIGHT_OVER_DARK = 1.3
_MIN_LINE_COVER = 0.0015
# A panel covers this share of the page, and this share of it is one dark grey. A table round a sheet, or a patch of
# hatching, has more that is light.
_MIN_PANEL_SHARE = 0.02
_MIN_BARE_SHARE = 0.8


def is_light_on_dark(page: Pixels) -> bool:
    small = shrink(page, _SEARCH_SIZE_PX)
    if np.median(small[::3, ::3]) > _PLAINLY_PAPER:
        return False
    return _has_light_lines(small, cv2.medianBlur(small, _GROUND_WINDOW_PX))


def dark_panels(page: Pixels) -> list[np.ndarray]:
    """The outline (n, 1, 2) of each dark area that has light lines on it, in the page's pixels."""
    small = shrink(page, _SEARCH_SIZE_PX)
    if np.mean(small < _PLAINLY_PAPER) < _MIN_PANEL_SHARE:
        return []
    ground = cv2.medianBlur(small, _GROUND_WINDOW_PX)
    dark = (ground < _PLAINLY_PAPER).view(np.uint8)
    panels = []
    for outline in map(cv2.convexHull, cv2.findContours(dark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]):
        if cv2.contourArea(outline) < _MIN_PANEL_SHARE * small.size:
            continue
        inside = cv2.erode(cv2.fillConvexPoly(np.zeros_like(dark), outline, 1), square(_PANEL_EDGE_PX)) > 0
        if inside.any() and _is_mostly_bare(small[inside]) and _has_light_lines(small[inside], ground[inside]):
            panels.append((outline + 0.5) * shrink_factor(page, _SEARCH_SIZE_PX))
    return panels


def with_panel_inverted(page: Pixels, outline: np.ndarray) -> Pixels:
    """Its ground becomes white. So does a band along its edge, which would otherwise be left as a frame."""
    scale = shrink_factor(page, _SEARCH_SIZE_PX)
    corners = [np.rint(outline).astype(np.int32)]
    inside = cv2.fillPoly(np.zeros_like(page), corners, 1) > 0
    ground = int(np.median(page[inside]))
    inverted = np.where(inside, 255 - cv2.subtract(page, ground), page)
    cv2.polylines(inverted, corners, True, 255, round(_PANEL_EDGE_PX * scale))
    # The median has rounded the panel's corners off.
    beside = cv2.polylines(np.zeros_like(page), corners, True, 1, round(_GROUND_WINDOW_PX * scale)) > 0
    inverted[beside & ~inside] = 255
    return inverted


def _is_mostly_bare(greys: Pixels) -> bool:
    usual = np.median(greys)
    return bool(usual < _PLAINLY_PAPER and np.mean(np.abs(greys - usual) < _MIN_LINE_CONTRAST) > _MIN_BARE_SHARE)


def _has_light_lines(greys: Pixels, ground: Pixels) -> bool:
    """Lines are thin, so they are whichever way the greys depart from their local median, `ground`."""
    lighter, darker = cv2.subtract(greys, ground), cv2.subtract(ground, greys)
    is_lighter = cv2.norm(lighter) > _MIN_LIGHT_OVER_DARK * cv2.norm(darker)
    return is_lighter and bool(np.mean(lighter > _MIN_LINE_CONTRAST) > _MIN_LINE_COVER)
