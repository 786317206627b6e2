"""The hands: a polar transform, Hough lines, and 2-means on their angles."""

import cv2
import numpy as np

from cdt_core.clock.elements import Face, Hand, turn_between
from cdt_core.drawing.drawing import Floats, Ints, Pixels
from cdt_core.reading.classical.face import CROP_SIZE
from cdt_core.reading.evidence import PolarView

POLAR_WIDTH = CROP_SIZE // 2
# Shares of the radius: the stretch in which hands are sought, and the shortest line that counts.
_INNER, _OUTER, _MIN_LENGTH = 0.03, 0.6, 0.16
# A hand that starts beside the centre is not quite level once unrolled.
_MAX_SLOPE = 0.6
_SAME_HAND_DEG = 15


def find_hands(thickened: Pixels, face: Face, first_id: int) -> tuple[tuple[Hand, ...], PolarView]:
    """`thickened` is the 512 px crop with bright ink. Every hand starts at the face's centre."""
    polar = _unrolled(thickened)
    lines = _radial_lines(polar)
    if not len(lines):
        return (), PolarView(polar, lines, ())
    angles_deg, reaches = lines[:, [1, 3]].mean(axis=1), lines[:, [0, 2]].max(axis=1) / POLAR_WIDTH
    hands = []
    for index, members in enumerate(two_means(angles_deg)):
        tip = face.centre.moved(circular_mean(angles_deg[members]), face.radius * float(reaches[members].max()))
        hands.append(Hand(first_id + index, face.centre, tip))
    return tuple(hands), PolarView(polar, lines, tuple(hand.angle for hand in hands))


def _unrolled(crop: Pixels) -> Pixels:
    """(360, POLAR_WIDTH): a row for each degree from 12, and the radius across."""
    middle = CROP_SIZE / 2
    from_three = cv2.warpPolar(crop, (POLAR_WIDTH, 360), (middle, middle), middle, cv2.WARP_FILL_OUTLIERS)
    return np.roll(from_three, 90, axis=0)


def _radial_lines(polar: Pixels) -> Ints:
    """(n, 4): x0, y0, x1 and y1 of each nearly level line, which on the dial points away from the centre."""
    band = polar.copy()
    band[:, : int(_INNER * POLAR_WIDTH)] = band[:, int(_OUTER * POLAR_WIDTH) :] = 0
    found = cv2.HoughLinesP(band, 1, np.pi / 180, threshold=30, minLineLength=_MIN_LENGTH * POLAR_WIDTH, maxLineGap=3)
    if found is None:
        return np.empty((0, 4), int)
    lines = found.reshape(-1, 4)
    x0, y0, x1, y1 = lines.T
    return lines[np.abs(y1 - y0) <= _MAX_SLOPE * np.abs(x1 - x0)]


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
