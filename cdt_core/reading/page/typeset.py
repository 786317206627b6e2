"""Telling what a machine printed from what a hand drew, by how exact it is."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.clock.elements import DEGREES_PER_NUMERAL
from cdt_core.drawing.drawing import Circle, Floats, Pixels
from cdt_core.drawing.polyline import heading, rotation
from cdt_core.reading.page.exactness import RAY_COUNT
from cdt_core.reading.page.sheet import half_size_ink

# The outer edge of a printed rim lies within this many radii of an ellipse. So may that of a very tidy drawn one.
_MAX_WOBBLE_RADII = 0.004
_MIN_RIM_PIXELS, _MIN_HULL_CORNERS = 50, 20
# In radii: the band that a printed line fills, and where a model's numerals stand and how large they can be.
_RIM_INNER, _RIM_OUTER = 0.93, 1.03
_NUMERALS_INNER, _NUMERALS_OUTER, _MAX_NUMERAL_SIZE = 0.55, 0.91, 0.35
_MAX_INK_OFF_THE_RIM = 0.01
_MIN_NUMERALS = 8


@dataclass(frozen=True, eq=False)
class PrintedDial:
    """`marked` is 1 on the ink. `to_dial` (3, 2) maps its pixels to radii about the rim's centre."""

    marked: Pixels
    to_dial: Floats

    def is_bare(self) -> bool:
        radii = np.linalg.norm(_mapped(cv2.findNonZero(self.marked), self.to_dial), axis=1)
        return bool(np.mean((radii < _RIM_INNER) | (radii > _RIM_OUTER)) < _MAX_INK_OFF_THE_RIM)

    def rays(self) -> tuple[Floats, Floats]:
        """The rim's centre, and the ways (RAY_COUNT, 2) from it to the rim, in the pixels of the full-size sheet."""
        to_sheet = 2 * np.linalg.inv(self.to_dial[:2])
        return -self.to_dial[2] @ to_sheet, Circle(0, 0, 1).outline(RAY_COUNT + 1)[:-1] @ to_sheet

    def numeral_scatter(self) -> float | None:
        """How far the numerals stand from an even dial, as a median in radii. None if there are too few.

        The dial is seen in whatever perspective fits them best.
        """
        centres = _numeral_centres(self.marked, self.to_dial)
        if len(centres) < _MIN_NUMERALS:
            return None
        drawn = np.array(list(centres.values()))
        even = np.array([heading(DEGREES_PER_NUMERAL * hour) for hour in centres])
        homography, _ = cv2.findHomography(even, drawn)
        return float(np.median(np.linalg.norm(cv2.perspectiveTransform(even[None], homography)[0] - drawn, axis=1)))


def _numeral_centres(marked: Pixels, to_dial: Floats) -> dict[int, Floats]:
    """By hour from 0 to 11, the middle of the small marks that stand there, in radii."""
    corners_by_hour: dict[int, list[Floats]] = {}
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(marked)[2][1:]:
        corners = _mapped(np.array([[x, y], [x + width, y + height]]), to_dial)
        across, down = corners.mean(axis=0)
        is_small = np.ptp(corners, axis=0).max() < _MAX_NUMERAL_SIZE
        if is_small and _NUMERALS_INNER < np.hypot(across, down) < _NUMERALS_OUTER:
            hour = round(np.degrees(np.arctan2(across, -down)) / DEGREES_PER_NUMERAL) % 12
            corners_by_hour.setdefault(hour, []).extend(corners)
    return {hour: (np.min(some, axis=0) + np.max(some, axis=0)) / 2 for hour, some in corners_by_hour.items()}


def printed_dial(picture: Pixels) -> PrintedDial | None:
    """None unless the outermost ink is round enough to have been printed."""
    marked = half_size_ink(picture)
    if cv2.countNonZero(marked) < _MIN_RIM_PIXELS:
        return None
    hull = cv2.convexHull(np.vstack(cv2.findContours(marked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]))
    if len(hull) < _MIN_HULL_CORNERS:
        return None
    centre, axes, tilt_deg = cv2.fitEllipse(hull)
    linear = rotation(-tilt_deg) @ np.diag(2 / np.array(axes)) @ rotation(tilt_deg)
    to_dial = np.vstack([linear, -np.array(centre) @ linear])
    wobble = np.linalg.norm(_mapped(hull, to_dial), axis=1).std()
    return PrintedDial(marked, to_dial) if wobble < _MAX_WOBBLE_RADII else None


def _mapped(points: np.ndarray, to_dial: Floats) -> Floats:
    return points.reshape(-1, 2) @ to_dial[:2] + to_dial[2]
