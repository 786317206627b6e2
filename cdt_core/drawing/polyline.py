"""Plain geometry on polylines of shape (n, 2)."""

from collections.abc import Sequence

import numpy as np

from cdt_core.clock.elements import Point
from cdt_core.drawing.drawing import Floats


def xy(point: Point) -> Floats:
    return np.array([point.x, point.y])


def arc_lengths(line: Floats) -> Floats:
    """The distance along the line to each of its points."""
    steps = line[1:] - line[:-1]
    return np.concatenate([[0.0], np.cumsum(np.hypot(steps[:, 0], steps[:, 1]))])


def subdivide(line: Floats, spacing: float) -> Floats:
    """The same line, corners kept, with points added so that none are over `spacing` apart."""
    if len(line) < 2:
        return line
    steps = line[1:] - line[:-1]
    pieces = np.maximum(np.ceil(np.hypot(steps[:, 0], steps[:, 1]) / spacing), 1).astype(int)
    owner = np.repeat(np.arange(len(steps)), pieces)
    along = (np.arange(len(owner)) - (np.cumsum(pieces) - pieces)[owner]) / pieces[owner]
    return np.concatenate([line[owner] + along[:, None] * steps[owner], line[-1:]])


def bounds(lines: Sequence[Floats]) -> tuple[Floats, Floats]:
    """The top-left and bottom-right corners of the box around all the lines."""
    points = np.concatenate(lines)
    return points.min(axis=0), points.max(axis=0)


def rotation(degrees: float) -> Floats:
    """A matrix that turns row vectors clockwise on the page: `points @ rotation(30)`."""
    sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def heading(degrees: float) -> Floats:
    """The unit vector at this angle, clockwise from 12."""
    return np.array([np.sin(np.radians(degrees)), -np.cos(np.radians(degrees))])


def distance_to_segment(points: Floats, start: Floats, end: Floats) -> Floats:
    """For each of the points (..., 2). The segment may have no length."""
    span = end - start
    along = np.clip((points - start) @ span / (span @ span + 1e-9), 0, 1)
    return np.linalg.norm(points - start - along[..., None] * span, axis=-1)


def pixel_at(point: Point) -> tuple[int, int]:
    """As OpenCV's drawing functions take it."""
    return round(point.x), round(point.y)
