"""Boxes that may hold a numeral. No two of them claim the same ink."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.detection import NO_INK, Detection

_MIN_PEAK, MAX_BOXES = 0.07, 48
# Arrowheads get promoted into an empty place unless the box has some numeral ink: pixels, and a share of all its ink.
_MIN_NUMERAL_PIXELS, _MIN_NUMERAL_SHARE = 3, 0.15
# The share of a box's numeral ink that likelier boxes may already hold.
_MAX_CLAIMED = 0.6
# Shares of the smaller box.
MUCH_OVERLAP, _MAX_OVERLAP = 0.15, 0.6
# Two marks may be one numeral if they share this much of their height, and the gap is under this share of it.
_MIN_JOIN_LEVEL, _MAX_JOIN_GAP = 0.5, 0.45
# A loose mark's height as a share of the sheet, and its width over its height.
_MIN_LOOSE_HEIGHT, _MAX_LOOSE_HEIGHT, _MAX_LOOSE_ASPECT = 0.045, 0.2, 1.6


@dataclass(frozen=True, eq=False)
class Box:
    """The detector's opinion of a mark. `centre` and `size` (2,) are in sheet pixels, and `score` is its peak.

    `values` (13,) is None for a box that the detector did not propose.
    """

    centre: Floats
    size: Floats
    score: float
    values: Floats | None = None

    def holds(self, points: Floats) -> np.ndarray:
        """Whether each of the points (n, 2) lies in the box."""
        across, down = (np.abs(points - self.centre) <= self.size / 2).T
        return across & down


def detected_boxes(detection: Detection) -> list[Box]:
    """Likeliest first."""
    numeral_ink, all_ink = detection.pixels_of(Part.NUMERAL), detection.pixels_of(*Part)
    claimed = np.zeros(len(numeral_ink), bool)
    boxes: list[Box] = []
    for peak in detection.peaks("numeral", _MIN_PEAK, MAX_BOXES):
        box = Box(detection.at("centre", peak), detection.at("size", peak), peak.score, detection.at("value", peak))
        own = box.holds(numeral_ink)
        if own.sum() <= max(_MIN_NUMERAL_PIXELS, _MIN_NUMERAL_SHARE * box.holds(all_ink).sum()):
            continue
        if claimed[own].mean() > _MAX_CLAIMED or any(overlap(box, other) >= _MAX_OVERLAP for other in boxes):
            continue
        boxes.append(box)
        claimed |= own
    return boxes


def loose_boxes(detection: Detection, taken: list[Box], score: float) -> list[Box]:
    """Separate marks of a numeral's size that the detector passed over, as it may one that is off the ring."""
    count, marks, stats, _ = cv2.connectedComponentsWithStats((detection.parts != NO_INK).astype(np.uint8))
    guide_areas = np.bincount(marks[np.isin(detection.parts, (Part.FACE, Part.TICK, Part.SPOKE))], minlength=count)
    scale, boxes = SHEET_SIZE / len(marks), []
    for (x, y, width, height, area), guide_area in zip(stats[1:].tolist(), guide_areas[1:], strict=True):
        numeral_sized = _MIN_LOOSE_HEIGHT < height / len(marks) < _MAX_LOOSE_HEIGHT
        if not numeral_sized or width >= _MAX_LOOSE_ASPECT * height or guide_area >= area / 2:
            continue
        box = Box(scale * np.array([x + width / 2, y + height / 2]), scale * np.array([width, height]), score)
        if all(overlap(box, other) < MUCH_OVERLAP for other in taken):
            boxes.append(box)
    return boxes[:MAX_BOXES]


def _gaps(one: Box, other: Box) -> Floats:
    """Across and down. Negative where they overlap."""
    return np.abs(one.centre - other.centre) - (one.size + other.size) / 2


def overlap(one: Box, other: Box) -> float:
    """The share of the smaller box that lies in the other."""
    gaps = _gaps(one, other)
    if max(gaps.tolist()) > 0:
        return 0.0
    shared = np.minimum(-gaps, np.minimum(one.size, other.size))
    return float(shared.prod() / min(one.size.prod(), other.size.prod()))


def may_be_one(one: Box, other: Box) -> bool:
    """Whether they overlap, or stand side by side on one line."""
    across, down = _gaps(one, other)
    shorter, taller = sorted([one.size[1], other.size[1]])
    side_by_side = -down > _MIN_JOIN_LEVEL * shorter and across < _MAX_JOIN_GAP * taller
    return bool(side_by_side) or overlap(one, other) > MUCH_OVERLAP


def joined(one: Box, other: Box) -> Box:
    low = np.minimum(one.centre - one.size / 2, other.centre - other.size / 2)
    high = np.maximum(one.centre + one.size / 2, other.centre + other.size / 2)
    return Box((low + high) / 2, high - low, max(one.score, other.score))
