"""Which ink on a page belongs to each clock."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Ints, Pixels
from cdt_core.reading.page.ink import square

_SMALLEST_FACE = 0.04
# Ink within this share of a face's diameter is the clock's: numerals are often written outside.
_NEARBY = 0.16
_SMALLEST_SECOND_CLOCK = 0.35
_MOST_OUTLINES = 30
# A 0 or a 4 is a ring too. A face holds this many separate marks, or this share of the drawn ink or the page's side.
_FEWEST_MARKS, _LARGE_SHARE = 6, 0.25


@dataclass(frozen=True, eq=False)
class _Ring:
    hull: Ints
    size: int
    filled: bool
    boxy: bool
    ruled: bool

    def holds(self, other: "_Ring") -> bool:
        x, y = other.hull.reshape(-1, 2).mean(axis=0)
        return self.size > other.size and cv2.pointPolygonTest(self.hull, (float(x), float(y)), False) > 0


def locate_clocks(marked: Pixels, text: Pixels) -> list[Pixels]:
    """A mask of each clock's ink, in reading order. Empty if there is only print."""
    frames: list[_Ring] = []
    for bridge in (0.004, 0.015, 0.04):
        rings = _rings(marked, text, max(3, bridge * max(marked.shape)))
        frames = frames or [ring for ring in rings if ring.ruled]
        if faces := _faces(rings):
            return [_with_nearby_ink(face, faces, _without(marked, frames, face), text) for face in faces]
    rest = _without(marked, frames) & (1 - text)
    # A frame that is touched by the clock hides its face, until the frame is gone.
    if frames and (faces := _faces(_rings(rest, text, max(3, 0.015 * max(marked.shape))))):
        return [_with_nearby_ink(face, faces, rest, text) for face in faces]
    return _largest_cluster(rest, beside_print=bool(text.any()))


def _rings(marked: Pixels, text: Pixels, bridge: float) -> list[_Ring]:
    drawn_ink = cv2.countNonZero(cv2.subtract(marked, text))
    joined = cv2.dilate(marked, square(bridge))
    outlines, family = cv2.findContours(joined, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [outline for i, outline in enumerate(outlines) if family.reshape(-1, 4)[i, 3] < 0]
    rings = []
    for outline in sorted(outer, key=lambda one: -min(cv2.boundingRect(one)[2:]))[:_MOST_OUTLINES]:
        x, y, width, height = cv2.boundingRect(outline)
        size = max(width, height)
        if min(width, height) < max(_SMALLEST_FACE * max(marked.shape), 5 * bridge, 0.3 * size):
            continue
        hull = cv2.convexHull(outline)
        edge, middle = np.zeros((2, height, width), np.uint8)
        local = hull - [x, y]
        cv2.polylines(edge, [local], True, 1)
        near_ink = cv2.dilate(joined[y : y + height, x : x + width], square(0.07 * size))
        centre = np.array([width, height]) / 2
        cv2.fillConvexPoly(middle, (centre + 0.85 * (local - centre)).astype(np.int32), 1)
        boxed = marked[y : y + height, x : x + width]
        inside = boxed[middle > 0]
        large = boxed.sum() > _LARGE_SHARE * drawn_ink or size > _LARGE_SHARE * max(marked.shape)
        substantial = large or cv2.connectedComponents(boxed & middle)[0] > _FEWEST_MARKS
        if substantial and near_ink[edge > 0].mean() > 0.87 and inside.mean() < 0.5:
            squareness = cv2.contourArea(hull) / np.prod(cv2.minAreaRect(hull)[1])
            rings.append(_Ring(hull, size, bool(inside.sum() > 0.5 * size), squareness > 0.9, squareness > 0.975))
    return rings


def _faces(rings: list[_Ring]) -> list[_Ring]:
    drawn = [ring for ring in rings if not ring.ruled]
    # A box around a round face is a frame, even if a photo has bent it.
    drawn = [r for r in drawn if not (r.boxy and any(r.holds(o) and o.filled and not o.boxy for o in drawn))]
    outermost = [ring for ring in drawn if not any(other.holds(ring) for other in drawn)]
    largest = max((ring.size for ring in outermost), default=0)
    large = [ring for ring in outermost if ring.size >= _SMALLEST_SECOND_CLOCK * largest]
    faces = [ring for ring in large if ring.filled] or large[:1]
    return sorted(faces, key=lambda ring: (round(ring.hull[..., 1].mean() / largest), ring.hull[..., 0].mean()))


def _without(marked: Pixels, frames: list[_Ring], spared: _Ring | None = None) -> Pixels:
    rest = marked.copy()
    for frame in frames:
        if spared is None or not spared.holds(frame):
            cv2.polylines(rest, [frame.hull], True, 0, max(9, round(0.016 * max(marked.shape))))
    return rest


def _with_nearby_ink(face: _Ring, faces: list[_Ring], marked: Pixels, text: Pixels) -> Pixels:
    inside = cv2.fillConvexPoly(np.zeros_like(marked), face.hull, 1)
    near, far = (cv2.polylines(inside.copy(), [face.hull], True, 1, round(2 * k * _NEARBY * face.size)) for k in (1, 2))
    others = marked & (1 - text) & (1 - inside)
    for other in faces:
        if other is not face:
            cv2.fillConvexPoly(others, other.hull, 0)
    rows, columns = np.nonzero(others)
    count, groups = cv2.connectedComponents(cv2.dilate(others, square(max(3, 0.04 * face.size))))
    group = groups[rows, columns]
    total, close, within = (np.bincount(group, zone[rows, columns], count) for zone in (others, near, far))
    kept = ((close > 0) & (within == total) & (total > 0.06 * face.size))[group]
    mask = marked & inside
    mask[rows[kept], columns[kept]] = 1
    return mask


def _largest_cluster(marked: Pixels, beside_print: bool) -> list[Pixels]:
    """With no face to go by, take the largest gathering of ink."""
    count, clusters = cv2.connectedComponents(
        cv2.dilate(marked, square((0.1 if beside_print else 0.3) * max(marked.shape)))
    )
    if count == 1:
        return []
    mask = marked & (clusters == np.bincount(clusters[marked > 0]).argmax())
    width, height = cv2.boundingRect(mask)[2:]
    return [mask] if (min if beside_print else max)(width, height) > 1.5 * _SMALLEST_FACE * max(marked.shape) else []
