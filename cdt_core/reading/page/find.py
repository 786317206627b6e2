"""From a page to a sheet for each drawn clock. Any other drawing is noted or doubted, never dropped in silence."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import reduce

import cv2
import numpy as np

from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.statements import Doubt, Note
from cdt_core.drawing.drawing import Drawing, Floats, Pixels
from cdt_core.drawing.raster import STROKE_PAGE_SIZE, Placement, page_of
from cdt_core.errors import BlankError, EmptyCircleError, UnreadableError
from cdt_core.reading.page import checks, typeset
from cdt_core.reading.page.clock_ink import ClockInk, ink_in, largest_cluster, with_stray_numerals
from cdt_core.reading.page.cut_out import cut_out, scan_of
from cdt_core.reading.page.exactness import is_machine_exact
from cdt_core.reading.page.layout import Layout, lay_out
from cdt_core.reading.page.lines import without_long_lines
from cdt_core.reading.page.places import SURE_PEAK, ClockFinder, find_places, in_reading_order, region_of
from cdt_core.reading.page.print import find_print
from cdt_core.reading.page.sheet import Sheet

MAX_CLOCKS_ON_A_PAGE = 48
_MIN_IMAGE_PX, _MAX_IMAGE_ASPECT = 16, 50
# The finder's probability from which a clock with a printed rim may be a typeset model, and from which it surely is.
_MAYBE_TYPESET, _SURELY_TYPESET = 0.5, 0.9
# In radii, how far numerals stand from an even dial.
_MAX_SCATTER_OF_TYPE, _MIN_SCATTER_OF_A_HAND = 0.008, 0.012
# Other ink is worth a note from this share of the clocks' own.
_MIN_OTHER_INK = 0.05
_EMPTY_CIRCLE = "Nothing was drawn in the printed circle."


class _Maker(Enum):
    """Of a clock, likeliest to be the patient first."""

    HAND = auto()
    EITHER = auto()
    TYPE = auto()


@dataclass(frozen=True, eq=False)
class _Found:
    sheet: Sheet
    mask: Pixels
    typeset: float = 0.0


def find_sheets(drawing: Drawing, finder: ClockFinder) -> list[Sheet]:
    """In reading order. Raises `BlankError` if nothing was drawn."""
    layout = lay_out(_checked_page(drawing), drawing.colours)
    text = find_print(layout.pieces)
    maps = finder(layout.darkness)
    places = find_places(maps, layout.marked.shape)
    chosen = [place for place in places if place.peak >= SURE_PEAK] or places[:1]
    if len(chosen) > MAX_CLOCKS_ON_A_PAGE:
        raise UnreadableError(f"The page has more than the limit of {MAX_CLOCKS_ON_A_PAGE} clocks. Cut it into parts.")

    drawn = without_long_lines(layout.marked) & (1 - text.mask)
    found = []
    for place in in_reading_order(chosen):
        clock = ink_in(region_of(place, places, maps, layout.marked.shape), layout)
        if len(chosen) == 1:
            clock = with_stray_numerals(clock, drawn, layout.darkness)
        if clock.mask.any():
            found.append(_Found(_sheet(drawing, layout, clock), clock.mask, place.typeset))
    is_sure = bool(found) and chosen[0].peak >= SURE_PEAK
    if not found:
        cluster = largest_cluster(drawn, beside_print=bool(text.mask.any()))
        if cluster is None:
            raise BlankError("The page has text but no drawing." if text.mask.any() else "The page is blank.")
        found.append(_Found(_sheet(drawing, layout, cluster), cluster.mask))

    sheets = _drawn_clocks(found, is_form=bool(text.mask.any()))
    own_ink = reduce(np.maximum, (one.mask for one in found))
    if cv2.countNonZero(cv2.subtract(drawn, own_ink)) > _MIN_OTHER_INK * cv2.countNonZero(own_ink):
        sheets = [sheet.noting(Note(NoteCode.OTHER_INK_LEFT_OUT)) for sheet in sheets]
        if len(places) > len(chosen) or not is_sure:
            doubt = Doubt(DoubtCode.MAYBE_ANOTHER_CLOCK if is_sure else DoubtCode.MAYBE_NOT_THE_CLOCK)
            sheets = [sheet.doubting(doubt) for sheet in sheets]
    # A pad has a top of its own, as a printed form has.
    return [replace(sheet, print_turns=0 if drawing.device else text.turns) for sheet in sheets]


def _checked_page(drawing: Drawing) -> Pixels:
    if drawing.image is None and not drawing.strokes:
        raise EmptyCircleError(_EMPTY_CIRCLE) if drawing.printed_circle else BlankError("The drawing has no strokes.")
    page = page_of(drawing)
    height, width = page.shape
    if min(height, width) < _MIN_IMAGE_PX or max(height, width) > _MAX_IMAGE_ASPECT * min(height, width):
        raise UnreadableError(f"The image is {width} by {height} pixels, too small or narrow to hold a clock.")
    return page


def _sheet(drawing: Drawing, layout: Layout, clock: ClockInk) -> Sheet:
    cut = cut_out(layout, clock)
    sheet = Sheet(cut.picture, doubts=tuple(checks.legibility_doubts(cut)), notes=drawing.notes + layout.notes)
    sheet = replace(sheet, scan=scan_of(cut, drawing, layout), printed_circle=drawing.printed_circle is not None)
    if checks.is_struck_through(clock, layout):
        sheet = sheet.doubting(Doubt(DoubtCode.MAYBE_GIVEN_UP))
    if checks.runs_off_the_image(clock.mask, layout):
        sheet = sheet.doubting(Doubt(DoubtCode.OFF_THE_IMAGE))
    if clock.lines:
        sheet = sheet.noting(Note(NoteCode.LINES_ERASED))
    if clock.show_through:
        sheet = sheet.noting(Note(NoteCode.SHOW_THROUGH_REMOVED))
    if drawing.strokes:
        sheet = replace(sheet, pen=_pen_on_sheet(drawing, cut.to_page))
    if drawing.mm_per_pixel and not layout.photographed:
        sheet = replace(sheet, mm_per_pixel=drawing.mm_per_pixel * cut.width_px / SHEET_SIZE)
    return sheet


def _pen_on_sheet(drawing: Drawing, sheet_to_page: Floats) -> Drawing | None:
    """The strokes that lie mostly on the sheet, in its pixels."""
    place = Placement.fitting(drawing.lines(), STROKE_PAGE_SIZE)
    to_page = np.array([[place.scale, 0, place.offset[0]], [0, place.scale, place.offset[1]], [0, 0, 1]])
    moved = drawing.moved(np.linalg.inv(sheet_to_page) @ to_page)
    kept = []
    for index, stroke in enumerate(moved.strokes):
        on_sheet = ((stroke.points >= 0) & (stroke.points < SHEET_SIZE)).all(axis=1)
        if on_sheet.mean() > 0.5:
            kept.append(index)
    if not kept:
        return None
    # Without their times, the strokes in between would pass for one long pause.
    between = [moved.strokes[index].times_ms for index in sorted(set(range(kept[0], kept[-1])) - set(kept))]
    elsewhere = [(float(times[0]), float(times.max())) for times in between if times is not None]
    strokes = tuple(moved.strokes[index] for index in kept)
    return replace(moved, strokes=strokes, elsewhere_ms=(*moved.elsewhere_ms, *elsewhere))


def _drawn_clocks(found: list[_Found], is_form: bool) -> list[Sheet]:
    """Set aside empty printed circles and typeset models, with a note. What may be either is doubted if alone."""
    sheets: dict[_Maker, list[Sheet]] = {maker: [] for maker in _Maker}
    notes = []
    for one in found:
        dial = typeset.printed_dial(one.sheet.picture)
        if dial and dial.is_bare() and _is_surely_printed(one.sheet, dial):
            notes = [Note(NoteCode.EMPTY_CIRCLE_LEFT_OUT)]
        else:
            sheets[_maker_of(one, dial)].append(one.sheet)
    makers = [maker for maker in _Maker if sheets[maker]]
    if not makers:
        raise EmptyCircleError(_EMPTY_CIRCLE)
    if makers == [_Maker.TYPE] and is_form:
        raise BlankError("The page has what looks like a printed model clock, but no drawing.")
    if len(makers) > 1:
        notes.append(Note(NoteCode.MODEL_LEFT_OUT))
    doubts = [] if makers[0] == _Maker.HAND else [Doubt(DoubtCode.MAYBE_TYPESET)]
    return [sheet.noting(*notes).doubting(*doubts) for sheet in sheets[makers[0]]]


def _is_surely_printed(sheet: Sheet, dial: typeset.PrintedDial) -> bool:
    """A coarse scan gets no allowance here: an empty circle that may be the patient's must be looked at."""
    return is_machine_exact(sheet.picture, *dial.rays()) if sheet.scan else sheet.printed_circle


def _maker_of(found: _Found, dial: typeset.PrintedDial | None) -> _Maker:
    """The finder takes some tidy drawn clocks for type, so the rim and the numerals must bear it out."""
    if found.sheet.pen or dial is None:
        return _Maker.HAND
    scatter = dial.numeral_scatter()
    if found.typeset < _MAYBE_TYPESET:
        is_machine_even = scatter is not None and scatter <= _MAX_SCATTER_OF_TYPE
        return _Maker.EITHER if is_machine_even else _Maker.HAND
    scatter = scatter or 0.0
    if scatter > _MIN_SCATTER_OF_A_HAND:
        return _Maker.HAND
    if found.typeset >= _SURELY_TYPESET and scatter <= _MAX_SCATTER_OF_TYPE:
        return _Maker.TYPE
    return _Maker.EITHER
