"""Marks that may be numerals, each judged by its shape alone."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import torch
from scipy.special import expit, log_softmax, logit, softmax

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.boxes import (
    MAX_BOXES,
    MUCH_OVERLAP,
    Box,
    detected_boxes,
    joined,
    loose_boxes,
    may_be_one,
    overlap,
)
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.neural.inputs import VIEW_SIZE, numeral_crop
from cdt_core.reading.neural.networks import CROP_CLASSES, DETECTOR_VALUES, ILLEGIBLE, NOT_A_NUMERAL, CropReader
from cdt_core.reading.neural.tuning import Tuning

_MIN_INVERTED, _MAX_UPRIGHT_IF_INVERTED = 4, 0.1
# The probability from which a value is plain.
_PLAIN = 0.85
# The crop reader's log odds for "a numeral" add to the detector's at this weight, counted from this level.
_CROP_WEIGHT, _EVEN_CROP_LOG_ODDS = 0.5, 2
_STRAY_DISCOUNT = 0.01
# Test-time augmentation: how each box is stretched. The first leaves it as it is.
_BOX_SCALES = np.array([[1, 1], [1.15, 1.12], [0.88, 0.92]])


@dataclass(frozen=True, eq=False)
class Candidate:
    """`presence` is the probability that it is a numeral. Given that it is, `values` (62,) are by crop class.

    `turns` (4,) are the probabilities of its quarter turns clockwise.
    """

    box: Box
    presence: float
    values: Floats
    turns: Floats

    @property
    def inverted(self) -> bool:
        """Whether it is surely on its side or upside down."""
        return bool(self.turns[0] < _MAX_UPRIGHT_IF_INVERTED)


@dataclass(frozen=True, eq=False)
class Join:
    """Two candidates, by index, read as one numeral."""

    pieces: tuple[int, int]
    whole: Candidate


def crop_at(view: Floats, centre: Floats, size: Floats) -> Floats:
    """The crop reader's input for a box in page pixels."""
    scale = VIEW_SIZE / SHEET_SIZE
    return numeral_crop(view, (centre + 0.5) * scale - 0.5, size * scale)


def find_candidates(
    detection: Detection, reader: CropReader, tuning: Tuning, augmented: bool
) -> tuple[list[Candidate], list[Join]]:
    """The marks, and if `augmented` also the pairs of them that may be one numeral."""
    boxes = detected_boxes(detection)
    boxes += loose_boxes(detection, boxes, tuning.even_numeral_peak)
    if not boxes:
        return [], []
    pairs, scales = [], _BOX_SCALES[:1]
    if augmented:
        pairs, scales = _neighbours(boxes), _BOX_SCALES
    judged = _judged(boxes + [joined(boxes[i], boxes[j]) for i, j in pairs], scales, detection, reader, tuning)
    candidates = list(map(_discount_stray, judged[: len(boxes)]))

    joins = []
    for (i, j), whole in zip(pairs, judged[len(boxes) :], strict=True):
        if overlap(boxes[i], boxes[j]) <= MUCH_OVERLAP:
            # Two separate marks can only make a number of two digits.
            whole.values[:10] = whole.values[ILLEGIBLE] = 0
        if not _is_whole(candidates[i]) and not _is_whole(candidates[j]):
            joins.append(Join((i, j), whole))
    if sum(candidate.inverted for candidate in candidates) >= _MIN_INVERTED:
        # On a dial whose numerals are written every way up, shape cannot tell a 6 from a 9.
        for candidate in judged:
            candidate.values[[6, 9]] = candidate.values[[6, 9]].mean()
    return candidates, joins


def _neighbours(boxes: list[Box]) -> list[tuple[int, int]]:
    return [(i, j) for i, j in combinations(range(len(boxes)), 2) if may_be_one(boxes[i], boxes[j])][:MAX_BOXES]


def _is_whole(candidate: Candidate) -> bool:
    """A plain number of two digits is no piece of another."""
    return bool(candidate.values[10:ILLEGIBLE].max() >= _PLAIN)


def _judged(
    boxes: list[Box], scales: Floats, detection: Detection, reader: CropReader, tuning: Tuning
) -> list[Candidate]:
    crops = np.stack([crop_at(detection.view, box.centre, box.size * scale) for box in boxes for scale in scales])
    with torch.inference_mode():
        logits = reader(torch.from_numpy(crops)[:, None]).numpy().reshape(len(boxes), len(scales), -1).mean(axis=1)
    return [_candidate(box, row.astype(float), tuning) for box, row in zip(boxes, logits, strict=True)]


def _discount_stray(candidate: Candidate) -> Candidate:
    """What the detector passed over must be a plain numeral to count. A bare stroke is no plain 1."""
    is_plain = candidate.values.max() > _PLAIN and candidate.values.argmax() not in (1, 11, ILLEGIBLE)
    if candidate.box.values is None and not is_plain:
        return replace(candidate, presence=_STRAY_DISCOUNT * candidate.presence)
    return candidate


def _candidate(box: Box, logits: Floats, tuning: Tuning) -> Candidate:
    """Both networks' opinions of one box. `logits` are the crop reader's."""
    by_crop = 1 - softmax(logits[:CROP_CLASSES])[NOT_A_NUMERAL]
    log_odds = tuning.peak_log_odds(box.score, tuning.even_numeral_peak)
    log_odds += _CROP_WEIGHT * (logit(np.clip(by_crop, 0.001, 0.999)) - _EVEN_CROP_LOG_ODDS)

    # The values are a weighted geometric mean. The detector's "anything else" is shared as the crop reader has it.
    opinion = log_softmax(logits[1:CROP_CLASSES])
    if box.values is not None:
        known = DETECTOR_VALUES - 1
        by_detector = np.concatenate([box.values[:known], box.values[known] * softmax(opinion[known:])])
        opinion = tuning.crop_reader_say * opinion + (1 - tuning.crop_reader_say) * np.log(by_detector + 1e-6)
    values = np.concatenate([[0.0], softmax(opinion / tuning.temperature)])
    return Candidate(box, float(expit(log_odds)), values, softmax(logits[CROP_CLASSES:]))
