"""The line of the face, looked at along rays from its centre: whether it was printed, its laps and its corners."""

import cv2
import numpy as np

from cdt_core.clock.elements import Face
from cdt_core.clock.reading import Reading, Rim
from cdt_core.drawing.drawing import Drawing, Floats, Pixels
from cdt_core.drawing.polyline import pixel_at, xy
from cdt_core.reading.other_ink import in_another_colour
from cdt_core.reading.page.exactness import RAY_COUNT, is_machine_exact, lines_crossed, ray_points
from cdt_core.reading.page.pieces import Pieces
from cdt_core.reading.page.sheet import Sheet

# Where along a ray a lap of the face may lie, in radii, in steps of about a pixel.
_REACHES_RADII = np.linspace(0.6, 1.45, 300)
# A smaller piece of ink is a numeral, a tick or a word.
_MIN_LAP_EXTENT_RADII = 0.8
# Laps are counted on the rays between these ranks. Lower ones meet them where they merge, and higher ones meet a hand
# or a tick too.
_COUNTED_RAYS = slice(round(0.5 * RAY_COUNT), round(0.85 * RAY_COUNT))
# With fewer, it does not matter whose they are.
_MIN_LAPS_TO_SORT_BY_INK = 2
_CORNER_COUNT = 4
# A stroke is a lap if this share of it lies within this distance of the face.
_MIN_SHARE_ON_THE_RIM = 0.9
_ON_THE_RIM_RADII = 0.25
_MIN_LAP_SWEEP_TURNS = 0.25


def is_printed(sheet: Sheet, face: Face) -> bool:
    """A recording says so itself, so there a steady hand need not be told from a machine."""
    if face.kind == "absent":
        return False
    if sheet.scan is None:
        return sheet.printed_circle
    return is_machine_exact(sheet.picture, xy(face.centre), _outwards(face), sheet.scan.pixel_px)


def closure_as_far_as_seen(sheet: Sheet, face: Face) -> float:
    """The share of a drawn outline that is closed. Where the page's edge cuts it off, the patient left no gap."""
    if sheet.scan is None or face.kind != "drawn":
        return face.closure
    outline = (xy(face.centre) + _outwards(face))[None].astype(np.float32)
    on_the_page = cv2.remap(sheet.scan.on_the_page, outline, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    return min(face.closure + 1 - float(on_the_page.mean()), 1.0)


def measure_rim(sheet: Sheet, reading: Reading) -> Rim:
    """A printed circle, or none, has the measures of one plain lap. A recording shows any more that went over it."""
    if reading.face.kind == "printed" and sheet.pen:
        return Rim(1 + _laps_of_the_pen(sheet.pen, reading.face))
    if reading.face.kind != "drawn":
        return Rim()
    lines = _long_lines(sheet.pieces, reading)
    on_rays = _along_rays(lines, reading.face)
    laps = own_laps = _visible_laps(on_rays)
    if sheet.pen:
        # Laps that fall on one another leave one line, but the recording has them all.
        laps = own_laps = max(laps, _laps_of_the_pen(sheet.pen, reading.face))
    elif laps >= _MIN_LAPS_TO_SORT_BY_INK:
        lines[in_another_colour(sheet, reading)] = 0
        own_laps = float(np.clip(_visible_laps(_along_rays(lines, reading.face)), 1, laps))
    return Rim(own_laps, _squareness(on_rays), other_ink_laps=laps - own_laps)


def _long_lines(pieces: Pieces, reading: Reading) -> Pixels:
    """1 on the ink that could be the face's. A numeral may touch it, so the numerals are rubbed out afterwards."""
    lines = pieces.only(pieces.extents > _MIN_LAP_EXTENT_RADII * reading.face.radius).mask()
    for numeral in reading.numerals:
        cv2.rectangle(lines, *map(pixel_at, numeral.corners), 0, cv2.FILLED)
    return lines


def _outwards(face: Face) -> Floats:
    """(RAY_COUNT, 2): from its centre to its rim, all round. An oval is spanned as if it were round."""
    to_3, to_12 = (xy(face.home_of(place, 1)) - xy(face.centre) for place in (3, 12))
    bearings = np.linspace(0, 2 * np.pi, RAY_COUNT, endpoint=False)
    return np.outer(np.sin(bearings), to_3) + np.outer(np.cos(bearings), to_12)


def _along_rays(ink: Pixels, face: Face) -> np.ndarray:
    """(rays, reaches), true on ink."""
    return cv2.remap(ink, *ray_points(xy(face.centre), _outwards(face), _REACHES_RADII), cv2.INTER_NEAREST) > 0


def _visible_laps(on_rays: np.ndarray) -> float:
    """How many separate lines a ray crosses where they lie apart."""
    return float(np.sort(lines_crossed(on_rays))[_COUNTED_RAYS].mean())


def _laps_of_the_pen(pen: Drawing, face: Face) -> float:
    """How far round the long strokes on the rim went in all, in turns."""
    laps = 0.0
    for stroke in pen.strokes:
        on_the_dial = (stroke.points - xy(face.centre)) @ [1, 1j] / face.radius
        on_the_rim = np.abs(np.abs(on_the_dial) - 1) < _ON_THE_RIM_RADII
        sweep_turns = float(np.ptp(np.unwrap(np.angle(on_the_dial)))) / (2 * np.pi)
        if on_the_rim.mean() >= _MIN_SHARE_ON_THE_RIM and sweep_turns >= _MIN_LAP_SWEEP_TURNS:
            laps += sweep_turns
    return laps


def _squareness(on_rays: np.ndarray) -> float:
    """The amplitude, in radii, with which the outermost line swells four times round the face."""
    inked = np.flatnonzero(on_rays.any(axis=1))
    if len(inked) < RAY_COUNT / 2:
        return 0.0
    outermost: Floats = _REACHES_RADII[::-1][on_rays[inked, ::-1].argmax(axis=1)]
    all_round = np.interp(np.arange(RAY_COUNT), inked, outermost, period=RAY_COUNT)
    return float(2 * np.abs(np.fft.rfft(all_round)[_CORNER_COUNT]) / all_round.sum())
