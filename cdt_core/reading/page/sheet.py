"""Each clock cut out of its page, as clean dark ink on a white square."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.statements import Doubt, Note
from cdt_core.drawing.drawing import Drawing, Floats, Pixels
from cdt_core.drawing.polyline import rotation
from cdt_core.drawing.raster import STROKE_PAGE_SIZE, Placement, page_of
from cdt_core.errors import BlankError, UnreadableError
from cdt_core.reading.page import ink
from cdt_core.reading.page.layout import Layout, lay_out, scaling, warp
from cdt_core.reading.page.locate import locate_clocks
from cdt_core.reading.page.print import find_print
from cdt_core.reading.page.ruling import without_ruling

_MARGIN = 0.04
_SMALLEST_IMAGE, _SMALLEST_READABLE_CLOCK = 16, 110
# Shares of the sheet: more ink than this is a picture, and a wider line than this is a blur.
_MOST_INK, _WIDEST_LINE = 0.3, 0.019
PRINTED_CIRCLE_WOBBLE = 0.004


@dataclass(frozen=True, eq=False)
class Sheet:
    """`picture` is 768 px square, and `pen` holds any strokes in its pixels.

    `print_turns` is how many quarter turns clockwise the page's print lies, if it has any.
    """

    picture: Pixels
    pen: Drawing | None = None
    print_turns: int | None = None
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    mm_per_pixel: float | None = None

    def turned_back(self, turns: int) -> "Sheet":
        """Turned anticlockwise by this many quarters."""
        middle = (SHEET_SIZE - 1) / 2
        matrix = np.eye(3)
        matrix[:2, :2] = rotation(-90 * turns).T
        matrix[:2, 2] = middle - matrix[:2, :2] @ [middle, middle]
        picture = np.ascontiguousarray(np.rot90(self.picture, turns))
        return replace(self, picture=picture, pen=self.pen.moved(matrix) if self.pen else None)

    def made_upright(self, turns: int) -> "Sheet":
        """Turned back with a note, and with a doubt unless the page's print bears the turn out."""
        if not turns:
            return self
        values, doubts = {"quarter_turns": turns}, self.doubts
        if turns != self.print_turns:
            doubts += (Doubt(DoubtCode.TURNED_BY_NUMERALS, values),)
        return replace(
            self.turned_back(turns), notes=(*self.notes, Note(NoteCode.TURNED_UPRIGHT, values)), doubts=doubts
        )


def find_sheets(drawing: Drawing) -> list[Sheet]:
    """One sheet for each clock, in reading order."""
    if drawing.image is None and not drawing.strokes:
        printed = (
            "Nothing was drawn in the printed circle." if drawing.printed_circle else "The drawing has no strokes."
        )
        raise BlankError(printed)
    page = page_of(drawing)
    if min(page.shape) < _SMALLEST_IMAGE or max(page.shape) > 50 * min(page.shape):
        raise UnreadableError(
            f"The image is {page.shape[1]} by {page.shape[0]} pixels, too small or narrow to hold a clock."
        )
    layout = lay_out(page)
    text = find_print(layout.marked)
    masks = locate_clocks(layout.marked, text.mask)
    if not masks:
        raise BlankError("The page has text but no drawing." if text.mask.any() else "The page is blank.")
    sheets = []
    for mask in masks:
        sheet, to_page = _cut_out(layout, mask)
        if drawing.strokes:
            place = Placement.fitting(drawing.lines(), STROKE_PAGE_SIZE)
            on_page = np.array([[place.scale, 0, place.offset[0]], [0, place.scale, place.offset[1]], [0, 0, 1]])
            sheet = replace(sheet, pen=_on_sheet(drawing.moved(np.linalg.inv(to_page) @ on_page)))
        # A sheet that had to be squared up was photographed, whatever resolution its file claims.
        if drawing.mm_per_pixel and Note(NoteCode.SQUARED_UP) not in layout.notes:
            sheet = replace(sheet, mm_per_pixel=drawing.mm_per_pixel * float(np.hypot(*to_page[:2, 0])))
        # A pad has a top of its own, as a printed form has.
        sheets.append(replace(sheet, print_turns=0 if drawing.device else text.turns))
    return sheets


def _cut_out(layout: Layout, mask: Pixels) -> tuple[Sheet, Floats]:
    x, y, width, height = cv2.boundingRect(mask)
    side = max(width, height) / (1 - 2 * _MARGIN)
    to_layout = scaling(side / SHEET_SIZE, x + (width - side) / 2, y + (height - side) / 2)
    to_page = layout.to_page @ to_layout
    corners = cv2.perspectiveTransform(np.array([[[0, 0], [1, 0], [1, 1], [0, 1]]]) * float(SHEET_SIZE), to_page)[0]
    pixels_across = float(np.linalg.norm(corners[1] - corners[0]))

    # Averaging first keeps a fine line that sampling a large scan would skip.
    left, top = np.maximum(corners.min(axis=0), 0).astype(int)
    right, bottom = np.ceil(corners.max(axis=0)).astype(int)
    region = layout.page[top : bottom + 1, left : right + 1]
    to_region = scaling(ink.shrink_factor(region, 2 * SHEET_SIZE), left, top)
    grey = warp(ink.shrink(region, 2 * SHEET_SIZE), np.linalg.inv(to_region) @ to_page, (SHEET_SIZE, SHEET_SIZE))

    dark = ink.darkness(grey, SHEET_SIZE / 9)
    values = without_ruling(dark.values, int(0.6 * SHEET_SIZE)) if layout.ruled else dark.values
    reach = cv2.dilate(mask * 255, ink.square(max(3, 0.02 * side)))
    values = np.minimum(values, warp(reach, to_layout, (SHEET_SIZE, SHEET_SIZE), 0))
    picture = 255 - _full_range(values, dark.noise)
    return Sheet(picture, doubts=_check(picture, pixels_across), notes=layout.notes), to_page


def _full_range(values: Pixels, noise: float) -> Pixels:
    """Scaled by the ink in the middle, since a printed circle may be far darker than the pencil in it."""
    overall = ink.strength(values[::2, ::2], noise)
    if not overall:
        raise BlankError("The page is blank.")
    middle = slice(int(0.2 * SHEET_SIZE), int(0.8 * SHEET_SIZE), 2)
    level = min(overall, max(ink.strength(values[middle, middle], noise) or overall, 0.15 * overall))
    floor = min(max(0.5 * noise, 0.08 * level), 0.4 * level)
    return ink.minus(values, floor, 255 / (level - floor))


def _check(picture: Pixels, pixels_across: float) -> tuple[Doubt, ...]:
    marked = (picture[::2, ::2] < 150).astype(np.uint8)
    if _is_bare_circle(marked):
        raise BlankError("Nothing was drawn in the printed circle.")
    if pixels_across < _SMALLEST_READABLE_CLOCK:
        return (Doubt(DoubtCode.TOO_SMALL, {"width_px": pixels_across}, {"min_width_px": _SMALLEST_READABLE_CLOCK}),)
    if marked.mean() > _MOST_INK:
        raise UnreadableError("This looks like a photograph or a dense page, not a line drawing of a clock.")
    edge = cv2.countNonZero(marked - cv2.erode(marked, ink.square(3)))
    if 2 * cv2.countNonZero(marked) > _WIDEST_LINE * len(marked) * edge:
        return (Doubt(DoubtCode.BLURRED),)
    return ()


def _is_bare_circle(marked: Pixels) -> bool:
    """Whether nearly all the ink lies on an ellipse that no hand could draw."""
    points = cv2.findNonZero(marked)
    if points is None or len(points) < 50 or len(hull := cv2.convexHull(points)) < 20:
        return False
    centre, axes, tilt = cv2.fitEllipse(hull)

    def radii(some: np.ndarray) -> Floats:
        return np.linalg.norm((some.reshape(-1, 2) - centre) @ rotation(-tilt) / axes * 2, axis=1)

    return bool(radii(hull).std() < PRINTED_CIRCLE_WOBBLE and np.mean(np.abs(radii(points) - 0.98) > 0.05) < 0.01)


def _on_sheet(drawing: Drawing) -> Drawing | None:
    strokes = tuple(s for s in drawing.strokes if ((s.points >= 0) & (s.points < SHEET_SIZE)).all(axis=1).mean() > 0.5)
    return replace(drawing, strokes=strokes) if strokes else None
