"""A first attempt that was crossed out or given up, beside the clock that the patient meant."""

from dataclasses import replace

import cv2
import numpy as np

from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.elements import ORIGIN, Face, Point
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt
from cdt_core.drawing.drawing import Pixels
from cdt_core.reading.page.ink import square
from cdt_core.reading.page.sheet import INK_LEVEL

# A stroke through a clock is erased as a fold, or taken for spokes or a hand, or is left unread.
_MAYBE_A_STROKE = (
    NoteCode.LINES_ERASED,
    DoubtCode.UNEXPLAINED_INK,
    DoubtCode.STRAY_HAND_INK,
)
# In radii: the least length of a stroke through a clock, how far out it ends, and how near the centre its middle is.
_MIN_STROKE_LENGTH_RADII = 1.3
_MIN_STROKE_REACH_RADII = 1.05
_MAX_STROKE_MIDDLE_RADII = 0.8
# A stroke by hand keeps within a band of this width.
_STROKE_BAND_PX = 9


def doubted_if_given_up(reading: Reading, picture: Pixels) -> Reading:
    """For one of several clocks on a page. Alone, an unfinished or untidy clock is simply the patient's answer."""
    codes = {statement.code for statement in (*reading.notes, *reading.doubts)}
    is_finished = len(reading.hands) == 2
    is_struck = reading.spokes or not codes.isdisjoint(_MAYBE_A_STROKE) or _is_struck_through(picture, reading.face)
    if (is_finished and not is_struck) or DoubtCode.MAYBE_GIVEN_UP in codes:
        return reading
    return replace(reading, doubts=(Doubt(DoubtCode.MAYBE_GIVEN_UP, of_the_page=True), *reading.doubts))


def _is_struck_through(picture: Pixels, face: Face) -> bool:
    """Whether a straight line runs across the face and out of it, as no hand or spoke does."""
    band = cv2.dilate((picture < INK_LEVEL).view(np.uint8), square(_STROKE_BAND_PX))
    length_px = _MIN_STROKE_LENGTH_RADII * face.radius
    segments = cv2.HoughLinesP(band, 1, np.radians(0.5), int(length_px / 2), None, length_px)
    for ends in () if segments is None else segments.reshape(-1, 2, 2):
        start, end, middle = (face.to_round_dial(Point(*point.tolist())) for point in (*ends, ends.mean(axis=0)))
        reach = max(ORIGIN.distance_to(start), ORIGIN.distance_to(end))
        if reach > _MIN_STROKE_REACH_RADII and ORIGIN.distance_to(middle) < _MAX_STROKE_MIDDLE_RADII:
            return True
    return False
