"""Folds, scanner streaks and the sides of boxes: straight lines that run through or along a clock and on past it."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.page.ink import LINE_OVER_SUBTRACTION, square

# Shares of the clock's size. Its own longest straight line, a spoke from rim to rim, has nothing outside it.
_MIN_LENGTH, _MIN_OUTSIDE = 0.85, 0.25
_MAX_GAP_PX, _FIT_WITHIN_PX, _MAX_WIDTH_PX = 4, 5, 12
_MAX_LINES = 12
_MIN_PAGE_LINE = 0.25  # of the page's long side


@dataclass(frozen=True, eq=False)
class Line:
    """`ends` is (2, 2). `darkness` is that of its core, to 255."""

    ends: Floats
    width: float
    darkness: float

    def moved(self, matrix: Floats) -> "Line":
        """Under a (3, 3) similarity transform."""
        return Line(self.ends @ matrix[:2, :2].T + matrix[:2, 2], self.width * np.hypot(*matrix[0, :2]), self.darkness)

    def draw(self, canvas: Pixels, value: int) -> Pixels:
        start, end = np.rint(self.ends).astype(int).tolist()
        return cv2.line(canvas, start, end, value, max(round(self.width), 1))


def foreign_lines(marked: Pixels, darkness: Pixels, region: Pixels) -> list[Line]:
    """The lines that touch `region` and are too long to be the clock's own. All three images are of one shape."""
    size = min(cv2.boundingRect(region)[2:])
    if not _reaches_far_out(marked, region, _MIN_OUTSIDE * size):
        return []
    min_length = _MIN_LENGTH * size
    segments = cv2.HoughLinesP(marked, 1, np.radians(0.25), int(min_length / 2), None, min_length, _MAX_GAP_PX)
    lines: list[Line] = []
    remaining = marked.copy()
    for ends in () if segments is None else segments.reshape(-1, 2, 2).astype(float):
        length = float(np.linalg.norm(ends[1] - ends[0]))
        inside = _along(region, ends).mean()
        if inside > 0 and (1 - inside) * length > _MIN_OUTSIDE * size and _along(remaining, ends).mean() > 0.85:
            lines.append(_fitted(ends, marked, darkness, region))
            lines[-1].draw(remaining, 0)
        if len(lines) == _MAX_LINES:
            break
    return lines


def without_lines(darkness: Pixels, lines: list[Line]) -> Pixels:
    """Subtract the lines, and rejoin the strokes that crossed them."""
    for line in lines:
        band = line.draw(np.zeros_like(darkness), int(min(LINE_OVER_SUBTRACTION * line.darkness, 255)))
        bridged = cv2.morphologyEx(cv2.subtract(darkness, band), cv2.MORPH_CLOSE, _across(line))
        darkness = np.where(band > 0, np.minimum(darkness, bridged), darkness)
    return darkness


def without_long_lines(marked: Pixels) -> Pixels:
    """A page's marks, less the level and upright lines of its frames, tables and folds."""
    widened = cv2.dilate(marked, np.ones((3, 3), np.uint8))
    length = int(_MIN_PAGE_LINE * max(marked.shape)) | 1
    return cv2.subtract(marked, _long_runs(widened, length) | cv2.transpose(_long_runs(cv2.transpose(widened), length)))


def _long_runs(marked: Pixels, length: int) -> Pixels:
    """Level runs of this length, or of half of it from the page's edge. Few rows have enough ink to be searched."""
    runs = np.zeros_like(marked)
    rows = cv2.reduce(marked, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S)[:, 0] > length // 2
    if rows.any():
        runs[rows] = cv2.morphologyEx(marked[rows], cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
    return runs


def _reaches_far_out(marked: Pixels, region: Pixels, min_pixels: float) -> bool:
    """Whether enough ink outside the region is joined to it to make a line. If not, the slow search is spared."""
    if cv2.countNonZero(cv2.subtract(marked, region)) < min_pixels:
        return False
    bridged = cv2.dilate(marked, square(_MAX_GAP_PX)) | region
    row, column = divmod(int(region.argmax()), region.shape[1])
    joined = 2
    cv2.floodFill(bridged, None, (column, row), joined, flags=8)
    return cv2.countNonZero(cv2.subtract(marked & (bridged == joined), region)) >= min_pixels / 2


def _along(image: Pixels, ends: Floats) -> Pixels:
    x, y = np.rint(np.linspace(ends[0], ends[1], 200)).astype(int).T
    return image[y, x]


def _fitted(ends: Floats, marked: Pixels, darkness: Pixels, region: Pixels) -> Line:
    """Hough gives a line to a pixel or two. Fitted to its ink, it can be erased narrowly, and all across the clock."""
    near = Line(ends, 2 * _FIT_WITHIN_PX, 0).draw(np.zeros_like(marked), 1) & marked
    points = cv2.findNonZero(near).reshape(-1, 2).astype(np.float32)
    direction, origin = cv2.fitLine(points, cv2.DIST_HUBER, 0, 0.01, 0.01).reshape(2, 2)
    along = (ends - origin) @ direction
    along += np.sign(along) * _FIT_WITHIN_PX
    clear = points[region[points[:, 1].astype(int), points[:, 0].astype(int)] == 0]
    aside = np.abs((clear - origin) @ [-direction[1], direction[0]])
    width = min(2 * np.percentile(aside, 90) + 2, _MAX_WIDTH_PX)
    core = np.percentile(darkness[clear[:, 1].astype(int), clear[:, 0].astype(int)], 90)
    return Line(origin + along[:, None] * direction, float(width), float(core))


def _across(line: Line) -> Pixels:
    """A kernel a little longer than the line is wide, at right angles to it."""
    half = round(line.width / 2) + 2
    span = line.ends[1] - line.ends[0]
    step = np.rint(half * np.array([-span[1], span[0]]) / np.hypot(*span)).astype(int)
    return cv2.line(np.zeros((2 * half + 1,) * 2, np.uint8), (half - step).tolist(), (half + step).tolist(), 1)
