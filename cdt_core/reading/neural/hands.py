"""The hands: each tip that the detector marks, joined to the base that it points back to."""

import numpy as np
from scipy.special import expit, logit

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import PutHand, Remove
from cdt_core.clock.elements import Hand, Point, nearest_hour, turn_between
from cdt_core.clock.parts import Part
from cdt_core.clock.statements import Doubt
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.neural.tuning import Tuning

_LOWEST_PEAK, _MOST_TIPS = 0.06, 6
_SAME_HAND_DEG = 7
# Page pixels from a shaft's line within which ink is the shaft's.
_SHAFT_WIDTH = 18


def read_hands(detection: Detection, first_id: int, tuning: Tuning) -> tuple[tuple[Hand, ...], list[Doubt]]:
    bases = [(detection.at("base_at", peak), peak.height) for peak in detection.peaks("base", _LOWEST_PEAK, _MOST_TIPS)]
    ink = detection.pixels_of(Part.HAND)
    found: list[Hand] = []
    for peak in detection.peaks("tip", _LOWEST_PEAK, _MOST_TIPS):
        tip = detection.at("tip_at", peak)
        base = _base(detection.at("base_guess", peak), tip, bases)
        inked = _inked_share(base, tip, ink)
        even = tuning.even_hand_peak if len(found) < 2 else tuning.even_third_hand_peak
        confidence = expit(tuning.peak_slope * (logit(min(peak.height, 0.99)) - logit(even)) - 8 * max(0.7 - inked, 0))
        hand = Hand(first_id + len(found), Point(*base.tolist()), Point(*tip.tolist()), float(confidence))
        if confidence > 0.02 and not any(_same(hand, other) for other in found):
            found.append(hand)
    return tuple(hand for hand in found if hand.confidence >= 0.5), [_doubt(h) for h in found if h.confidence < 0.98]


def _base(guess: Floats, tip: Floats, bases: list[tuple[Floats, float]]) -> Floats:
    """The tip's own guess at its base is rough, so a marked base close to that guess replaces it."""
    length = np.hypot(*(guess - tip))
    fits = [(np.hypot(*(base - guess)) / length - 0.3 * height, index) for index, (base, height) in enumerate(bases)]
    return bases[min(fits)[1]][0] if fits and min(fits)[0] < 0.35 else guess


def _inked_share(base: Floats, tip: Floats, ink: Floats) -> float:
    if not len(ink):
        return 0.0
    along = np.linspace(base, tip, 12)[2:]
    return float(np.mean(np.linalg.norm(along[:, None] - ink, axis=2).min(axis=1) < _SHAFT_WIDTH))


def _same(hand: Hand, other: Hand) -> bool:
    apart = hand.tip.distance_to(other.tip)
    in_line = abs(turn_between(hand.angle, other.angle)) < _SAME_HAND_DEG
    return apart < 2 * _SHAFT_WIDTH or (in_line and (hand.confidence < 0.9 or apart < 0.25 * other.length))


def _doubt(hand: Hand) -> Doubt:
    values = {"towards_hour": nearest_hour(hand.angle)}
    if hand.confidence >= 0.5:
        probability = 1 - hand.confidence
        return Doubt(
            DoubtCode.MAYBE_NO_HAND, values, {}, (hand.tip,), probability=probability, changes=(Remove(hand.id),)
        )
    changes = (PutHand(hand),)
    return Doubt(DoubtCode.MAYBE_ANOTHER_HAND, values, {}, (hand.tip,), probability=hand.confidence, changes=changes)
