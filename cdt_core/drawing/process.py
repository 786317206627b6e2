"""Measuring how a clock was drawn, from its strokes and its reading."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from cdt_core.clock.elements import Point
from cdt_core.clock.parts import Part
from cdt_core.clock.process import ProcessMeasures
from cdt_core.clock.reading import Reading
from cdt_core.drawing.drawing import Drawing, Floats, Ints
from cdt_core.drawing.polyline import arc_lengths, distance_to_segment, subdivide, xy

_ANCHORS = {12, 3, 6, 9}
# In radii.
_SAMPLING_STEP, _NUMERAL_MARGIN, _HAND_REACH, _MIN_SHAFT, _MIN_ARC, _RIM_FROM = 0.03, 0.03, 0.14, 0.25, 0.45, 0.85
_DOT_REACH = 0.08
# A stroke needs this share on a part. Where parts overlap, a numeral beats a hand, and the nearer numeral wins.
_MIN_SHARE, _HAND_DISCOUNT, _TIE_BREAK = 0.5, 0.95, 0.1


@dataclass(frozen=True)
class StrokeRole:
    part: Part
    numeral_id: int | None = None
    is_centre_dot: bool = False


@dataclass(frozen=True)
class StrokeRow:
    """`stroke` counts from 1. Times are from the first pen-down, and None for strokes that have none."""

    stroke: int
    part: str
    numeral: int | None
    length_radii: float
    start_s: float | None = None
    end_s: float | None = None
    pause_before_s: float | None = None


def stroke_rows(pen: Drawing, reading: Reading) -> list[StrokeRow]:
    values = {numeral.id: numeral.value for numeral in reading.numerals}
    rows = []
    for number, (stroke, role) in enumerate(zip(pen.strokes, stroke_roles(pen, reading), strict=True), 1):
        part = "centre_dot" if role.is_centre_dot else role.part.name.lower()
        value = None if role.numeral_id is None else values[role.numeral_id]
        rows.append(
            StrokeRow(number, part, value, round(float(arc_lengths(stroke.points)[-1]) / reading.face.radius, 3))
        )
    if not pen.timed:
        return rows
    spans_s, own = _timeline(pen)
    spans = spans_s.round(3).tolist()
    pauses_s = [None, *_pauses_s(spans_s)]
    return [
        replace(row, start_s=spans[index][0], end_s=spans[index][1], pause_before_s=pauses_s[index])
        for row, index in zip(rows, own, strict=True)
    ]


def stroke_roles(pen: Drawing, reading: Reading) -> list[StrokeRole]:
    """Each stroke goes to the part of the reading that it lies on, so corrections carry over."""
    return [_role(subdivide(stroke.points, _SAMPLING_STEP * reading.face.radius), reading) for stroke in pen.strokes]


def _role(points: Floats, reading: Reading) -> StrokeRole:
    """The part on which the largest share of the stroke's points (n, 2) lies."""
    face = reading.face
    is_small = np.hypot(*np.ptp(points, axis=0)) <= _MIN_SHAFT * face.radius
    middle = Point(*points.mean(axis=0))
    if is_small and any(middle.distance_to(hand.base) < _DOT_REACH * face.radius for hand in reading.hands):
        return StrokeRole(Part.OTHER, is_centre_dot=True)
    shares = {StrokeRole(Part.OTHER): _MIN_SHARE}
    if reading.numerals:
        in_numerals = _shares_in_numerals(points, reading)
        shares[StrokeRole(Part.NUMERAL, reading.numerals[in_numerals.argmax()].id)] = float(in_numerals.max())
    if reading.hands:
        nearest = np.min([distance_to_segment(points, xy(hand.base), xy(hand.tip)) for hand in reading.hands], axis=0)
        shares[StrokeRole(Part.HAND)] = _HAND_DISCOUNT * float(np.mean(nearest < _HAND_REACH * face.radius))
    if face.kind == "drawn" and np.ptp(points, axis=0).max() > _MIN_ARC * face.radius:
        radii = np.linalg.norm(points - xy(face.centre), axis=1) / face.radius
        shares[StrokeRole(Part.FACE)] = float(np.mean(radii > _RIM_FROM * np.sqrt(face.aspect)))
    return max(shares, key=lambda role: shares[role])


def _shares_in_numerals(points: Floats, reading: Reading) -> Floats:
    """For each numeral, the share of the points (n, 2) in its box. A tie goes to the box that they are central in."""
    boxes = np.array([(one.centre.x, one.centre.y, one.width, one.height) for one in reading.numerals])[..., None]
    centres, reaches = boxes[:, :2], boxes[:, 2:] / 2 + _NUMERAL_MARGIN * reading.face.radius
    outwards = (np.abs(points.T - centres) / reaches).max(axis=1)
    return np.asarray((outwards <= 1).mean(axis=1) + _TIE_BREAK * (1 - outwards.mean(axis=1)))


def _timeline(pen: Drawing) -> tuple[Floats, Ints]:
    """When the pen was down (spans, 2), in seconds from the first, and which of those spans is each stroke's.

    The other spans are of strokes outside the crop. Time never runs backwards.
    """
    own = np.array([(s.times_ms[0], s.times_ms.max()) for s in pen.strokes if s.times_ms is not None])
    own = np.maximum.accumulate(own.ravel()).reshape(-1, 2)
    spans = np.vstack([own, *pen.elsewhere_ms])
    order = np.argsort(spans[:, 0], kind="stable")
    times = np.maximum.accumulate(spans[order].ravel())
    return (times - times[0]).reshape(-1, 2) / 1000, np.argsort(order)[: len(own)]


def _pauses_s(spans_s: Floats) -> list[float]:
    """The one after each span but the last."""
    return (spans_s[1:, 0] - spans_s[:-1, 1]).round(3).tolist()


def measure_timing(pen: Drawing) -> ProcessMeasures:
    """What needs no reading of a clock. Strokes without times give only the counts."""
    counts = ProcessMeasures(len(pen.strokes), pen.undone_strokes, pen.device, numeral_order=(), anchors_first=None)
    if not pen.timed:
        return counts
    spans_s, _ = _timeline(pen)
    (starts_s, ends_s), pauses_s = spans_s.T, _pauses_s(spans_s)
    return replace(
        counts,
        total_s=round(float(ends_s[-1]), 3),
        ink_s=round(float((ends_s - starts_s).sum()), 3),
        thinking_s=round(sum(pauses_s), 3),
        longest_pause_s=max(pauses_s, default=None),
    )


def measure_process(pen: Drawing, reading: Reading) -> ProcessMeasures:
    """`pen` is in the reading's pixels."""
    roles = stroke_roles(pen, reading)
    order = _numeral_order(roles, reading)
    anchors_first = None
    if len(order) >= len(_ANCHORS):
        anchors_first = set(order[: len(_ANCHORS)]) == _ANCHORS
    measures = replace(measure_timing(pen), numeral_order=order, anchors_first=anchors_first)
    if not pen.timed:
        return measures

    spans_s, own = _timeline(pen)
    pauses_s = _pauses_s(spans_s)
    parts = [role.part for role in roles]
    face_ends = [index for index, pair in enumerate(pairwise(parts)) if pair[0] == Part.FACE != pair[1]]
    shafts = [index for index, part in enumerate(parts) if part == Part.HAND and _is_shaft(pen, index, reading)]
    return replace(
        measures,
        after_face_s=pauses_s[own[face_ends[0]]] if face_ends else None,
        before_first_hand_s=pauses_s[own[shafts[0]] - 1] if shafts and own[shafts[0]] else None,
    )


def _is_shaft(pen: Drawing, index: int, reading: Reading) -> bool:
    """An arrowhead is too short."""
    return bool(np.hypot(*np.ptp(pen.strokes[index].points, axis=0)) > _MIN_SHAFT * reading.face.radius)


def _numeral_order(roles: list[StrokeRole], reading: Reading) -> tuple[int, ...]:
    """The legible numerals' values, by their first strokes."""
    unseen = {numeral.id: numeral.value for numeral in reading.numerals}
    order = []
    for role in roles:
        if role.numeral_id is not None and (value := unseen.pop(role.numeral_id, None)):
            order.append(value)
    return tuple(order)
