"""Measuring how a clock was drawn, from its strokes and its reading."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.clock.process import ProcessMeasures
from cdt_core.clock.reading import Reading
from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.drawing.polyline import distance_to_segment, subdivide, xy

_ANCHORS = {12, 3, 6, 9}
# In radii.
_SAMPLING_STEP, _NUMERAL_MARGIN, _HAND_REACH, _MIN_SHAFT, _MIN_ARC, _RIM_FROM = 0.03, 0.03, 0.14, 0.25, 0.45, 0.85
# A stroke needs this share on a part. Where parts overlap, a numeral beats a hand, and the nearer numeral wins.
_MIN_SHARE, _HAND_DISCOUNT, _TIE_BREAK = 0.5, 0.95, 0.1


@dataclass(frozen=True)
class StrokeRole:
    part: Part
    numeral_id: int | None = None


def stroke_roles(pen: Drawing, reading: Reading) -> list[StrokeRole]:
    """Each stroke goes to the part of the reading that it lies on, so corrections carry over."""
    return [_role(subdivide(stroke.points, _SAMPLING_STEP * reading.face.radius), reading) for stroke in pen.strokes]


def _role(points: Floats, reading: Reading) -> StrokeRole:
    """The part on which the largest share of the stroke's points (n, 2) lies."""
    face = reading.face
    shares = {StrokeRole(Part.OTHER): _MIN_SHARE}
    for numeral in reading.numerals:
        reach = np.array([numeral.width, numeral.height]) / 2 + _NUMERAL_MARGIN * face.radius
        outwards = (np.abs(points - xy(numeral.centre)) / reach).max(axis=1)
        centrality = 1 - outwards.mean()
        shares[StrokeRole(Part.NUMERAL, numeral.id)] = float(np.mean(outwards <= 1) + _TIE_BREAK * centrality)
    if reading.hands:
        nearest = np.min([distance_to_segment(points, xy(hand.base), xy(hand.tip)) for hand in reading.hands], axis=0)
        shares[StrokeRole(Part.HAND)] = _HAND_DISCOUNT * float(np.mean(nearest < _HAND_REACH * face.radius))
    if face.kind == "drawn" and np.ptp(points, axis=0).max() > _MIN_ARC * face.radius:
        radii = np.linalg.norm(points - xy(face.centre), axis=1) / face.radius
        shares[StrokeRole(Part.FACE)] = float(np.mean(radii > _RIM_FROM * np.sqrt(face.aspect)))
    return max(shares, key=lambda role: shares[role])


def stroke_spans(pen: Drawing) -> Floats:
    """(strokes, 2): when each began and ended, in seconds from the first. Time never runs backwards."""
    times = np.array([(s.times_ms[0], s.times_ms.max()) for s in pen.strokes if s.times_ms is not None]).ravel()
    return np.maximum.accumulate(times - times[0]).reshape(-1, 2) / 1000


def measure_process(pen: Drawing, reading: Reading) -> ProcessMeasures:
    """`pen` is in the reading's pixels. Strokes without times give only the counts and the order."""
    roles = stroke_roles(pen, reading)
    order = _numeral_order(roles, reading)
    anchors_first = None
    if len(order) >= len(_ANCHORS):
        anchors_first = set(order[: len(_ANCHORS)]) == _ANCHORS
    counts = ProcessMeasures(len(pen.strokes), pen.undone_strokes, pen.device, order, anchors_first)
    if not pen.timed:
        return counts

    starts_s, ends_s = stroke_spans(pen).T
    pauses_s = (starts_s[1:] - ends_s[:-1]).round(3).tolist()
    parts = [role.part for role in roles]
    return replace(
        counts,
        total_s=round(float(ends_s[-1]), 3),
        ink_s=round(float((ends_s - starts_s).sum()), 3),
        thinking_s=round(sum(pauses_s), 3),
        after_face_s=_pause_after_the_face(parts, pauses_s),
        before_first_hand_s=_pause_before_the_first_hand(pen, parts, pauses_s, reading.face.radius),
        longest_pause_s=max(pauses_s, default=None),
    )


def _numeral_order(roles: list[StrokeRole], reading: Reading) -> tuple[int, ...]:
    """The legible numerals' values, by their first strokes."""
    unseen = {numeral.id: numeral.value for numeral in reading.numerals}
    order = []
    for role in roles:
        if role.numeral_id is not None and (value := unseen.pop(role.numeral_id, None)):
            order.append(value)
    return tuple(order)


def _pause_after_the_face(parts: list[Part], pauses_s: list[float]) -> float | None:
    for (before, after), pause_s in zip(pairwise(parts), pauses_s, strict=True):
        if before == Part.FACE and after != Part.FACE:
            return pause_s
    return None


def _pause_before_the_first_hand(pen: Drawing, parts: list[Part], pauses_s: list[float], radius: float) -> float | None:
    """A centre dot is no hand: the stroke must be long enough for a shaft."""
    for stroke, part, pause_s in zip(pen.strokes, parts, [None, *pauses_s], strict=True):
        if part == Part.HAND and np.hypot(*np.ptp(stroke.points, axis=0)) > _MIN_SHAFT * radius:
            return pause_s
    return None
