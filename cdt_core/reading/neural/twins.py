"""Comparing two marks that look like one value, as a rater does: a person writes a numeral alike each time."""

from itertools import combinations

import cv2
import numpy as np

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.boxes import MUCH_OVERLAP, Box, overlap
from cdt_core.reading.neural.candidates import Candidate
from cdt_core.reading.neural.networks import ILLEGIBLE
from cdt_core.reading.neural.tuning import Tuning

_PATCH_PX = 32
_BOX_PX = 24
_OVERSAMPLING = 4
_BLUR_PX = 1.2
_MAX_SHIFT_PX = 2
# A narrow mark is widened no further than if it had this width for its height.
_MIN_ASPECT = 0.5
# A shape that gives its value this probability loses nothing: a patient may write one numeral in two ways.
_PLAIN = 0.9
# Any two bare strokes are alike, and nothing is to be learnt from two illegible marks.
_NOT_COMPARED = (1, 11, ILLEGIBLE)


def weigh_twins(candidates: list[Candidate], view: Floats, tuning: Tuning) -> None:
    """Changes their `values` in place: a value gains from a twin that is like the mark, and loses if none is.

    `view` is the ink, (384, 384).
    """
    marks = [one for one in candidates if one.presence > 0.5 and one.values.argmax() not in _NOT_COMPARED]
    best_likeness: dict[Candidate, float] = {}
    for one, other in combinations(marks, 2):
        if one.values.argmax() == other.values.argmax() and overlap(one.box, other.box) <= MUCH_OVERLAP:
            alike = likeness(view, one.box, other.box)
            for mark in (one, other):
                best_likeness[mark] = max(alike, best_likeness.get(mark, alike))
    for mark, alike in best_likeness.items():
        log_odds = tuning.likeness_slope * (alike - tuning.even_likeness)
        if log_odds < 0 and mark.values.max() >= _PLAIN:
            continue
        mark.values[mark.values.argmax()] *= np.exp(log_odds)
        mark.values[:] /= mark.values.sum()


def likeness(view: Floats, one: Box, other: Box) -> float:
    """The correlation of the two boxes' ink, up to 1, once they have one size and are shifted to fit."""
    first, second = _patch(view, one), _patch(view, other)
    inner = slice(_MAX_SHIFT_PX, -_MAX_SHIFT_PX)
    pairs = (first, second[inner, inner]), (second, first[inner, inner])
    return max(float(cv2.matchTemplate(*pair, cv2.TM_CCOEFF_NORMED).max()) for pair in pairs)


def _patch(view: Floats, box: Box) -> Floats:
    """(32, 32), blurred so that lines need not meet exactly."""
    centre, (width, height) = (value * len(view) / SHEET_SIZE for value in (box.centre, box.size))
    scale = _BOX_PX / np.array([max(width, _MIN_ASPECT * height), height])
    matrix = _OVERSAMPLING * np.column_stack([np.diag(scale), _PATCH_PX / 2 - scale * centre])
    large = cv2.warpAffine(view, matrix, (_OVERSAMPLING * _PATCH_PX,) * 2)
    patch = cv2.resize(large, (_PATCH_PX, _PATCH_PX), interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(patch, (0, 0), _BLUR_PX)
