"""Finding and removing the lines of ruled or squared paper."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.page.ink import Darkness, square

_FEWEST_LINES = 7
_STEEPEST_DEG = 12


def ruling_tilt(dark: Darkness) -> float | None:
    """How many degrees clockwise the ruling is turned, or None on plain paper."""
    marked = (dark.values > 0.6 * dark.noise).astype(np.uint8)
    if not 0.015 < marked.mean() < 0.5:
        return None
    best: tuple[int, float] = (0, 0.0)
    for sign, whole in ((1, marked), (-1, marked.T)):
        # A line that crosses the page is found as surely, and far sooner, in every fifth column.
        mask = np.zeros(whole.shape, np.uint8)
        mask[:, ::5] = whole[:, ::5]
        reach = np.radians(_STEEPEST_DEG)
        found = cv2.HoughLines(
            mask,
            1,
            np.radians(0.2),
            int(0.72 * len(mask[0]) / 5),
            min_theta=np.pi / 2 - reach,
            max_theta=np.pi / 2 + reach,
        )
        if found is not None and len(found):
            distances, angles = found.reshape(-1, 2).T
            tilt = float(np.median(angles[:_FEWEST_LINES]))
            apart = np.diff(np.sort(distances[np.abs(angles - tilt) < np.radians(1.5)])) > 5
            best = max(best, (int(apart.sum()) + 1, sign * (np.degrees(tilt) - 90)))
    return float(best[1]) if best[0] >= _FEWEST_LINES else None


def without_ruling(values: Pixels, length: int) -> Pixels:
    """Subtract level and upright lines of at least `length`, and rejoin the strokes that crossed them."""
    widened = cv2.dilate(values, square(3))
    row = np.ones((1, length | 1), np.uint8)
    level, upright = (cv2.morphologyEx(widened, cv2.MORPH_OPEN, line) for line in (row, row.T))
    ruling = cv2.convertScaleAbs(cv2.add(level, upright), alpha=1.4)
    rest = cv2.subtract(values, ruling)
    bridged = cv2.morphologyEx(rest, cv2.MORPH_CLOSE, square(max(7, length // 45)))
    return np.minimum(values, np.where(ruling > 0, bridged, rest))
