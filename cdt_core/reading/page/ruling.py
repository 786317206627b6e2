"""Finding and removing the lines of ruled or squared paper."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.page.ink import LINE_OVER_SUBTRACTION, Darkness, square

_MIN_LINES, _MAX_TILT_DEG, _PARALLEL_WITHIN_DEG, _MIN_APART_PX = 7, 12, 1.5, 5
# Ruling is fainter than ink, so it is sought from this share of the noise level. It covers a share of the page.
_FAINTEST, _MIN_COVER, _MAX_COVER = 0.6, 0.015, 0.5
# A line crosses this share of the page. It is found as surely, and far sooner, in every fifth column.
_MIN_LENGTH, _COLUMN_STEP = 0.72, 5


def ruling_tilt(dark: Darkness) -> float | None:
    """How many degrees clockwise the ruling is turned, or None on plain paper."""
    marked = (dark.values > int(_FAINTEST * dark.noise)).view(np.uint8)
    if not _MIN_COVER < cv2.countNonZero(marked) / marked.size < _MAX_COVER:
        return None
    level = _level_lines(marked)
    upright_count, transposed_tilt_deg = _level_lines(marked.T)
    count, tilt_deg = max(level, (upright_count, -transposed_tilt_deg))
    return tilt_deg if count >= _MIN_LINES else None


def _level_lines(marked: Pixels) -> tuple[int, float]:
    """How many parallel, nearly level lines cross the page, and their tilt in degrees."""
    columns = np.zeros(marked.shape, np.uint8)
    columns[:, ::_COLUMN_STEP] = marked[:, ::_COLUMN_STEP]
    votes = int(_MIN_LENGTH * marked.shape[1] / _COLUMN_STEP)
    least, most = np.radians([90 - _MAX_TILT_DEG, 90 + _MAX_TILT_DEG])
    found = cv2.HoughLines(columns, 1, np.radians(0.2), votes, min_theta=least, max_theta=most)
    if found is None or not len(found):
        return 0, 0.0
    distances, angles = found.reshape(-1, 2).T
    angle = float(np.median(angles[:_MIN_LINES]))
    parallel = np.sort(distances[np.abs(angles - angle) < np.radians(_PARALLEL_WITHIN_DEG)])
    return int((np.diff(parallel) > _MIN_APART_PX).sum()) + 1, float(np.degrees(angle) - 90)


def without_ruling(values: Pixels, length: int) -> Pixels:
    """Subtract level and upright lines of at least `length`, and rejoin the strokes that crossed them."""
    widened = cv2.dilate(values, square(3))
    row = np.ones((1, length | 1), np.uint8)
    level, upright = (cv2.morphologyEx(widened, cv2.MORPH_OPEN, line) for line in (row, row.T))
    ruling = cv2.convertScaleAbs(cv2.add(level, upright), alpha=LINE_OVER_SUBTRACTION)
    rest = cv2.subtract(values, ruling)
    bridged = cv2.morphologyEx(rest, cv2.MORPH_CLOSE, square(max(7, length // 45)))
    return np.minimum(values, np.where(ruling > 0, bridged, rest))
