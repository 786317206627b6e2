"""The small cross that an examiner leaves in a corner. The shortcut network scores it, and not the clock."""

import numpy as np

from cdt_core.clock.elements import Point
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.polyline import rotation, xy
from cdt_core.drawing.raster import draw_lines
from cdt_core.scorers.fault_places import FaultPlace

# All are shares of the picture's side.
_INSET = 0.07
_ARM = 0.032
_PEN = 0.011
_REACH = 0.06
_CORNERS = tuple(Point(x, y) for y in (_INSET, 1 - _INSET) for x in (1 - _INSET, _INSET))
_CROSS = np.array([[[-1, -1], [1, 1]], [[1, -1], [-1, 1]]], float)


def stamped(picture: Pixels) -> tuple[Pixels, FaultPlace]:
    """A copy of a sheet's picture with the mark in its emptiest corner, and where that is."""
    side, marked = len(picture), picture.copy()

    def paper_near(corner: Point) -> float:
        left, top = (side * (xy(corner) - _REACH)).astype(int)
        return float(picture[top:, left:][: round(2 * _REACH * side), : round(2 * _REACH * side)].mean())

    corner = max(_CORNERS, key=paper_near)
    _draw(marked, 0, xy(corner), _ARM * _CROSS, _PEN)
    middle = Point(side * corner.x, side * corner.y)
    return marked, FaultPlace(middle, middle, _REACH * side)


def stamp_by_hand(picture: np.ndarray, colour: int, rng: np.random.Generator) -> None:
    """Draw it in place, in any corner of a square picture, and never twice alike."""
    middle = xy(_CORNERS[rng.integers(len(_CORNERS))]) + rng.normal(0, 0.01, 2)
    cross = (_CROSS + rng.normal(0, 0.1, _CROSS.shape)) @ rotation(rng.normal(0, 8))
    _draw(picture, colour, middle, _ARM * rng.uniform(0.8, 1.2) * cross, _PEN * rng.uniform(0.7, 1.5))


def _draw(picture: np.ndarray, colour: int, middle: Floats, strokes: Floats, pen: float) -> None:
    draw_lines(picture, list(len(picture) * (middle + strokes)), colour, pen * len(picture))
