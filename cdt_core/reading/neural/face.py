"""The face: an ellipse through the ink that the detector gave to it."""

from dataclasses import replace

import cv2
import numpy as np

from cdt_core.clock.elements import NUMERAL_RING, SHEET_SIZE, Face, Point
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import rotation

_SECTORS = 72
# The share of the way round that is enough for a face.
_MIN_CLOSURE = 0.5
_MIN_RIM_PIXELS, _MIN_NUMERALS = 100, 4
# Shares of the sheet: the radius that is assumed with nothing to go by, and the believable range of an axis.
_ASSUMED_RADIUS, _MIN_AXIS, _MAX_AXIS = 0.46, 0.1, 1.6
# Ink nearer the middle than this share of the usual radius is no part of the rim.
_MIN_RIM_REACH = 0.55


def fit_face(rim: Floats, numeral_centres: Floats) -> Face:
    """Both are (n, 2) in sheet pixels. With too little of a rim, the face is the circle that the numerals suggest."""
    if len(rim) >= _MIN_RIM_PIXELS:
        outline = _outline(rim, (rim.min(axis=0) + rim.max(axis=0)) / 2)
        if len(outline) >= _MIN_CLOSURE * _SECTORS and (face := _ellipse(outline, rim)):
            return face
    if len(numeral_centres) < _MIN_NUMERALS:
        return Face(Point(SHEET_SIZE / 2, SHEET_SIZE / 2), _ASSUMED_RADIUS * SHEET_SIZE, "absent", closure=0.0)
    (x, y), radius = cv2.minEnclosingCircle(numeral_centres.astype(np.float32))
    return Face(Point(x, y), max(radius, 1.0) / NUMERAL_RING, "absent", closure=0.0)


def _outline(rim: Floats, middle: Floats) -> Floats:
    """One point for each sector that has ink, so that a retraced stretch counts no more than the rest."""
    offsets = (rim - middle) @ [1, 1j]
    sectors = (np.angle(offsets) % (2 * np.pi) / (2 * np.pi) * _SECTORS).astype(int) % _SECTORS
    radii = np.abs(offsets)
    on_rim = radii > _MIN_RIM_REACH * np.median(radii)
    counts = np.bincount(sectors[on_rim], minlength=_SECTORS)
    sums = np.column_stack([np.bincount(sectors[on_rim], column, _SECTORS) for column in rim[on_rim].T])
    return sums[counts > 1] / counts[counts > 1, None]


def _ellipse(outline: Floats, rim: Floats) -> Face | None:
    centre, (across, along), tilt = cv2.fitEllipseDirect(outline.astype(np.float32))
    if not _MIN_AXIS * SHEET_SIZE < min(across, along) <= max(across, along) < _MAX_AXIS * SHEET_SIZE:
        return None
    wobble = float(np.linalg.norm((outline - centre) @ rotation(-tilt) / [across, along] * 2, axis=1).std())
    closure = len(_outline(rim, np.array(centre))) / _SECTORS
    return replace(Face.of_ellipse(Point(*centre), across, along, tilt), closure=closure, wobble=wobble)
