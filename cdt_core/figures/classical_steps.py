"""The working of the pipeline of Suermann et al., as pictures."""

import math

import cv2
import numpy as np

from cdt_core.clock.elements import SHEET_SIZE, Point
from cdt_core.drawing.drawing import Pixels
from cdt_core.figures.canvas import BLUE, GREY, INDIGO, PURPLE, Canvas
from cdt_core.reading.evidence import ClassicalEvidence, PolarView

_FADE = 0.45
_MIN_CROPS_ACROSS = 4
# Shares of a cell of the grid of crops: the crop's side, and where its label lies.
_CROP_SIDE, _LABEL_DOWN = 0.66, 0.84
_POLAR_SIDE = 720


def rejected_marks(evidence: ClassicalEvidence) -> Pixels:
    canvas = Canvas(evidence.images.cropped, _FADE)
    for box in evidence.rejected:
        canvas.box(Point(*box.centre), box.width + 4, box.height + 4, PURPLE)
    return canvas.pixels


def digit_crops(evidence: ClassicalEvidence) -> Pixels:
    """A grid, in the digits' order round the dial."""
    middle = Point(*np.array(evidence.images.cropped.shape) / 2)
    read = zip(evidence.digits, evidence.crops, strict=True)
    clockwise = sorted(read, key=lambda pair: middle.bearing_to(Point(*pair[0].centre)))
    across = max(math.ceil(math.sqrt(len(clockwise))), _MIN_CROPS_ACROSS)
    cell = SHEET_SIZE // across
    side = round(_CROP_SIDE * cell)
    canvas = Canvas(np.full((SHEET_SIZE, SHEET_SIZE), 255, np.uint8))
    for index, (digit, crop) in enumerate(clockwise):
        left, top = index % across * cell, index // across * cell
        x, y = left + (cell - side) // 2, top + 4
        canvas.pixels[y : y + side, x : x + side] = cv2.resize(crop, (side, side), interpolation=cv2.INTER_NEAREST)[
            ..., None
        ]
        label = f"{digit.number}: {digit.confidence:.0%}"
        canvas.text(label, Point(left + cell / 2, top + _LABEL_DOWN * cell), BLUE, _MIN_CROPS_ACROSS / across * 1.15)
    return canvas.pixels


def joined_digits(evidence: ClassicalEvidence) -> Pixels:
    canvas = Canvas(evidence.images.cropped, _FADE)
    middle = Point(*np.array(evidence.images.cropped.shape) / 2)
    for box in evidence.digits:
        canvas.box(Point(*box.centre), box.width + 2, box.height + 2, GREY)
    for box in evidence.numbers:
        if box not in evidence.digits:
            centre = Point(*box.centre)
            canvas.box(centre, box.width + 12, box.height + 12, BLUE)
            canvas.text(str(box.number), centre.towards(middle, max(box.width, box.height) / 2 + 28), BLUE)
    return canvas.pixels


def polar_lines(polar: PolarView) -> Pixels:
    canvas = _polar_canvas(polar)
    height, width = polar.image.shape
    scale = np.array([_POLAR_SIDE / width, _POLAR_SIDE / height])
    for start, end in polar.lines.reshape(-1, 2, 2) * scale:
        canvas.line(Point(*start), Point(*end), INDIGO)
    return canvas.pixels


def polar_centroids(polar: PolarView) -> Pixels:
    """A dot at the angle of each line, and a level line at each cluster's mean."""
    canvas = _polar_canvas(polar)
    height, width = polar.image.shape
    for middle in polar.lines.reshape(-1, 2, 2).mean(axis=1) * [_POLAR_SIDE / width, _POLAR_SIDE / height]:
        canvas.ellipse(Point(*middle), 3, 3, 0, INDIGO, 6)
    for angle_deg in polar.centroids_deg:
        y = angle_deg * _POLAR_SIDE / height
        canvas.line(Point(0, y), Point(_POLAR_SIDE, y), BLUE, 4)
        canvas.text(f"{angle_deg:.0f} degrees", Point(0.8 * _POLAR_SIDE, y), BLUE, 1.2)
    return canvas.pixels


def _polar_canvas(polar: PolarView) -> Canvas:
    return Canvas(cv2.resize(255 - polar.image, (_POLAR_SIDE, _POLAR_SIDE)), _FADE)
