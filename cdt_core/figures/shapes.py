"""Vector shapes over a clock's picture. They take sheet pixels, with y downwards, and reportlab's y runs up."""

from collections.abc import Sequence
from typing import Literal

from reportlab.graphics.shapes import Circle, Group, Polygon, PolyLine, Rect, Shape, String, Wedge
from reportlab.lib.colors import Color, white

from cdt_core.clock.elements import SHEET_SIZE, Point

Form = Literal["square", "disc", "diamond"]
_LINE_PX, _DASHES_PX = 5, [14, 9]
_HEAD_LINE_WIDTHS, _HEAD_DEG = 6, 24
_SHADE_OPACITY = 0.16
_BADGE_RADIUS_PX = 24
_BADGE_CORNER_PX = 32
# The middle of a capital or a figure lies this share of the font size above its baseline.
_TEXT_MIDDLE = 0.35


def ring(centre: Point, radius: float, colour: Color, dashed: bool = False) -> Shape:
    dashes = _DASHES_PX if dashed else None
    return Circle(
        *_xy(centre), radius, fillColor=None, strokeColor=colour, strokeWidth=_LINE_PX, strokeDashArray=dashes
    )


def box(centre: Point, reach: float, colour: Color) -> Shape:
    """A square that reaches this far on each side."""
    x, y = _xy(centre)
    return Rect(x - reach, y - reach, 2 * reach, 2 * reach, fillColor=None, strokeColor=colour, strokeWidth=_LINE_PX)


def sector(centre: Point, radius: float, from_deg: float, width_deg: float, colour: Color) -> Shape:
    """Shaded, clockwise from the bearing `from_deg`."""
    end = 90 - from_deg
    wedge = Wedge(*_xy(centre), radius, end - width_deg, end).asPolygon()
    return Polygon(wedge.points, fillColor=colour.clone(alpha=_SHADE_OPACITY), strokeColor=None)


def line(points: Sequence[Point], colour: Color, dashed: bool = False, width: float = _LINE_PX) -> Shape:
    dashes = _DASHES_PX if dashed else None
    return PolyLine(_flat(points), strokeColor=colour, strokeWidth=width, strokeDashArray=dashes)


def arrow(points: Sequence[Point], colour: Color, dashed: bool = False, width: float = _LINE_PX) -> Shape:
    end, back_deg = points[-1], points[-1].bearing_to(points[-2])
    # The head reaches past the line, whose square end would blunt it.
    tip = end.moved(back_deg, -2 * width)
    barbs = [tip.moved(back_deg + side * _HEAD_DEG, _HEAD_LINE_WIDTHS * width) for side in (-1, 1)]
    head = Polygon(_flat([tip, *barbs]), fillColor=colour, strokeColor=None)
    return Group(line(points, colour, dashed, width), head)


def text(words: str, centre: Point, size: float, colour: Color) -> Shape:
    x, y = _xy(centre)
    return String(
        x, y - _TEXT_MIDDLE * size, words, fontName="Helvetica", fontSize=size, fillColor=colour, textAnchor="middle"
    )


def ghost_numeral(words: str, centre: Point, size: float, colour: Color) -> Shape:
    return Group(ring(centre, 0.8 * size, colour, dashed=True), text(words, centre, size, colour))


def badge(letter: str, centre: Point, colour: Color, form: Form) -> Shape:
    paint = {"fillColor": colour, "strokeColor": white, "strokeWidth": 2}
    if form == "disc":
        ground = Circle(*_xy(centre), _BADGE_RADIUS_PX, **paint)
    else:
        bearings = range(45 if form == "square" else 0, 360, 90)
        ground = Polygon(_flat([centre.moved(one, _BADGE_CORNER_PX) for one in bearings]), **paint)
    return Group(ground, text(letter, centre, 1.35 * _BADGE_RADIUS_PX, white))


def _xy(point: Point) -> tuple[float, float]:
    return point.x, SHEET_SIZE - point.y


def _flat(points: Sequence[Point]) -> list[float]:
    return [value for point in points for value in _xy(point)]
