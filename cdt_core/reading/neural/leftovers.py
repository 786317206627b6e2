"""Ink that the reading does not account for."""

import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.elements import HOURS, Face, Point, neighbours_of
from cdt_core.clock.parts import Part
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt, Value
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import distance_to_segment, xy
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.neural.tuning import Tuning

# How far from a numeral's box, in sheet pixels, and from a hand's line, in radii, ink is still theirs.
_NUMERAL_MARGIN_PX, _HAND_REACH = 12, 0.16
# Ink in a gap: within this many radii of its middle, and at least this many of the detector's pixels.
_GAP_REACH, _MIN_GAP_PIXELS = 0.3, 8
# A hand's tip within this many radii of a gap's middle may be drawn over the numeral.
_HIDING_REACH = 0.2
# In radii: where a numeral could stand, and where a hand's ink lies once it is clear of the hub.
_NUMERALS_FROM, _HANDS_FROM, _HANDS_TO, _MIN_PIXELS_AN_HOUR = 0.35, 0.18, 0.7, 3
_MAX_SAMPLES, _NEIGHBOURHOOD_PX = 200, 40
_MAX_NUMERALS_IN_A_SCRIBBLE = 2
_MIN_CROSSED_OUT_PIXELS = 60  # of the detector's


def unexplained_ink(detection: Detection, reading: Reading, tuning: Tuning) -> list[Doubt]:
    """A doubt for each kind of ink of which too much lies outside the numerals and hands that were read."""
    numeral_ink, hand_ink = detection.pixels_of(Part.NUMERAL), detection.pixels_of(Part.HAND)
    unexplained = (
        (Part.OTHER, Part.WRITING) if _lacks_nothing(reading) else (Part.OTHER, Part.WRITING, Part.CROSSED_OUT)
    )
    other_ink = _on_the_face(detection.pixels_of(*unexplained), reading)
    total = max(len(numeral_ink) + len(hand_ink) + len(other_ink), 1)

    numeral_ink = _clear_of_numerals(numeral_ink, reading)
    hand_ink = _clear_of_hands(_clear_of_numerals(hand_ink, reading), reading)
    other_ink = _clear_of_hands(_clear_of_numerals(other_ink, reading), reading)
    stray = np.concatenate([numeral_ink, hand_ink, other_ink])

    where = _directions(stray, reading.face)
    doubts = []
    if len(stray) > tuning.max_unexplained_ink * total:
        doubts.append(
            Doubt(DoubtCode.UNEXPLAINED_INK, {"share": len(stray) / total, **where}, spots=(_densest(stray),))
        )
    if len(hand_ink) > tuning.max_stray_hand_ink * total:
        doubts.append(Doubt(DoubtCode.STRAY_HAND_INK, where, spots=(_densest(hand_ink),)))
    if len(numeral_ink) > tuning.max_stray_numeral_ink * total:
        doubts.append(Doubt(DoubtCode.STRAY_NUMERAL_INK, where, spots=(_densest(numeral_ink),)))
    elif spots := _inked_gaps(stray, reading):
        doubts.append(
            Doubt(DoubtCode.STRAY_NUMERAL_INK, {"outer_hours": tuple(map(reading.face.hour_of, spots))}, spots=spots)
        )
    return doubts


def has_a_crossing_out(detection: Detection, reading: Reading) -> bool:
    """A heavy arrowhead or a blotted numeral looks crossed out too, so only ink that is clear of them counts."""
    ink = _clear_of_hands(_clear_of_numerals(detection.pixels_of(Part.CROSSED_OUT), reading), reading)
    return _lacks_nothing(reading) and len(ink) >= _MIN_CROSSED_OUT_PIXELS


def _lacks_nothing(reading: Reading) -> bool:
    """On any other clock, what looks crossed out may be the very thing that it lacks, gone over again."""
    return reading.has_whole_dial and len(reading.hands) == 2


def is_a_scribble(detection: Detection, reading: Reading) -> bool:
    """With next to no numerals, and most ink like nothing on a clock, a straight stretch of it is no hand."""
    if len(reading.numerals) > _MAX_NUMERALS_IN_A_SCRIBBLE:
        return False
    return len(detection.pixels_of(Part.OTHER, Part.CROSSED_OUT)) > len(detection.pixels_of(Part.HAND, Part.NUMERAL))


def _directions(ink: Floats, face: Face) -> dict[str, Value]:
    """The hours towards which this ink lies, where a numeral could be and where a hand could.

    Without a face there is no telling.
    """
    if face.kind == "absent":
        return {}
    radii = np.linalg.norm(ink - xy(face.centre), axis=1) / face.radius
    hours = np.array([face.hour_of(Point(*pixel)) for pixel in ink.tolist()], int)

    def inked(chosen: np.ndarray) -> tuple[int, ...]:
        return tuple(np.flatnonzero(np.bincount(hours[chosen]) >= _MIN_PIXELS_AN_HOUR).tolist())

    return {
        "outer_hours": inked(radii > _NUMERALS_FROM),
        "inner_hours": inked((radii > _HANDS_FROM) & (radii < _HANDS_TO)),
    }


def _inked_gaps(stray: Floats, reading: Reading) -> tuple[Point, ...]:
    """Where a numeral is missing between its two neighbours, a little ink may be it, or a hand's tip may hide it."""
    by_value = {numeral.value: numeral for numeral in reading.numerals}
    spots = []
    for value in HOURS:
        before, after = map(by_value.get, neighbours_of(value))
        if value in by_value or before is None or after is None:
            continue
        middle = (xy(before.centre) + xy(after.centre)) / 2
        reach = before.centre.distance_to(after.centre) / 2
        near = stray[np.linalg.norm(stray - middle, axis=1) < min(reach, _GAP_REACH * reading.face.radius)]
        if len(near) >= _MIN_GAP_PIXELS:
            spots.append(_densest(near))
        for hand in reading.hands:
            if np.linalg.norm(xy(hand.tip) - middle) < _HIDING_REACH * reading.face.radius:
                spots.append(hand.tip)
    return tuple(spots)


def _on_the_face(ink: Floats, reading: Reading) -> Floats:
    """A caption or a strap beyond both the rim and the numerals is no part of the dial."""
    face = reading.face
    reach = max([face.radius] + [face.centre.distance_to(numeral.centre) for numeral in reading.numerals])
    return ink[np.linalg.norm(ink - xy(face.centre), axis=1) < reach / np.sqrt(face.aspect)]


def _clear_of_numerals(ink: Floats, reading: Reading) -> Floats:
    boxes = np.array([(one.centre.x, one.centre.y, one.width, one.height) for one in reading.numerals])
    x, y, width, height = boxes.reshape(-1, 4).T[..., None]
    across = np.abs(ink[:, 0] - x) <= width / 2 + _NUMERAL_MARGIN_PX
    down = np.abs(ink[:, 1] - y) <= height / 2 + _NUMERAL_MARGIN_PX
    return ink[~(across & down).any(axis=0)]


def _clear_of_hands(ink: Floats, reading: Reading) -> Floats:
    for hand in reading.hands:
        ink = ink[distance_to_segment(ink, xy(hand.base), xy(hand.tip)) > _HAND_REACH * reading.face.radius]
    return ink


def _densest(ink: Floats) -> Point:
    some = ink[:: len(ink) // _MAX_SAMPLES + 1]
    neighbour_counts = (np.linalg.norm(some[:, None] - some, axis=2) < _NEIGHBOURHOOD_PX).sum(axis=1)
    return Point(*some[neighbour_counts.argmax()].tolist())
