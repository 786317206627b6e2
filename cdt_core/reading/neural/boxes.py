"""Boxes that may hold a numeral. No two of them claim the same ink."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.cluster.hierarchy import fclusterdata

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.detection import NO_INK, Detection
from cdt_core.reading.neural.networks import DETECTOR_SIZE

_MIN_PEAK, MAX_BOXES = 0.07, 48
# Arrowheads get promoted into an empty place unless the box has some numeral ink: pixels, and a share of all its ink.
_MIN_NUMERAL_PIXELS, _MIN_NUMERAL_SHARE = 3, 0.15
# The share of a box's numeral ink that likelier boxes may already hold.
_MAX_CLAIMED = 0.6
# Shares of the smaller box.
MUCH_OVERLAP, _MAX_OVERLAP = 0.15, 0.6
# Two marks may be one numeral if they share this much of their height, and the gap is under this share of it.
_MIN_JOIN_LEVEL, _MAX_JOIN_GAP = 0.5, 0.45
# Of the taller piece, or of the dial's usual numeral.
_MAX_JOINED_HEIGHT = 1.5
# A loose mark's height as a share of the sheet, and its width over its height.
_MIN_LOOSE_HEIGHT, _MAX_LOOSE_HEIGHT, _MAX_LOOSE_ASPECT = 0.045, 0.2, 1.6
# One of the detector's pixels, and how far outside a box ink is still its own, in sheet pixels.
_PIXEL, _CLAIM_MARGIN_PX = SHEET_SIZE / DETECTOR_SIZE, 3
# Unclaimed ink: its least count of pixels, and its gaps and size in heights of the dial's usual numeral.
_MIN_UNCLAIMED_PIXELS, _CLUSTER_GAP, _MIN_HEIGHT, _MAX_HEIGHT = 10, 0.3, 0.5, 1.8
# A box may be cut across its width, or its height, if that is this share of its other side. The middle cut is first.
_MIN_ASPECT_TO_CUT, _CUTS = (0.6, 1.5), np.array([0, -0.05, 0.05, -0.1, 0.1, -0.15, 0.15])


@dataclass(frozen=True, eq=False)
class Box:
    """The detector's opinion of a mark. `centre` and `size` (2,) are in sheet pixels, and `score` is its peak.

    `values` (13,) is None for a box that the detector did not propose.
    """

    centre: Floats
    size: Floats
    score: float
    values: Floats | None = None

    def holds(self, points: Floats, margin: float = 0.0) -> np.ndarray:
        """Whether each of the points (n, 2) lies in the box."""
        (x, y), (reach_x, reach_y) = self.centre, self.size / 2 + margin
        return (np.abs(points[:, 0] - x) <= reach_x) & (np.abs(points[:, 1] - y) <= reach_y)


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


def unclaimed_boxes(detection: Detection, taken: list[Box], score: float) -> list[Box]:
    """Around ink that the detector took for a numeral's and put in no box, as it may between two close numerals."""
    ink = detection.pixels_of(Part.NUMERAL)
    if not taken:
        return []
    for box in taken:
        ink = ink[~box.holds(ink, _CLAIM_MARGIN_PX)]
    if len(ink) < _MIN_UNCLAIMED_PIXELS:
        return []
    height = np.median([box.size[1] for box in taken])
    clusters = fclusterdata(ink, max(_CLUSTER_GAP * height, 1.5 * _PIXEL), "distance")
    boxes = []
    for cluster in np.unique(clusters):
        box = _around(ink[clusters == cluster], score)
        if np.sum(clusters == cluster) >= _MIN_UNCLAIMED_PIXELS and _MIN_HEIGHT < box.size.max() / height < _MAX_HEIGHT:
            boxes.append(box)
    return boxes


def halves(box: Box, detection: Detection) -> Iterator[tuple[Box, Box]]:
    """The box in two: parted at its ink's widest gap, and cut where it has least ink, across and down."""
    ink = detection.pixels_of(Part.NUMERAL)
    ink = ink[box.holds(ink, _CLAIM_MARGIN_PX)]
    if len(ink) < 2 * _MIN_UNCLAIMED_PIXELS:
        return
    partings = [fclusterdata(ink, 2, "maxclust") == 1]
    for axis in (0, 1):
        if box.size[axis] >= _MIN_ASPECT_TO_CUT[axis] * box.size[1 - axis]:
            cuts = box.centre[axis] + _CUTS * box.size[axis]
            crossings = np.sum(np.abs(ink[:, axis] - cuts[:, None]) < _PIXEL, axis=1)
            partings.append(ink[:, axis] < cuts[crossings.argmin()])
    for first in partings:
        if min(first.sum(), (~first).sum()) >= _MIN_UNCLAIMED_PIXELS:
            yield _around(ink[first], box.score), _around(ink[~first], box.score)


def numeral_share(box: Box, detection: Detection) -> float:
    """Of the ink in the box, what the detector took for a numeral's."""
    all_ink = box.holds(detection.pixels_of(*Part)).sum()
    return float(box.holds(detection.pixels_of(Part.NUMERAL)).sum() / max(all_ink, 1))


def _around(ink: Floats, score: float) -> Box:
    low, high = ink.min(axis=0), ink.max(axis=0)
    return Box((low + high) / 2, high - low + 2 * _PIXEL, score)


def _gaps(one: Box, other: Box) -> tuple[float, float]:
    """Across and down. Negative where they overlap."""
    (x, y), (other_x, other_y) = one.centre.tolist(), other.centre.tolist()
    (width, height), (other_width, other_height) = one.size.tolist(), other.size.tolist()
    return abs(x - other_x) - (width + other_width) / 2, abs(y - other_y) - (height + other_height) / 2


def overlap(one: Box, other: Box) -> float:
    """The share of the smaller box that lies in the other."""
    gaps = _gaps(one, other)
    if max(gaps) > 0:
        return 0.0
    shared = np.minimum(np.negative(gaps), np.minimum(one.size, other.size))
    return float(shared.prod() / min(one.size.prod(), other.size.prod()))


def may_be_one(one: Box, other: Box, usual_height: float) -> bool:
    """Whether they overlap, or stand side by side on one line. Two whole numerals one above the other are not one."""
    across, down = _gaps(one, other)
    shorter, taller = sorted([one.size[1], other.size[1]])
    if joined(one, other).size[1] > _MAX_JOINED_HEIGHT * max(taller, usual_height):
        return False
    side_by_side = -down > _MIN_JOIN_LEVEL * shorter and across < _MAX_JOIN_GAP * taller
    return bool(side_by_side) or overlap(one, other) > MUCH_OVERLAP


def joined(one: Box, other: Box) -> Box:
    low = np.minimum(one.centre - one.size / 2, other.centre - other.size / 2)
    high = np.maximum(one.centre + one.size / 2, other.centre + other.size / 2)
    return Box((low + high) / 2, high - low, max(one.score, other.score))
