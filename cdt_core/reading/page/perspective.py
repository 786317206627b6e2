"""Squaring up a sheet of paper that was photographed at an angle."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.page.ink import paper_of, shrink, shrink_factor, square

_SEARCH_SIZE = 400
# Shares of the photo: the smallest sheet, and the smallest piece into which a shadow's edge may cut it.
_MIN_SHEET, _MIN_PIECE = 0.15, 0.02
# A sheet fills its four corners but for this much, and the ground is at most this share as light.
_MAX_CORNER_EXCESS, _MAX_GROUND_LIGHT = 1.04, 0.92
_EDGE_TRIM = 0.012


def sheet_corners(page: Pixels) -> Floats | None:
    """The paper's corners (4, 2), clockwise from the top left, if it lies whole on a darker ground."""
    paper = paper_of(shrink(page, _SEARCH_SIZE), 9)
    inside = _enclosed_by_edges(paper)
    if not inside.any() or not _lies_on_a_darker_ground(inside, paper):
        return None
    hull = cv2.convexHull(cv2.findNonZero(inside))
    area = cv2.contourArea(hull)
    if area < _MIN_SHEET * paper.size or len(hull) < 4:
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if len(corners) != 4 or cv2.contourArea(corners) > _MAX_CORNER_EXCESS * area:
        return None
    middle = corners.mean(axis=0)
    across, down = (corners - middle).T
    corners = corners[np.argsort(np.arctan2(down, across))]
    corners = np.roll(corners, -int(np.argmin(corners.sum(axis=1))), axis=0)
    return (middle + (corners - middle) * (1 - _EDGE_TRIM) + 0.5) * shrink_factor(page, _SEARCH_SIZE)


def _enclosed_by_edges(paper: Pixels) -> Pixels:
    """1 on every large region that stays off the border."""
    # On a log scale, stretched to fill a byte, an edge is as strong in shadow as in light.
    log_light = (60 * np.log(paper + np.float32(8)) - 124).astype(np.uint8)
    edges = cv2.dilate(cv2.Canny(log_light, 12, 36), square(3))
    if not edges.any():
        return edges
    _, regions, stats, _ = cv2.connectedComponentsWithStats(255 - edges, connectivity=4)
    kept = stats[:, cv2.CC_STAT_AREA] > _MIN_PIECE * paper.size
    kept[np.concatenate([[0], regions[0], regions[-1], regions[:, 0], regions[:, -1]])] = False
    return kept.astype(np.uint8).take(regions)


def _lies_on_a_darker_ground(inside: Pixels, paper: Pixels) -> bool:
    around = cv2.dilate(inside, square(15)) > cv2.dilate(inside, square(9))
    return bool(around.any() and np.median(paper[around]) <= _MAX_GROUND_LIGHT * np.median(paper[inside > 0]))


def squaring(corners: Floats, longest: int) -> tuple[Floats, tuple[int, int]]:
    """The homography from the photo to a flat sheet no longer than `longest`, and that sheet's size."""
    top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    sides = np.array([top + bottom, left + right]) / 2
    width, height = (sides * min(1, longest / sides.max())).astype(int)
    flat = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    return cv2.getPerspectiveTransform(corners.astype(np.float32), flat), (int(width), int(height))
