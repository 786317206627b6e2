"""The Hough circle, the crop, and the paper's three preprocessed images."""

import math

import cv2
import numpy as np

from cdt_core.clock.elements import SHEET_SIZE, Face, Point
from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.evidence import Preprocessed

CROP_SIZE = 512
# Shares of a side: the radii that are sought, the one assumed if none is found, and the disc that leaves out the rim.
_MIN_RADIUS, _MAX_RADIUS, _ASSUMED_RADIUS, _INSIDE_THE_RIM = 0.25, 0.52, 0.48, 0.485
_GAP_BLUR_PX, _GAP_LEVEL, _THICKENING_PX = 1.2, 70, 5
_INK_LEVEL, _ON_INK_PX, _MIN_SHARE_ON_INK = 128, 13, 0.95


def find_circle(picture: Pixels) -> Face:
    """The paper's Hough circle, which is exact on the printed circles for which it was designed.

    On a free-hand outline it follows one stretch of the line, and misses the centre. There, the circle with the
    centroid and the area of the outline's convex hull takes its place.
    """
    hough = _hough_circle(picture)
    if hough.kind == "absent":
        return hough
    ink = (picture < _INK_LEVEL).astype(np.uint8)
    if _share_on_ink(hough, ink) >= _MIN_SHARE_ON_INK:
        return hough
    outlines, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    # The outline may be in several pieces.
    long_pieces = [one for one in outlines if max(cv2.boundingRect(one)[2:]) > _MIN_RADIUS * SHEET_SIZE]
    if not long_pieces:
        return hough
    hull = cv2.moments(cv2.convexHull(np.vstack(long_pieces)))
    radius = math.sqrt(hull["m00"] / math.pi)
    if radius < _MIN_RADIUS * SHEET_SIZE:
        return hough
    return Face(Point(hull["m10"] / hull["m00"], hull["m01"] / hull["m00"]), radius)


def _share_on_ink(face: Face, ink: Pixels) -> float:
    near_ink = cv2.dilate(ink, np.ones((_ON_INK_PX, _ON_INK_PX), np.uint8))
    circle = cv2.circle(np.zeros_like(ink), (round(face.centre.x), round(face.centre.y)), round(face.radius), 1)
    return float(near_ink[circle > 0].mean())


def _hough_circle(picture: Pixels) -> Face:
    """The strongest one, sought at half size."""
    half = cv2.GaussianBlur(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), (0, 0), 2)
    side = len(half)
    found = cv2.HoughCircles(
        half,
        cv2.HOUGH_GRADIENT,
        dp=1.5,
        minDist=side,
        param1=60,
        param2=25,
        minRadius=int(_MIN_RADIUS * side),
        maxRadius=int(_MAX_RADIUS * side),
    )
    if found is None or not found.size:
        return Face(Point(SHEET_SIZE / 2, SHEET_SIZE / 2), _ASSUMED_RADIUS * SHEET_SIZE, "absent", closure=0.0)
    x, y, radius = (2 * float(value) for value in found.reshape(-1, 3)[0])
    return Face(Point(x, y), radius)


def preprocess(picture: Pixels, face: Face) -> Preprocessed:
    scale = CROP_SIZE / (2 * face.radius)
    to_crop = np.array(
        [[scale, 0, CROP_SIZE / 2 - scale * face.centre.x], [0, scale, CROP_SIZE / 2 - scale * face.centre.y]]
    )
    cropped = cv2.warpAffine(picture, to_crop, (CROP_SIZE, CROP_SIZE), borderValue=255)
    disc = cv2.circle(
        np.zeros_like(cropped), (CROP_SIZE // 2, CROP_SIZE // 2), int(_INSIDE_THE_RIM * CROP_SIZE), 255, -1
    )
    ink = cv2.threshold(cropped, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1] & disc
    filled = cv2.threshold(cv2.GaussianBlur(ink, (0, 0), _GAP_BLUR_PX), _GAP_LEVEL, 255, cv2.THRESH_BINARY)[1]
    return Preprocessed(cropped, cv2.dilate(ink, np.ones((_THICKENING_PX, _THICKENING_PX), np.uint8)), filled)


def to_sheet(face: Face, x: float, y: float) -> Point:
    """From the crop's pixels to the sheet's."""
    scale = 2 * face.radius / CROP_SIZE
    return Point(face.centre.x + (x - CROP_SIZE / 2) * scale, face.centre.y + (y - CROP_SIZE / 2) * scale)
