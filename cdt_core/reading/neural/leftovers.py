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

# Shares of all the ink but the face's.
_MOST_UNEXPLAINED = 0.13
_MOST_STRAY_HAND, _MOST_STRAY_NUMERAL = 0.04, 0.025
_HAND_REACH = 0.16


def unexplained_ink(detection: Detection, reading: Reading) -> tuple[Doubt, ...]:
    numeral_ink, hand_ink = detection.pixels_of(Part.NUMERAL), detection.pixels_of(Part.HAND)
    other = detection.pixels_of(Part.OTHER, Part.WRITING)
    total = max(len(numeral_ink) + len(hand_ink) + len(other), 1)
    for numeral in reading.numerals:
        centre, reach = xy(numeral.centre), np.array([numeral.width, numeral.height]) / 2 + 12
        numeral_ink, hand_ink, other = (
            ink[(np.abs(ink - centre) > reach).any(axis=1)] for ink in (numeral_ink, hand_ink, other)
        )
    for hand in reading.hands:
        ends, reach = (xy(hand.base), xy(hand.tip)), _HAND_REACH * reading.face.radius
        hand_ink, other = (ink[distance_to_segment(ink, *ends) > reach] for ink in (hand_ink, other))
    stray = np.concatenate([numeral_ink, hand_ink, other])
    if len(stray) > _MOST_UNEXPLAINED * total:
        return (Doubt(DoubtCode.UNEXPLAINED_INK, {"share": len(stray) / total}, spots=(_thickest(stray),)),)
    checks = (
        (DoubtCode.STRAY_HAND_INK, hand_ink, _MOST_STRAY_HAND),
        (DoubtCode.STRAY_NUMERAL_INK, numeral_ink, _MOST_STRAY_NUMERAL),
    )
    return tuple(Doubt(code, spots=(_thickest(ink),)) for code, ink, most in checks if len(ink) > most * total)


def _thickest(ink: Floats) -> Point:
    some = ink[:: len(ink) // 200 + 1]
    company = (np.linalg.norm(some[:, None] - some, axis=2) < 40).sum(axis=1)
    return Point(*some[company.argmax()].tolist())
