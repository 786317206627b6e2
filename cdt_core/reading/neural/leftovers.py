"""Ink that the reading does not account for."""

import numpy as np

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.elements import Point
from cdt_core.clock.parts import Part
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Doubt
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import distance_to_segment, xy
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.neural.tuning import Tuning

# How far from a numeral's box, in sheet pixels, and from a hand's line, in radii, ink is still theirs.
_NUMERAL_MARGIN_PX, _HAND_REACH = 12, 0.16
_MAX_SAMPLES, _NEIGHBOURHOOD_PX = 200, 40


def unexplained_ink(detection: Detection, reading: Reading, tuning: Tuning) -> list[Doubt]:
    """A doubt for each kind of ink of which too much lies outside the numerals and hands that were read."""
    numeral_ink, hand_ink = detection.pixels_of(Part.NUMERAL), detection.pixels_of(Part.HAND)
    other_ink = _on_the_face(detection.pixels_of(Part.OTHER, Part.WRITING), reading)
    total = max(len(numeral_ink) + len(hand_ink) + len(other_ink), 1)

    numeral_ink = _clear_of_numerals(numeral_ink, reading)
    hand_ink = _clear_of_hands(_clear_of_numerals(hand_ink, reading), reading)
    other_ink = _clear_of_hands(_clear_of_numerals(other_ink, reading), reading)
    stray = np.concatenate([numeral_ink, hand_ink, other_ink])

    doubts = []
    if len(stray) > tuning.max_unexplained_ink * total:
        doubts.append(Doubt(DoubtCode.UNEXPLAINED_INK, {"share": len(stray) / total}, spots=(_densest(stray),)))
    if len(hand_ink) > tuning.max_stray_hand_ink * total:
        doubts.append(Doubt(DoubtCode.STRAY_HAND_INK, spots=(_densest(hand_ink),)))
    if len(numeral_ink) > tuning.max_stray_numeral_ink * total:
        doubts.append(Doubt(DoubtCode.STRAY_NUMERAL_INK, spots=(_densest(numeral_ink),)))
    return doubts


def _on_the_face(ink: Floats, reading: Reading) -> Floats:
    """A caption or a strap beyond both the rim and the numerals is no part of the dial."""
    face = reading.face
    reach = max([face.radius] + [face.centre.distance_to(numeral.centre) for numeral in reading.numerals])
    return ink[np.linalg.norm(ink - xy(face.centre), axis=1) < reach / np.sqrt(face.aspect)]


def _clear_of_numerals(ink: Floats, reading: Reading) -> Floats:
    for numeral in reading.numerals:
        reach = np.array([numeral.width, numeral.height]) / 2 + _NUMERAL_MARGIN_PX
        ink = ink[(np.abs(ink - xy(numeral.centre)) > reach).any(axis=1)]
    return ink


def _clear_of_hands(ink: Floats, reading: Reading) -> Floats:
    for hand in reading.hands:
        ink = ink[distance_to_segment(ink, xy(hand.base), xy(hand.tip)) > _HAND_REACH * reading.face.radius]
    return ink


def _densest(ink: Floats) -> Point:
    some = ink[:: len(ink) // _MAX_SAMPLES + 1]
    neighbour_counts = (np.linalg.norm(some[:, None] - some, axis=2) < _NEIGHBOURHOOD_PX).sum(axis=1)
    return Point(*some[neighbour_counts.argmax()].tolist())
