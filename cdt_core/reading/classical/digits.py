"""Contours to numerals: filtering, the digit CNN, pairing into 10 to 12, and position correction."""

import math
from dataclasses import replace
from itertools import permutations

import cv2
import numpy as np
import torch

from cdt_core.clock.elements import Alternative, Face, Numeral, Point
from cdt_core.clock.paper_boxes import in_box
from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.classical.digit_network import NOT_A_DIGIT, frame_like_mnist
from cdt_core.reading.classical.face import CROP_SIZE, to_sheet
from cdt_core.reading.evidence import Contour, Preprocessed, Rejection

# Shares of the face's diameter.
MIN_SIZE, MAX_SIZE, MIN_FROM_CENTRE, MAX_PAIR_GAP = 0.025, 0.24, 0.2, 0.045
MAX_WIDTH_OVER_HEIGHT = 2.2
# Two digits are on one line if their middles differ by less than this share of their height.
MAX_PAIR_RISE = 0.6
# (as read, the numeral whose box it lies in): a 4 in the 1's box is a 1.
POSITION_CORRECTIONS = ((4, 1), (9, 4))
_CROP_PADDING_PX, _SIZE_PER_PEN_PX = 4, 20


def find_digits(images: Preprocessed, network: torch.nn.Module) -> tuple[list[Contour], list[Contour]]:
    """The contours read as digits, and those rejected."""
    outlines, hierarchy = cv2.findContours(images.gaps_filled, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    candidates, rejected = [], []
    for index, outline in enumerate(outlines):
        if hierarchy.reshape(-1, 4)[index, 3] >= 0:
            continue  # a hole in another contour
        contour = Contour(*cv2.boundingRect(outline))
        if rejection := _rejection(contour):
            rejected.append(replace(contour, rejection=rejection))
        else:
            candidates.append(contour)
    if not candidates:
        return [], rejected

    crops = np.stack([digit_crop(images, contour) for contour in candidates])
    with torch.inference_mode():
        confidences, labels = network(torch.from_numpy(crops)[:, None] / 255).softmax(dim=1).max(dim=1)
    digits = []
    for contour, label, confidence in zip(candidates, labels.tolist(), confidences.tolist(), strict=True):
        if label == NOT_A_DIGIT:
            rejected.append(replace(contour, rejection=Rejection.NOT_A_DIGIT))
        else:
            digits.append(replace(contour, number=label, confidence=confidence))
    return digits, rejected


def digit_crop(images: Preprocessed, contour: Contour) -> Pixels:
    """(28, 28): bright, about as thick as MNIST's pen, and framed as MNIST is."""
    box = images.cropped[contour.y : contour.y + contour.height, contour.x : contour.x + contour.width]
    pen_px = max(contour.width, contour.height) // _SIZE_PER_PEN_PX + 1
    return frame_like_mnist(cv2.dilate(np.pad(255 - box, _CROP_PADDING_PX), np.ones((pen_px, pen_px), np.uint8)))


def _rejection(contour: Contour) -> Rejection | None:
    size = max(contour.width, contour.height) / CROP_SIZE
    if size < MIN_SIZE:
        return Rejection.TOO_SMALL
    if size > MAX_SIZE:
        return Rejection.TOO_LARGE
    if contour.width > MAX_WIDTH_OVER_HEIGHT * contour.height:
        return Rejection.TOO_FLAT
    if math.dist(contour.centre, (CROP_SIZE / 2, CROP_SIZE / 2)) < MIN_FROM_CENTRE * CROP_SIZE:
        return Rejection.NEAR_THE_CENTRE
    return None


def pair_up(digits: list[Contour]) -> list[Contour]:
    """Join each 1 with a 0, 1 or 2 close on its right, nearest pairs first. The joined numbers come first."""
    free, numbers = list(digits), []
    for left, right in sorted(permutations(digits, 2), key=lambda pair: _gap_px(*pair)):
        if left in free and right in free and _make_one_number(left, right):
            free.remove(left)
            free.remove(right)
            top, bottom = min(left.y, right.y), max(left.y + left.height, right.y + right.height)
            width = right.x + right.width - left.x
            numbers.append(
                Contour(left.x, top, width, bottom - top, 10 + _value_of(right), left.confidence * right.confidence)
            )
    return numbers + free


def _gap_px(left: Contour, right: Contour) -> int:
    return right.x - left.x - left.width


def _make_one_number(left: Contour, right: Contour) -> bool:
    level = abs(left.centre[1] - right.centre[1]) < MAX_PAIR_RISE * max(left.height, right.height)
    beside = right.x > left.x and _gap_px(left, right) < MAX_PAIR_GAP * CROP_SIZE
    return level and beside and _value_of(left) == 1 and _value_of(right) <= 2


def _value_of(contour: Contour) -> int:
    """The paper's own correction: nothing in the upper half of a clock looks like a 7, so there it is a 1."""
    in_upper_half = contour.centre[1] < CROP_SIZE / 2
    return 1 if contour.number == 7 and in_upper_half else contour.number


def to_numerals(numbers: list[Contour], face: Face) -> tuple[Numeral, ...]:
    """On the sheet, with position correction. A lone 0 is no numeral, so it is illegible."""
    numerals, scale = [], 2 * face.radius / CROP_SIZE
    for index, contour in enumerate(numbers):
        centre, read = to_sheet(face, *contour.centre), contour.number or None
        value = _corrected(_value_of(contour) or None, face.to_dial(centre))
        by_shape = (Alternative(read, contour.confidence),)
        width, height = contour.width * scale, contour.height * scale
        numerals.append(Numeral(index, value, centre, width, height, contour.confidence, by_shape))
    return tuple(numerals)


def _corrected(read: int | None, on_dial: Point) -> int | None:
    for seen, due in POSITION_CORRECTIONS:
        if read == seen and in_box(due, on_dial):
            return due
    return read
