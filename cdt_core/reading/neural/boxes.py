"""Boxes that may hold a numeral."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.detection import NO_INK, Detection

_LOWEST_PEAK, MOST_BOXES = 0.07, 32
# Arrowheads get promoted into an empty place unless the box has some numeral ink.
_LEAST_NUMERAL_INK = 0.15
MUCH_OVERLAP, _MOST_OVERLAP = 0.15, 0.6
# Two marks may be one numeral if the gap between them is under this share of their height.
_WIDEST_JOIN = 0.45


@dataclass(frozen=True, eq=False)
class Box:
    """The detector's opinion of a mark. `values` (13,) is None for a box that it did not propose."""

    centre: Floats
    size: Floats
    height: float
    values: Floats | None = None


def detected_boxes(detection: Detection) -> list[Box]:
    numeral_ink, all_ink = detection.pixels_of(Part.NUMERAL), detection.pixels_of(*Part)
    boxes: list[Box] = []
    for peak in detection.peaks("numeral", _LOWEST_PEAK, MOST_BOXES):
        box = Box(detection.at("centre", peak), detection.at("size", peak), peak.height, detection.at("value", peak))
        own, any_ink = (_count_within(box, ink) for ink in (numeral_ink, all_ink))
        if own > max(3, _LEAST_NUMERAL_INK * any_ink) and all(overlap(box, other) < _MOST_OVERLAP for other in boxes):
            boxes.append(box)
    return boxes


def loose_boxes(detection: Detection, taken: list[Box], height: float) -> list[Box]:
    """Separate marks of a numeral's size that the detector passed over, as it may one that is off the ring."""
    _, marks, stats, _ = cv2.connectedComponentsWithStats((detection.parts != NO_INK).astype(np.uint8))
    guides = np.bincount(marks[np.isin(detection.parts, (Part.FACE, Part.TICK, Part.SPOKE))], minlength=len(stats))
    scale, boxes = SHEET_SIZE / len(marks), []
    for (x, y, width, tall, area), guide_ink in zip(stats[1:].tolist(), guides[1:], strict=True):
        if 0.045 < tall / len(marks) < 0.2 and width < 1.6 * tall and guide_ink < area / 2:
            boxes.append(Box(scale * np.array([x + width / 2, y + tall / 2]), scale * np.array([width, tall]), height))
    return [box for box in boxes if all(overlap(box, other) < MUCH_OVERLAP for other in taken)][:MOST_BOXES]


def _count_within(box: Box, points: Floats) -> int:
    across, down = (np.abs(points[:, axis] - box.centre[axis]) <= box.size[axis] / 2 for axis in (0, 1))
    return int(np.count_nonzero(across & down))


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
    level = down < -0.5 * min(one.size[1], other.size[1])
    return bool(level and across < _WIDEST_JOIN * max(one.size[1], other.size[1])) or overlap(one, other) > MUCH_OVERLAP


def joined(one: Box, other: Box) -> Box:
    low = np.minimum(one.centre - one.size / 2, other.centre - other.size / 2)
    high = np.maximum(one.centre + one.size / 2, other.centre + other.size / 2)
    return Box((low + high) / 2, high - low, max(one.height, other.height))
