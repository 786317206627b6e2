"""The hands: a polar transform, Hough lines, and 2-means on their angles."""

import math

import cv2
import numpy as np

from cdt_core.clock.elements import Face, Hand, Point, turn_between
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.classical.face import CROP_SIZE
from cdt_core.reading.evidence import PolarView

POLAR_WIDTH = CROP_SIZE // 2
# Shares of the radius: the stretch in which hands are sought, and the shortest line that counts.
_INNER, _OUTER, _SHORTEST = 0.08, 0.7, 0.18
_STEEPEST_SLOPE = 0.3
_SAME_HAND_DEG = 15


def find_hands(thickened: Pixels, face: Face, first_id: int) -> tuple[tuple[Hand, ...], PolarView]:
    middle = CROP_SIZE / 2
    polar = np.roll(
        cv2.warpPolar(thickened, (POLAR_WIDTH, 360), (middle, middle), middle, cv2.WARP_FILL_OUTLIERS), 90, axis=0
    )
    band = polar.copy()
    band[:, : int(_INNER * POLAR_WIDTH)] = band[:, int(_OUTER * POLAR_WIDTH) :] = 0
    found = cv2.HoughLinesP(band, 1, np.pi / 180, 30, minLineLength=_SHORTEST * POLAR_WIDTH, maxLineGap=3)
    lines = np.empty((0, 4), int) if found is None else found.reshape(-1, 4)
    lines = lines[np.abs(lines[:, 3] - lines[:, 1]) <= _STEEPEST_SLOPE * np.abs(lines[:, 2] - lines[:, 0])]
    angles = lines[:, [1, 3]].mean(axis=1)
    hands = []
    for index, members in enumerate(two_means(angles) if len(lines) else []):
        angle = math.radians(circular_mean(angles[members]))
        length = face.radius * float(lines[members][:, [0, 2]].max()) / POLAR_WIDTH
        tip = Point(face.centre.x + length * math.sin(angle), face.centre.y - length * math.cos(angle))
        hands.append(Hand(first_id + index, face.centre, tip))
    return tuple(hands), PolarView(polar, lines)


def circular_mean(degrees: Floats) -> float:
    return float(np.degrees(np.angle(np.exp(1j * np.radians(degrees)).sum())) % 360)


def two_means(degrees: Floats) -> list[np.ndarray]:
    """Masks of two clusters, or of one if they coincide. On the circle, 359° is next to 1°."""
    points = np.exp(1j * np.radians(degrees))
    first = points[np.abs(points - points.mean()).argmax()]
    centres = first, points[np.abs(points - first).argmax()]
    for _ in range(10):
        second = np.abs(points - centres[1]) < np.abs(points - centres[0])
        if not second.any():
            break
        centres = points[~second].mean(), points[second].mean()
    if not second.any() or abs(turn_between(*np.angle(centres, deg=True))) < _SAME_HAND_DEG:
        return [np.ones(len(points), bool)]
    return [~second, second]
