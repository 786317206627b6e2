"""The hands: each tip that the detector marks, joined to the base that it points back to."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from scipy.special import expit

from cdt_core.clock.codes import DoubtCode
from cdt_core.clock.corrections import PutHand, Remove
from cdt_core.clock.elements import SHEET_SIZE, Hand, Point, nearest_hour, turn_between
from cdt_core.clock.parts import Part
from cdt_core.clock.statements import Doubt
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import distance_to_segment, xy
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.neural.tuning import Tuning
from cdt_core.reading.page.exactness import lines_crossed

_MIN_PEAK, _MAX_TIPS = 0.06, 6
# Confidences: under the first a hand is forgotten, from the second it is read, and from the third it is not doubted.
_POSSIBLE, _LIKELY, _CERTAIN = 0.02, 0.5, 0.98
# Sheet pixels from a shaft's line within which ink is the shaft's.
_SHAFT_WIDTH = 18
# A shaft should be inked along this share. What it lacks counts against it, at these log odds for the whole.
_INKED_ENOUGH, _BARE_SHAFT_LOG_ODDS = 0.7, 8
# In lengths of the hand: how far from the guess a marked base may lie, and how much further if its peak is full.
_BASE_WITHIN, _BASE_PEAK_BONUS = 0.35, 0.3
# Two tips in one direction are one hand, unless the second is this sure and this share of the first's length away.
_SAME_HAND_DEG, _SURELY_ANOTHER, _MIN_APART = 7, 0.9, 0.25
# Ink within this many of a hand's lengths from its tip is its arrowhead.
_HEAD_WITHIN = 0.5
# That a lopsided arrowhead shows what was meant, and not the shaft. It is a guess: plausible, but the less likely.
_HEAD_PROBABILITY = 0.3
# With this share of its shaft crossed out, a hand is still meant with about this probability.
_MIN_CROSSED_OUT_SHARE = 0.3
_CROSSED_OUT_YET_MEANT = 0.3
# Where a second line is looked for, in lengths of the hand: clear of the hub and of an arrowhead.
_ALONG_THE_SHAFT = np.linspace(0.35, 0.7, 9)
_ACROSS_THE_SHAFT = np.linspace(-0.2, 0.2, 60)
_SECOND_LINE_LENGTH = 0.8
# That two such lines are two hands. It is a guess too.
_TWO_HANDS = 0.4


def read_hands(detection: Detection, first_id: int, tuning: Tuning) -> tuple[tuple[Hand, ...], list[Doubt]]:
    """The likely hands, with ids from `first_id`, and a doubt for each that may not be one or may point elsewhere."""
    ink = detection.pixels_of(Part.HAND)
    found: list[Hand] = []
    for peak in detection.peaks("tip", _MIN_PEAK, _MAX_TIPS):
        tip = detection.at("tip_at", peak)
        base = _base(detection.at("base_guess", peak), tip, detection)
        even_score = tuning.even_hand_peak if len(found) < 2 else tuning.even_third_hand_peak
        log_odds = tuning.peak_log_odds(peak.score, even_score)
        log_odds -= _BARE_SHAFT_LOG_ODDS * max(_INKED_ENOUGH - _inked_share(base, tip, ink), 0)
        hand = Hand(first_id + len(found), Point(*base.tolist()), Point(*tip.tolist()), float(expit(log_odds)))
        if hand.confidence > _POSSIBLE and not any(_is_the_same(hand, other) for other in found):
            found.append(hand)
    if sum(hand.confidence >= _LIKELY for hand in found) > 2:
        found = doubting_the_crossed_out(found, detection.pixels_of(Part.CROSSED_OUT))
    hands = tuple(hand for hand in found if hand.confidence >= _LIKELY)
    doubts = [_doubt(hand) for hand in found if hand.confidence < _CERTAIN]
    return hands, [*doubts, *lopsided_heads(hands, ink), *side_by_side(hands, detection.view, first_id + len(found))]


def doubting_the_crossed_out(hands: list[Hand], crossed_out: Floats) -> list[Hand]:
    """Of too many hands, the most scribbled over may have been taken back. Of two, it is only drawn boldly."""
    shares = [_inked_share(xy(hand.base), xy(hand.tip), crossed_out) for hand in hands]
    worst = int(np.argmax(shares))
    if shares[worst] < _MIN_CROSSED_OUT_SHARE:
        return hands
    doubted = replace(hands[worst], confidence=min(hands[worst].confidence, _CROSSED_OUT_YET_MEANT))
    return [*hands[:worst], doubted, *hands[worst + 1 :]]


def side_by_side(hands: tuple[Hand, ...], view: Floats, spare_id: int) -> Iterator[Doubt]:
    """Another reading of a lone hand that is two lines: it may be drawn in outline, or be both hands on one numeral.

    `view` is the ink, (384, 384).
    """
    if len(hands) != 1:
        return
    [hand] = hands
    shaft = xy(hand.tip) - xy(hand.base)
    across = np.array([-shaft[1], shaft[0]]) * _ACROSS_THE_SHAFT[:, None]
    points = (xy(hand.base) + _ALONG_THE_SHAFT[:, None, None] * shaft + across) * len(view) / SHEET_SIZE
    inked = cv2.remap(view, points.astype(np.float32), None, cv2.INTER_LINEAR) > 0.5
    if np.median(lines_crossed(inked)) >= 2:
        other = replace(hand, id=spare_id, tip=hand.base.towards(hand.tip, _SECOND_LINE_LENGTH * hand.length))
        values = {"towards_hour": nearest_hour(hand.angle)}
        yield Doubt(
            DoubtCode.MAYBE_TWO_HANDS, values, {}, (hand.tip,), probability=_TWO_HANDS, changes=(PutHand(other),)
        )


def lopsided_heads(hands: tuple[Hand, ...], ink: Floats) -> Iterator[Doubt]:
    """Another reading of each hand whose ink reaches beyond its tip, in another direction.

    `ink` is that of all the hands, as (n, 2) sheet pixels. On a short hand, a head that is drawn beside the shaft can
    point a whole numeral away from it.
    """
    if not hands:
        return
    nearest = np.argmin([distance_to_segment(ink, xy(hand.base), xy(hand.tip)) for hand in hands], axis=0)
    for index, hand in enumerate(hands):
        head = ink[(nearest == index) & (np.linalg.norm(ink - xy(hand.tip), axis=1) < _HEAD_WITHIN * hand.length)]
        if not len(head):
            continue
        point = head[np.linalg.norm(head - xy(hand.base), axis=1).argmax()]
        other = replace(hand, tip=Point(*point.tolist()))
        if other.length > hand.length and abs(turn_between(hand.angle, other.angle)) >= _SAME_HAND_DEG:
            code = DoubtCode.MAYBE_ANOTHER_TIP
            yield Doubt(code, spots=(other.tip,), probability=_HEAD_PROBABILITY, changes=(PutHand(other),))


def _base(guess: Floats, tip: Floats, detection: Detection) -> Floats:
    """The tip's own guess at its base is rough, so a marked base close to that guess replaces it."""
    length = np.hypot(*(guess - tip))
    best, best_misfit = guess, _BASE_WITHIN
    for peak in detection.peaks("base", _MIN_PEAK, _MAX_TIPS):
        base = detection.at("base_at", peak)
        misfit = np.hypot(*(base - guess)) / length - _BASE_PEAK_BONUS * peak.score
        if misfit < best_misfit:
            best, best_misfit = base, misfit
    return best


def _inked_share(base: Floats, tip: Floats, ink: Floats) -> float:
    """Of the shaft, less its first sixth, since hands often stop short of the hub."""
    if not len(ink):
        return 0.0
    along = np.linspace(base, tip, 12)[2:]
    return float(np.mean(np.linalg.norm(along[:, None] - ink, axis=2).min(axis=1) < _SHAFT_WIDTH))


def _is_the_same(hand: Hand, likelier: Hand) -> bool:
    apart = hand.tip.distance_to(likelier.tip)
    if apart < 2 * _SHAFT_WIDTH:
        return True
    in_line = abs(turn_between(hand.angle, likelier.angle)) < _SAME_HAND_DEG
    return in_line and (hand.confidence < _SURELY_ANOTHER or apart < _MIN_APART * likelier.length)


def _doubt(hand: Hand) -> Doubt:
    values, spots = {"towards_hour": nearest_hour(hand.angle)}, (hand.tip,)
    if hand.confidence >= _LIKELY:
        code, probability = DoubtCode.MAYBE_NO_HAND, 1 - hand.confidence
        return Doubt(code, values, spots=spots, probability=probability, changes=(Remove(hand.id),))
    code, probability = DoubtCode.MAYBE_ANOTHER_HAND, hand.confidence
    return Doubt(code, values, spots=spots, probability=probability, changes=(PutHand(hand),))
