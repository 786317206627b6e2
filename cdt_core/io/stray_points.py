"""A recorder's glitch, such as -32768 for a lost sample, would shrink the drawing to a speck on its page."""

import numpy as np

from cdt_core.drawing.drawing import Drawing
from cdt_core.errors import UnreadableError

# A point is stray if it lies this many times further from the middle than any point of the drawing proper.
_STRAY_DISTANCE_RATIO = 20
_MAX_STRAY_SHARE = 0.2
# Fewer have no middle to speak of.
_MIN_POINTS = 10


def check_for_stray_points(drawing: Drawing) -> None:
    """Raises UnreadableError, naming one, if a few points lie very far from all the others."""
    if not drawing.strokes:
        return
    # A pen at rest repeats its point, which must not pass for the whole drawing.
    points = np.unique(np.concatenate(drawing.lines()), axis=0)
    if len(points) < _MIN_POINTS:
        return
    distances = np.hypot(*(points - np.median(points, axis=0)).T)
    nearest_first = np.argsort(distances)
    outermost = nearest_first[int((1 - _MAX_STRAY_SHARE) * len(points)) - 1 :]
    is_a_leap = distances[outermost[1:]] > _STRAY_DISTANCE_RATIO * distances[outermost[:-1]]
    if is_a_leap.any():
        strays = points[outermost[1 + is_a_leap.argmax() :]]
        x, y = strays[-1]
        others = f", and so do {len(strays) - 1} more" if len(strays) > 1 else ""
        raise UnreadableError(
            f"A stray point, at x {x:.12g} and y {y:.12g}, lies very far from the drawing{others}. "
            "Remove any such point from the file."
        )
