"""Which ink on a page belongs to a clock."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.page.ink import square
from cdt_core.reading.page.layout import Layout
from cdt_core.reading.page.lines import Line, foreign_lines, without_lines
from cdt_core.reading.page.pieces import Pieces

# A piece of ink is kept whole if this share of it is in the region. One that is joined to something large is cut.
_MIN_SHARE_INSIDE = 0.4
_LARGE_PIECE = 0.5
# Show-through covers this share of the paper on every side, and is at most this share as dark as the drawing.
_MIN_SHOW_THROUGH_COVER, _MAX_SHOW_THROUGH_LEVEL = 0.025, 0.7
# Without a face to go by, marks this share of the page apart are one drawing, and a drawing is at least this large.
_CLUSTER_GAP, _CLUSTER_GAP_BESIDE_PRINT, _MIN_DRAWING = 0.3, 0.1, 0.06
_MAX_PIECES_OF_A_BARE_FACE, _MIN_STRAY_NUMERALS = 5, 5
# Shares of the face's size. A lower mark is a speck, or what is left of a ruled line.
_STRAY_NUMERAL_GAP, _MIN_STRAY_NUMERAL_HEIGHT = 0.35, 0.03


@dataclass(frozen=True, eq=False)
class ClockInk:
    """`mask` is 1 on the clock's ink, in layout pixels. `lines` cross it, and darkness to `show_through` is not ink."""

    mask: Pixels
    lines: list[Line] = field(default_factory=list)
    show_through: float = 0.0


def ink_in(region: Pixels, layout: Layout) -> ClockInk:
    show_through = _show_through_level(region, layout)
    marked = layout.marked & (layout.darkness > int(show_through))
    lines = foreign_lines(marked, layout.darkness, region)
    if lines:
        marked = marked & (without_lines(layout.darkness, lines) > layout.darkness // 2)
    pieces = Pieces.of(marked) if lines or show_through else layout.pieces
    inside = pieces.sums(pieces.under(region)) / pieces.areas
    size = max(cv2.boundingRect(region)[2:])
    whole = (inside >= _MIN_SHARE_INSIDE) & (pieces.extents < 1.25 * size)
    cut = ~whole & (pieces.extents > _LARGE_PIECE * size)
    mask = pieces.only(whole).mask() | (pieces.only(cut).mask() & region)
    return ClockInk(mask, lines, show_through)


def with_stray_numerals(clock: ClockInk, drawn: Pixels, darkness: Pixels) -> ClockInk:
    """A face with next to nothing in it takes in a run of marks beside it: its numerals, written outside.

    `drawn` is 1 on all the page's ink but its print.
    """
    outlines = cv2.findContours(clock.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not outlines:
        return clock
    face = cv2.fillConvexPoly(np.zeros_like(clock.mask), max(map(cv2.convexHull, outlines), key=cv2.contourArea), 1)
    x, y, width, height = cv2.boundingRect(face)
    if cv2.connectedComponents((clock.mask & face)[y : y + height, x : x + width])[0] - 1 > _MAX_PIECES_OF_A_BARE_FACE:
        return clock
    size = max(cv2.boundingRect(clock.mask)[2:])
    by_the_same_pen = drawn & (darkness > np.median(darkness[clock.mask > 0]) / 2)
    _, pieces, stats, _ = cv2.connectedComponentsWithStats(cv2.subtract(by_the_same_pen, face))
    marks = (stats[:, cv2.CC_STAT_HEIGHT] > _MIN_STRAY_NUMERAL_HEIGHT * size)[pieces] & (pieces > 0)
    clusters = cv2.connectedComponents(cv2.dilate(marks | clock.mask, square(_STRAY_NUMERAL_GAP * size)))[1]
    beside = marks & np.isin(clusters, clusters[clock.mask > 0])
    if len(np.unique(pieces[beside])) < _MIN_STRAY_NUMERALS:
        return clock
    return replace(clock, mask=clock.mask | beside)


def largest_cluster(marked: Pixels, beside_print: bool) -> ClockInk | None:
    """Where the finder sees no clock, as in a word or a scribble, the largest gathering of ink is the drawing."""
    page_side = max(marked.shape)
    gap = _CLUSTER_GAP_BESIDE_PRINT if beside_print else _CLUSTER_GAP
    count, clusters = cv2.connectedComponents(cv2.dilate(marked, square(gap * page_side)))
    if count == 1:
        return None
    mask = marked & (clusters == np.bincount(clusters[marked > 0]).argmax())
    sides = cv2.boundingRect(mask)[2:]
    # Beside print, something long and thin is a rule or a line of text.
    size = min(sides) if beside_print else max(sides)
    return ClockInk(mask) if size > _MIN_DRAWING * page_side else None


def _show_through_level(region: Pixels, layout: Layout) -> float:
    """How dark the print from the sheet's other side is, judged around the clock, or 0 if there is none."""
    x, y, width, height = cv2.boundingRect(region)
    box = np.s_[y : y + height, x : x + width]
    marked, darkness, outside = layout.marked[box] > 0, layout.darkness[box], region[box] == 0
    top, left = slice(height // 2), slice(width // 2)
    bottom, right = slice(height // 2, None), slice(width // 2, None)
    for corner in ((top, left), (top, right), (bottom, left), (bottom, right)):
        if (marked & outside)[corner].sum() <= _MIN_SHOW_THROUGH_COVER * outside[corner].sum():
            return 0.0
    level = float(np.percentile(darkness[marked & outside], 98))
    middle = darkness[height // 5 : -height // 5, width // 5 : -width // 5]
    return level if level < _MAX_SHOW_THROUGH_LEVEL * np.percentile(middle, 99.5) else 0.0
