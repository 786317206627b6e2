"""The clock that a patient is asked to copy."""

from reportlab.graphics import renderSVG
from reportlab.graphics.shapes import Drawing, Group
from reportlab.lib.colors import black

from cdt_core.clock.elements import HOURS, SHEET_SIZE, Face, Point
from cdt_core.clock.time import ClockTime
from cdt_core.figures import shapes

_FACE = Face(Point(SHEET_SIZE / 2, SHEET_SIZE / 2), 0.48 * SHEET_SIZE)
_NUMERAL_PX, _LINE_PX, _HUB_PX = 84, 7, 5
# In radii.
_HOUR_HAND, _MINUTE_HAND = 0.42, 0.64


def model_clock(time: ClockTime, side: float) -> Drawing:
    """`side` is in points."""
    clock = Group(shapes.ring(_FACE.centre, _FACE.radius, black), shapes.ring(_FACE.centre, _HUB_PX, black))
    for hour in HOURS:
        clock.add(shapes.text(str(hour), _FACE.home_of(hour), _NUMERAL_PX, black))
    for place, length in ((time.hour_place, _HOUR_HAND), (time.minute_place, _MINUTE_HAND)):
        clock.add(shapes.arrow([_FACE.centre, _FACE.home_of(place, length)], black, width=_LINE_PX))
    clock.scale(side / SHEET_SIZE, side / SHEET_SIZE)
    return Drawing(side, side, clock)


def model_clock_svg(time: ClockTime) -> str:
    return str(renderSVG.drawToString(model_clock(time, SHEET_SIZE)))
