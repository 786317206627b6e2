"""Numerals and hands that are in another ink than the rest. An examiner may have added them."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import Remove
from cdt_core.clock.elements import ORIGIN, Face, Hand, Numeral, Point
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt, Value
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.polyline import pixel_at
from cdt_core.reading.page.ink import percentile, square
from cdt_core.reading.page.pieces import Pieces
from cdt_core.reading.page.sheet import INK_LEVEL, Scan, Sheet

# Two parts are in one ink unless one is under this share as dark as the other, or their hues are further apart.
_MIN_DARKNESS_SHARE = 0.55
_MAX_HUE_DIFFERENCE_DEG = 7
# One pixel's hue is less sure than a whole part's.
_MAX_PIXEL_HUE_DIFFERENCE_DEG = 15
_GREY_HUE = np.ones(3) / np.sqrt(3)
_CORE_PERCENTILE = 75
_MIN_INK_PIXELS = 20
# JPEG smears a thin line's colour over this width, and keeps its sum.
_COLOUR_SMEAR_PX = 7
# The line of the face, with its smear, lies this near its ellipse, and further by its wobble.
_RIM_BAND_RADII = 0.03
# The stretch of a hand that is clear of the hub and of the numerals, in its lengths, and how wide a band holds it.
_SHAFT_FROM = 0.25
_SHAFT_TO = 0.8
_SHAFT_BAND_PX = 30
# Another reader's part is the same one if it lies this near.
_SAME_PART_PX = 45
# The drawing cannot say who held the other pen.
_BY_SOMEONE_ELSE = 0.5
# A lower mark is a dot or a speck, and one further out is a tick or a piece of the rim.
_MIN_MARK_HEIGHT_RADII = 0.09
_MAX_MARK_REACH_RADII = 0.85

_Part = Numeral | Hand


@dataclass(frozen=True, eq=False)
class _Ink:
    """`darkness` is that of its core, to 255. `hue` (3,) is the unit vector in RGB by which it differs from paper."""

    darkness: float
    hue: Floats

    def is_like(self, other: "_Ink") -> bool:
        paler, darker = sorted([self.darkness, other.darkness])
        same_hue = self.hue @ other.hue >= math.cos(math.radians(_MAX_HUE_DIFFERENCE_DEG))
        return bool(same_hue) and paler >= _MIN_DARKNESS_SHARE * darker


def other_ink_doubts(sheet: Sheet, reading: Reading) -> list[Doubt]:
    """The reading without the parts in another ink, and any unread marks in one.

    The main ink is the one that most parts have. The face is left aside, since it is often printed or given.
    """
    parts: list[_Part] = [*reading.numerals, *reading.hands]
    if sheet.scan is None:
        known = [part for part in parts if any(_spot(part).distance_to(at) < _SAME_PART_PX for at in sheet.other_ink)]
        return _without(known)
    clear = _clear_of_the_rim(sheet.picture, reading.face)
    inks = _inks_of(parts, sheet.picture, sheet.scan, clear)
    if not inks:
        return []
    main = _commonest(list(inks.values()))
    doubts = _without([part for part, ink in inks.items() if not ink.is_like(main)])
    unread = _inks_of(_unread_marks(sheet.pieces, reading.face, parts), sheet.picture, sheet.scan, clear)
    if spots := tuple(_spot(mark) for mark, ink in unread.items() if not ink.is_like(main)):
        hours = tuple(map(reading.face.hour_of, spots))
        doubts.append(Doubt(DoubtCode.STRAY_OTHER_INK, {"outer_hours": hours, "inner_hours": hours}, spots=spots))
    return doubts


def in_another_colour(sheet: Sheet, reading: Reading) -> np.ndarray:
    """(768, 768), true where any ink has another colour than most numerals and hands."""
    scan, nowhere = sheet.scan, np.zeros(sheet.picture.shape, bool)
    if scan is None or scan.colours is None:
        return nowhere
    clear = _clear_of_the_rim(sheet.picture, reading.face)
    inks = _inks_of([*reading.numerals, *reading.hands], sheet.picture, scan, clear)
    if not inks:
        return nowhere
    paper = np.median(scan.colours[::_COLOUR_SMEAR_PX, ::_COLOUR_SMEAR_PX], axis=(0, 1))
    difference = np.abs(paper - cv2.blur(scan.colours, (_COLOUR_SMEAR_PX, _COLOUR_SMEAR_PX)))
    along_the_main_hue = difference @ _commonest(list(inks.values())).hue
    least_share = np.cos(np.radians(_MAX_PIXEL_HUE_DIFFERENCE_DEG))
    return np.asarray(along_the_main_hue < least_share * np.linalg.norm(difference, axis=2))


def _commonest(inks: list[_Ink]) -> _Ink:
    return max(inks, key=lambda ink: sum(map(ink.is_like, inks)))


def _without(parts: list[_Part]) -> list[Doubt]:
    if not parts:
        return []
    numerals = tuple(part.value for part in parts if isinstance(part, Numeral))
    values: dict[str, Value] = {"numerals": numerals, "hand_count": len(parts) - len(numerals)}
    spots, changes = tuple(map(_spot, parts)), tuple(Remove(part.id) for part in parts)
    return [Doubt(DoubtCode.OTHER_INK, values, spots=spots, probability=_BY_SOMEONE_ELSE, changes=changes)]


def _spot(part: _Part) -> Point:
    return part.centre if isinstance(part, Numeral) else part.base.towards(part.tip, _SHAFT_TO * part.length)


def _unread_marks(pieces: Pieces, face: Face, parts: list[_Part]) -> list[_Part]:
    """Each separate mark on the face that is tall enough for a numeral and is no part's, as an illegible numeral."""
    read = np.zeros(pieces.shape, np.uint8)
    for part in parts:
        _fill(read, part)
    is_unread = pieces.sums(pieces.under(read)) == 0
    is_large = pieces.boxes[:, 3] > _MIN_MARK_HEIGHT_RADII * face.radius
    marks: list[_Part] = []
    for x, y, width, height in pieces.boxes[is_unread & is_large & (pieces.extents < face.radius)].tolist():
        centre = Point(x + width / 2, y + height / 2)
        if ORIGIN.distance_to(face.to_round_dial(centre)) < _MAX_MARK_REACH_RADII:
            marks.append(Numeral(0, None, centre, width, height))
    return marks


def _clear_of_the_rim(picture: Pixels, face: Face) -> Pixels:
    """0 along the face's line, whose ink would colour a numeral that touches it, and 1 elsewhere."""
    outline = np.array([pixel_at(face.home_of(place, 1)) for place in np.arange(0, 12, 0.2)], np.int32)
    half_width_px = (_RIM_BAND_RADII + 2 * face.wobble) * face.radius
    return cv2.polylines(np.ones_like(picture), [outline], True, 0, round(2 * half_width_px) + 1)


def _inks_of(parts: list[_Part], picture: Pixels, scan: Scan, clear: Pixels) -> dict[_Part, _Ink]:
    inks = {part: _ink_of(part, picture, scan, clear) for part in parts}
    return {part: ink for part, ink in inks.items() if ink}


def _ink_of(part: _Part, picture: Pixels, scan: Scan, clear: Pixels) -> _Ink | None:
    """None if it has too little ink to tell."""
    area = _fill(np.zeros_like(picture), part)
    x, y, width, height = cv2.boundingRect(area)
    margin = 2 * _COLOUR_SMEAR_PX  # to take in some paper
    window = np.s_[max(y - margin, 0) : y + height + margin, max(x - margin, 0) : x + width + margin]
    own, inked = (area[window] & clear[window]) > 0, picture[window] < INK_LEVEL
    if np.count_nonzero(inked & own) < _MIN_INK_PIXELS:
        return None
    darkness = percentile(scan.darkness[window][inked & own], _CORE_PERCENTILE)
    return _Ink(darkness, _GREY_HUE if scan.colours is None else _hue_of(scan.colours[window], inked, own))


def _hue_of(colours: Pixels, inked: np.ndarray, own: np.ndarray) -> Floats:
    """Of the ink where `own` is true, against the paper beside it."""
    smeared = cv2.dilate(inked.view(np.uint8), square(_COLOUR_SMEAR_PX)) > 0
    if smeared.all():
        return _GREY_HUE
    difference = np.abs(np.median(colours[~smeared], axis=0) - colours[smeared & own].mean(axis=0)) + 1e-6
    return np.asarray(difference / np.linalg.norm(difference))


def _fill(mask: Pixels, part: _Part) -> Pixels:
    """Set it to 1 on a numeral's box, or on a band along a hand's shaft."""
    if isinstance(part, Numeral):
        return cv2.rectangle(mask, *map(pixel_at, part.corners), 1, cv2.FILLED)
    ends = [pixel_at(part.base.towards(part.tip, share * part.length)) for share in (_SHAFT_FROM, _SHAFT_TO)]
    return cv2.line(mask, *ends, 1, _SHAFT_BAND_PX)
