"""A reading drawn over its picture."""

import math

import cv2
import numpy as np

from cdt_core.clock.elements import Numeral, Point
from cdt_core.clock.paper_boxes import BOX_CORNERS, BOX_SIDE, in_box
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Pixels
from cdt_core.figures.canvas import AMBER, BLUE, GREEN, GREY, INDIGO, PART_COLOURS, PURPLE, VERMILION, Canvas
from cdt_core.scoring.measure_suermann import nearest_neighbours, reference_deg, symmetry_lines

_FADE, _BOLD_PX = 0.45, 18


def whole_reading(picture: Pixels, reading: Reading) -> Pixels:
    canvas = Canvas(picture, _FADE)
    _face(canvas, reading)
    _hands(canvas, reading, labelled=False)
    for numeral in reading.numerals:
        _numeral(canvas, reading, numeral, numeral.label)
    return canvas.pixels


def face(picture: Pixels, reading: Reading) -> Pixels:
    canvas = Canvas(picture, _FADE)
    _face(canvas, reading)
    canvas.ellipse(reading.face.centre, 4, 4, 0, GREEN, 8)
    return canvas.pixels


def ink_by_part(picture: Pixels, parts: np.ndarray) -> Pixels:
    palette = np.array([GREY, *PART_COLOURS.values()], np.uint8)
    # Spread each label a little, since the detector's grid is coarser than the ink.
    labels = (parts + 1).astype(np.uint8)
    labels = np.where(labels > 0, labels, cv2.dilate(labels, np.ones((3, 3), np.uint8)))
    colours = cv2.resize(palette[labels], picture.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return 255 - cv2.multiply(255 - colours, cv2.cvtColor(255 - picture, cv2.COLOR_GRAY2RGB), scale=1 / 255)


def numerals(picture: Pixels, reading: Reading, by_shape: bool) -> Pixels:
    canvas = Canvas(picture, _FADE)
    for numeral in reading.numerals:
        shape = numeral.alternatives[0] if by_shape and numeral.alternatives else None
        value, confidence = (shape.value, shape.probability) if shape else (numeral.value, numeral.confidence)
        _numeral(canvas, reading, numeral, str(value or "?"), confidence)
    return canvas.pixels


def position_boxes(picture: Pixels, reading: Reading) -> Pixels:
    canvas, dial = Canvas(picture, _FADE), reading.face
    for value, corner in BOX_CORNERS.items():
        centre = Point(
            dial.centre.x + (corner.x + BOX_SIDE / 2) * dial.radius,
            dial.centre.y + (corner.y + BOX_SIDE / 2) * dial.radius,
        )
        # Neighbouring boxes share edges, so every other one is drawn slightly smaller.
        side = BOX_SIDE * dial.radius - 8 * (value % 2)
        canvas.box(centre, side, side, (BLUE, GREEN, PURPLE)[value % 3])
    for numeral in reading.numerals:
        inside = numeral.value in BOX_CORNERS and in_box(numeral.value or 0, dial.to_dial(numeral.centre))
        canvas.text(f"{numeral.label} {'in' if inside else 'out'}", numeral.centre, BLUE if inside else VERMILION)
    return canvas.pixels


def symmetry_and_spacing(picture: Pixels, reading: Reading) -> Pixels:
    canvas = Canvas(picture, _FADE)
    for start, end in nearest_neighbours(reading):
        canvas.line(start, end, GREEN)
    for start, end in symmetry_lines(reading) or ():
        canvas.line(start, end, BLUE, 4)
    return canvas.pixels


def hands(picture: Pixels, reading: Reading) -> Pixels:
    canvas = Canvas(picture, _FADE)
    _hands(canvas, reading, labelled=True)
    return canvas.pixels


def reference_lines(picture: Pixels, reading: Reading, time: ClockTime) -> Pixels:
    canvas, dial = Canvas(picture, _FADE), reading.face
    for place in (time.hour, time.minute_place):
        canvas.line(dial.centre, dial.centre.moved(reference_deg(reading, place), dial.radius), BLUE, 4)
    _hands(canvas, reading, labelled=False)
    return canvas.pixels


def face_outline(picture: Pixels, reading: Reading) -> Pixels:
    """For a thumbnail, like `numeral_patches` and `bold_hands`."""
    canvas = Canvas(picture, _FADE)
    _face(canvas, reading, _BOLD_PX)
    return canvas.pixels


def numeral_patches(picture: Pixels, reading: Reading) -> Pixels:
    canvas = Canvas(picture, _FADE)
    for numeral in reading.numerals:
        colour = AMBER if numeral.doubtful else BLUE
        canvas.box(numeral.centre, numeral.width + 2 * _BOLD_PX, numeral.height + 2 * _BOLD_PX, colour, _BOLD_PX // 2)
    return canvas.pixels


def bold_hands(picture: Pixels, reading: Reading) -> Pixels:
    canvas = Canvas(picture, _FADE)
    for hand in reading.hands:
        canvas.line(hand.base, hand.tip, INDIGO, _BOLD_PX)
    return canvas.pixels


def _face(canvas: Canvas, reading: Reading, width: int = 3) -> None:
    dial = reading.face
    squeeze = math.sqrt(dial.aspect)
    canvas.ellipse(
        dial.centre,
        dial.radius * squeeze,
        dial.radius / squeeze,
        dial.tilt_deg,
        GREY if dial.kind == "absent" else GREEN,
        width,
    )


def _hands(canvas: Canvas, reading: Reading, labelled: bool) -> None:
    for hand in reading.hands:
        canvas.arrow(hand.base, hand.tip, INDIGO)
    for hand in reading.hands if labelled else ():
        canvas.text(f"{reading.points_at(hand):.1f}", hand.tip.towards(hand.base, -36), INDIGO, 1.2)


def _numeral(canvas: Canvas, reading: Reading, numeral: Numeral, label: str, confidence: float | None = None) -> None:
    colour = AMBER if numeral.doubtful else BLUE
    canvas.box(numeral.centre, numeral.width + 8, numeral.height + 8, colour)
    reach = max(numeral.width, numeral.height) / 2 + (26 if confidence is None else 40)
    spot = numeral.centre.towards(reading.face.centre, reach)
    if confidence is None:
        canvas.text(label, spot, colour, 1.2)
    else:
        canvas.text(label, Point(spot.x, spot.y - 14), colour, 1.2)
        canvas.text(f"{confidence:.0%}", Point(spot.x, spot.y + 17), colour, 0.8)
