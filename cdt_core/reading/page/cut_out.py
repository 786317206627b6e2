"""Cutting a clock out of the full-resolution page, and making its paper white and its ink dark."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.drawing.drawing import Drawing, Floats, Pixels
from cdt_core.errors import BlankError
from cdt_core.reading.page import ink
from cdt_core.reading.page.clock_ink import ClockInk
from cdt_core.reading.page.inks import with_pale_ink_darkened
from cdt_core.reading.page.layout import Layout, scaling, warp
from cdt_core.reading.page.lines import without_lines
from cdt_core.reading.page.ruling import without_ruling
from cdt_core.reading.page.sheet import Scan

_MARGIN = 0.04
_SQUARE = (SHEET_SIZE, SHEET_SIZE)
_UNIT_SQUARE = np.array([[[0, 0], [1, 0], [1, 1], [0, 1]]], float)
# Shares of the sheet's side.
_MAX_LINE, _MIN_RULING_LENGTH, _INK_HALO = 1 / 9, 0.6, 0.02
_MIDDLE = slice(int(0.2 * SHEET_SIZE), int(0.8 * SHEET_SIZE), 2)


@dataclass(frozen=True, eq=False)
class CutOut:
    """`to_page` (3, 3) maps the picture's pixels to the page's, in which it is `width_px` across.

    `grey` is that part of the layout's page, and `darkness` that of the picture's ink as it was scanned.
    """

    picture: Pixels
    grey: Pixels
    darkness: Pixels
    to_page: Floats
    width_px: float


def cut_out(layout: Layout, clock: ClockInk) -> CutOut:
    x, y, width, height = cv2.boundingRect(clock.mask)
    side = max(width, height) / (1 - 2 * _MARGIN)
    to_layout = scaling(side / SHEET_SIZE, x + (width - side) / 2, y + (height - side) / 2)
    to_page = layout.to_page @ to_layout
    corners, grey = _corners(to_page), _sample(layout.page, to_page)

    dark = ink.darkness(grey, _MAX_LINE * SHEET_SIZE)
    values = dark.values
    if layout.ruled:
        values = without_ruling(values, int(_MIN_RULING_LENGTH * SHEET_SIZE))
    values = without_lines(values, [line.moved(np.linalg.inv(to_layout)) for line in clock.lines])
    if clock.show_through:
        values = ink.minus(values, clock.show_through)
    near_own_ink = cv2.dilate(clock.mask * 255, ink.square(max(3, _INK_HALO * side)))
    values = np.minimum(values, warp(near_own_ink, to_layout, _SQUARE, 0))
    width_px = float(np.linalg.norm(corners[1] - corners[0]))
    return CutOut(255 - _full_range(values, dark.noise, SHEET_SIZE / width_px), grey, values, to_page, width_px)


def scan_of(cut: CutOut, drawing: Drawing, layout: Layout) -> Scan | None:
    """None for a recording."""
    if drawing.image is None:
        return None
    colours = None
    if drawing.colours is not None:
        down, across = np.divide(drawing.colours.shape[:2], drawing.image.shape)
        to_colours = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
        colours = warp(drawing.colours, to_colours @ cut.to_page, _SQUARE)
    # The layout's page is another if it had to be inverted, or its yellow ink darkened.
    grey = cut.grey if layout.page is drawing.image else _sample(drawing.image, cut.to_page)
    return Scan(grey, _on_the_page(drawing.image, cut.to_page), cut.darkness, colours, SHEET_SIZE / cut.width_px)


def _on_the_page(page: Pixels, to_page: Floats) -> Pixels:
    """1 on those of the sheet's pixels that the page has."""
    height, width = page.shape
    edge = cv2.perspectiveTransform(_UNIT_SQUARE * [width, height], np.linalg.inv(to_page))[0]
    return cv2.fillConvexPoly(np.zeros(_SQUARE, np.uint8), edge.round().astype(np.int32), 1)


def _corners(to_page: Floats) -> Floats:
    """(4, 2): the sheet's, on the page."""
    return cv2.perspectiveTransform(_UNIT_SQUARE * SHEET_SIZE, to_page)[0]


def _sample(page: Pixels, to_page: Floats) -> Pixels:
    """Averaging first keeps a fine line that sampling a large scan would skip."""
    corners = _corners(to_page)
    left, top = np.maximum(corners.min(axis=0), 0).astype(int)
    right, bottom = np.ceil(corners.max(axis=0)).astype(int)
    region = page[top : bottom + 1, left : right + 1]
    to_region = scaling(ink.shrink_factor(region, 2 * SHEET_SIZE), left, top)
    return warp(ink.shrink(region, 2 * SHEET_SIZE), np.linalg.inv(to_region) @ to_page, _SQUARE)


def _full_range(values: Pixels, noise: float, scan_pixel_px: float) -> Pixels:
    """Scaled by the ink in the middle, since a printed circle may be far darker than the pencil in it."""
    overall = ink.strength(values[::2, ::2], noise)
    if not overall:
        raise BlankError("The page is blank.")
    in_the_middle = ink.strength(values[_MIDDLE, _MIDDLE], noise) or overall
    level = float(np.clip(in_the_middle, 0.15 * overall, overall))
    floor = min(max(0.5 * noise, 0.08 * level), 0.4 * level)
    return ink.minus(with_pale_ink_darkened(values, level, noise, scan_pixel_px), floor, 255 / (level - floor))
