"""The clock with its faults marked and lettered: one drawing, for the page, the PDF and the PNG."""

import math

import cv2
import numpy as np
from PIL import Image
from reportlab.graphics import renderPDF, renderSVG
from reportlab.graphics.shapes import Drawing, Group, Shape
from reportlab.graphics.shapes import Image as Picture

from cdt_core.case.case import Case
from cdt_core.clock.elements import SHEET_SIZE, Point
from cdt_core.drawing.drawing import Pixels
from cdt_core.figures import shapes
from cdt_core.figures.canvas import thumbnail
from cdt_core.figures.fault_marks import colour_of, form_of, marks_of
from cdt_core.io.pdf import render_page
from cdt_core.wording.faults import lettered

# A letter is tried at these distances from its mark, in twelve directions.
_LETTER_DISTANCES_PX, _LETTER_ROOM_PX = (64, 84, 110), 30


def fault_layers(case: Case) -> list[Group]:
    """One for each lettered fault, in sheet pixels."""
    layers, faults = [], lettered(case.faults)
    marks = [marks_of(fault, case.reading, case.assessment) for _, fault in faults]
    busy = (case.picture < 160).astype(np.uint8)
    for mark in (mark for of_a_fault in marks for mark in of_a_fault):
        _take_up(busy, mark.anchor)
    for (letter, fault), own in zip(faults, marks, strict=True):
        layer = Group(*(mark.shape for mark in own))
        if own:
            spot = _clear_spot(busy, own[0].anchor)
            _take_up(busy, spot)
            layer.add(shapes.badge(letter, spot, colour_of(fault), form_of(fault)))
        layers.append(layer)
    return layers


def marked_pixels(case: Case, side_px: int = SHEET_SIZE) -> Pixels:
    """RGB. The picture is shrunk first, since packing it into a PDF takes most of the time."""
    picture = Picture(0, 0, SHEET_SIZE, SHEET_SIZE, Image.fromarray(thumbnail(case.picture, side_px)))
    whole = Group(picture, *fault_layers(case))
    whole.scale(side_px / SHEET_SIZE, side_px / SHEET_SIZE)
    return render_page(renderPDF.drawToString(Drawing(side_px, side_px, whole)))


def to_svg(layer: Shape) -> str:
    return str(renderSVG.drawToString(Drawing(SHEET_SIZE, SHEET_SIZE, layer)))


def _take_up(busy: Pixels, spot: Point) -> None:
    cv2.circle(busy, (round(spot.x), round(spot.y)), _LETTER_ROOM_PX, 1, -1)


def _clear_spot(busy: Pixels, near: Point) -> Point:
    """The nearest of the spots that cover the least ink."""
    room = _LETTER_ROOM_PX
    spots = [near.moved(bearing, distance) for distance in _LETTER_DISTANCES_PX for bearing in range(0, 360, 30)]

    def covered(spot: Point) -> float:
        x, y = round(spot.x), round(spot.y)
        if min(x, y) < room or max(x, y) > SHEET_SIZE - room:
            return math.inf
        return float(busy[y - room : y + room, x - room : x + room].sum())

    return min(spots, key=covered)
