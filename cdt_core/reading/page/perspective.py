"""Squaring up a sheet of paper that was photographed at an angle."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.page.ink import paper_of, shrink, shrink_factor, square

_SEARCH_SIZE = 400
_SMALLEST_SHEET = 0.15
_EDGE_TRIM = 0.012


def sheet_corners(page: Pixels) -> Floats | None:
    """The paper's corners, clockwise from the top left, if it lies whole on a darker ground."""
    paper = paper_of(shrink(page, _SEARCH_SIZE), 9)
    edges = cv2.Canny((60 * np.log(paper + np.float32(8)) - 124).astype(np.uint8), 12, 36)
    count, regions, stats, _ = cv2.connectedComponentsWithStats(255 - cv2.dilate(edges, square(3)), connectivity=4)
    # A shadow's edge may cut the sheet in two, so take every large region that stays off the border.
    on_border = {*regions[0], *regions[-1], *regions[:, 0], *regions[:, -1]}
    inner = [i for i in range(1, count) if i not in on_border and stats[i, cv2.CC_STAT_AREA] > 0.02 * paper.size]
    if not inner:
        return None
    inside = np.isin(regions, inner).astype(np.uint8)
    hull = cv2.convexHull(cv2.findNonZero(inside))
    area = cv2.contourArea(hull)
    if area < _SMALLEST_SHEET * paper.size or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if len(corners) != 4 or cv2.contourArea(corners) > 1.04 * area:
        return None
    around = cv2.dilate(inside, square(15)) > cv2.dilate(inside, square(9))
    if not around.any() or np.median(paper[around]) > 0.92 * np.median(paper[inside > 0]):
        return None
    middle = corners.mean(axis=0)
    corners = corners[np.argsort(np.arctan2(*(corners - middle).T[::-1]))]
    corners = np.roll(corners, -int(np.argmin(corners.sum(axis=1))), axis=0)
    return (middle + (corners - middle) * (1 - _EDGE_TRIM) + 0.5) * shrink_factor(page, _SEARCH_SIZE)


def squaring(corners: Floats, longest: int) -> tuple[Floats, tuple[int, int]]:
    """The homography from the photo to a flat sheet no longer than `longest`, and that sheet's size."""
    top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    sides = np.array([top + bottom, left + right]) / 2
    width, height = (sides * min(1, longest / sides.max())).astype(int)
    flat = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    return cv2.getPerspectiveTransform(corners.astype(np.float32), flat), (int(width), int(height))
