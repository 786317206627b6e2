"""Contours to numerals: filtering, the digit CNN, pairing into 10 to 12, and position correction."""

import math
from dataclasses import dataclass, replace
from itertools import permutations

import cv2
import numpy as np
import torch

from cdt_core.clock.elements import Alternative, Face, Numeral
from cdt_core.clock.paper_boxes import in_box
from cdt_core.reading.classical.digit_network import NOT_A_DIGIT, frame_like_mnist
from cdt_core.reading.classical.face import CROP_SIZE, Preprocessed, to_page

# Shares of the face's diameter, but for the aspect, which is width over height.
_SMALLEST, _LARGEST, _WIDEST_ASPECT, _NEAREST_TO_CENTRE = 0.025, 0.24, 2.2, 0.2
_WIDEST_PAIR_GAP = 0.045
# (as read, the numeral whose box it lies in): a 7 in the 1's box is a 1.
_POSITION_CORRECTIONS = ((7, 1), (4, 1), (9, 4))


@dataclass(frozen=True)
class Box:
    """A contour's box in the crop. `verdict` is why it was rejected, or the digit read."""

    x: int
    y: int
    width: int
    height: int
    verdict: str = ""
    confidence: float = 0.0


def find_digits(images: Preprocessed, network: torch.nn.Module) -> tuple[list[Box], list[Box]]:
    """The contours read as digits, and those rejected."""
    outlines, family = cv2.findContours(images.gaps_filled, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [Box(*cv2.boundingRect(one)) for i, one in enumerate(outlines) if family.reshape(-1, 4)[i, 3] < 0]
    rejected = [replace(box, verdict=reason) for box in boxes if (reason := _objection(box))]
    candidates = [box for box in boxes if not _objection(box)]
    if not candidates:
        return [], rejected
    crops = [digit_crop(images, box) for box in candidates]
    with torch.inference_mode():
        confidences, digits = network(torch.from_numpy(np.stack(crops))[:, None] / 255).softmax(dim=1).max(dim=1)
    read = [
        replace(b, verdict=str(int(d)), confidence=float(c))
        for b, d, c in zip(candidates, digits, confidences, strict=True)
    ]
    rejected += [replace(box, verdict="not a digit") for box in read if box.verdict == str(NOT_A_DIGIT)]
    return [box for box in read if box.verdict != str(NOT_A_DIGIT)], rejected


def digit_crop(images: Preprocessed, box: Box) -> np.ndarray:
    """Bright, about as thick as MNIST's pen, and framed as MNIST is."""
    crop = np.pad(255 - images.cropped[box.y : box.y + box.height, box.x : box.x + box.width], 4)
    return frame_like_mnist(cv2.dilate(crop, np.ones((max(box.width, box.height) // 20 + 1,) * 2, np.uint8)))


def _objection(box: Box) -> str:
    size = max(box.width, box.height) / CROP_SIZE
    from_centre = math.hypot(box.x + (box.width - CROP_SIZE) / 2, box.y + (box.height - CROP_SIZE) / 2) / CROP_SIZE
    objections = {
        "too small": size < _SMALLEST,
        "too large": size > _LARGEST,
        "too flat": box.width > _WIDEST_ASPECT * box.height,
        "near the centre": from_centre < _NEAREST_TO_CENTRE,
    }
    return next((reason for reason, holds in objections.items() if holds), "")


def pair_up(digits: list[Box]) -> list[Box]:
    """Join each 1 with a 0, 1 or 2 close on its right, nearest pairs first."""

    def gap(pair: tuple[Box, Box]) -> int:
        return pair[1].x - pair[0].x - pair[0].width

    free, numbers = list(digits), []
    for one, other in sorted(permutations(digits, 2), key=gap):
        level = abs(one.y + one.height / 2 - other.y - other.height / 2) < 0.6 * max(one.height, other.height)
        beside = level and other.x > one.x and gap((one, other)) < _WIDEST_PAIR_GAP * CROP_SIZE
        if beside and one.verdict == "1" and other.verdict in "012" and one in free and other in free:
            free = [box for box in free if box not in (one, other)]
            top, bottom = min(one.y, other.y), max(one.y + one.height, other.y + other.height)
            width = other.x + other.width - one.x
            numbers.append(Box(one.x, top, width, bottom - top, "1" + other.verdict, one.confidence * other.confidence))
    return numbers + free


def to_numerals(numbers: list[Box], face: Face) -> tuple[Numeral, ...]:
    """On the page, with position correction. A lone 0 is no numeral, so it is illegible."""
    numerals, scale = [], 2 * face.radius / CROP_SIZE
    for index, box in enumerate(numbers):
        centre, read = to_page(face, box.x + box.width / 2, box.y + box.height / 2), int(box.verdict) or None
        value = next(
            (due for seen, due in _POSITION_CORRECTIONS if seen == read and in_box(due, face.to_dial(centre))), read
        )
        by_shape = (Alternative(read, box.confidence),)
        numerals.append(Numeral(index, value, centre, box.width * scale, box.height * scale, box.confidence, by_shape))
    return tuple(numerals)
