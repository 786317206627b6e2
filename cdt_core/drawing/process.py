"""Measuring how a clock was drawn, from its strokes and its reading."""

from dataclasses import dataclass

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.clock.process import ProcessMeasures
from cdt_core.clock.reading import Reading
from cdt_core.drawing.drawing import Drawing, Floats
from cdt_core.drawing.polyline import distance_to_segment, subdivide, xy

_SHORTEST_SHAFT = 0.25


@dataclass(frozen=True)
class StrokeRole:
    part: Part
    numeral_id: int | None = None


def stroke_roles(pen: Drawing, reading: Reading) -> list[StrokeRole]:
    """Each stroke goes to the part of the reading that it lies on, so corrections carry over."""
    return [_role(subdivide(stroke.points, 0.03 * reading.face.radius), reading) for stroke in pen.strokes]


def _role(points: Floats, reading: Reading) -> StrokeRole:
    face = reading.face
    shares = {StrokeRole(Part.OTHER): 0.5}
    for numeral in reading.numerals:
        reach = np.array([numeral.width, numeral.height]) / 2 + 0.03 * face.radius
        outwards = (np.abs(points - xy(numeral.centre)) / reach).max(axis=1)
        shares[StrokeRole(Part.NUMERAL, numeral.id)] = float(np.mean(outwards <= 1) + 0.1 * (1 - outwards.mean()))
    if reading.hands:
        nearest = np.min([distance_to_segment(points, xy(hand.base), xy(hand.tip)) for hand in reading.hands], axis=0)
        shares[StrokeRole(Part.HAND)] = 0.95 * float(np.mean(nearest < 0.14 * face.radius))
    if face.kind == "drawn" and np.ptp(points, axis=0).max() > 0.45 * face.radius:
        radii = np.linalg.norm(points - xy(face.centre), axis=1) / face.radius
        shares[StrokeRole(Part.FACE)] = float(np.mean(radii > 0.85 * np.sqrt(face.aspect)))
    return max(shares, key=lambda role: shares[role])


def stroke_spans(pen: Drawing) -> Floats:
    """(strokes, 2): when each began and ended, in seconds from the first. Time never runs backwards."""
    times = np.array([(s.times_ms[0], s.times_ms.max()) for s in pen.strokes if s.times_ms is not None]).ravel()
    return np.maximum.accumulate(times - times[0]).reshape(-1, 2) / 1000


def measure_process(pen: Drawing, reading: Reading) -> ProcessMeasures:
    roles = stroke_roles(pen, reading)
    values = {numeral.id: numeral.value for numeral in reading.numerals}
    begun = dict.fromkeys(role.numeral_id for role in roles)
    order = tuple(value for id in begun if id is not None and (value := values[id]))
    anchors_first = set(order[:4]) == {12, 3, 6, 9} if len(order) >= 4 else None
    counts = len(pen.strokes), pen.undone_strokes, pen.device, order, anchors_first
    if not pen.timed:
        return ProcessMeasures(*counts)

    spans = stroke_spans(pen)
    pauses = (spans[1:, 0] - spans[:-1, 1]).round(3).tolist()
    parts = [role.part for role in roles]
    after_face = [pauses[i] for i in range(len(pauses)) if parts[i] == Part.FACE != parts[i + 1]]
    first_hand = _first_hand(pen, parts, reading)
    return ProcessMeasures(
        *counts,
        total_s=round(float(spans[-1, 1]), 3),
        ink_s=round(float((spans[:, 1] - spans[:, 0]).sum()), 3),
        thinking_s=round(sum(pauses), 3),
        after_face_s=after_face[0] if after_face else None,
        before_first_hand_s=pauses[first_hand - 1] if first_hand else None,
        longest_pause_s=max(pauses, default=None),
    )


def _first_hand(pen: Drawing, parts: list[Part], reading: Reading) -> int | None:
    """The first hand stroke that is long enough for a shaft: a centre dot is no hand."""
    extents = (np.hypot(*np.ptp(stroke.points, axis=0)) / reading.face.radius for stroke in pen.strokes)
    return next((i for i, extent in enumerate(extents) if parts[i] == Part.HAND and extent > _SHORTEST_SHAFT), None)
