"""Marks that may be numerals, each judged by its shape alone."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import torch
from scipy.special import expit, log_softmax, logit, softmax

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.boxes import (
    MOST_BOXES,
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

_FEWEST_INVERTED = 4
_PLAIN = 0.85
_BOX_SCALES = np.array([[1, 1], [1.15, 1.12], [0.88, 0.92]])


@dataclass(frozen=True, eq=False)
class Candidate:
    """`presence` is the probability that it is a numeral. `values` (26,) are by crop class, given that it is."""

    box: Box
    presence: float
    values: Floats
    turns: Floats

    @property
    def inverted(self) -> bool:
        """Whether it is surely on its side or upside down."""
        return bool(self.turns[0] < 0.1)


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
    boxes = detected_boxes(detection)
    boxes += loose_boxes(detection, boxes, tuning.even_numeral_peak)
    if not boxes:
        return [], []
    pairs = [(i, j) for i, j in combinations(range(len(boxes)), 2) if augmented and may_be_one(boxes[i], boxes[j])][
        :MOST_BOXES
    ]
    every = boxes + [joined(boxes[i], boxes[j]) for i, j in pairs]
    scales = _BOX_SCALES if augmented else _BOX_SCALES[:1]
    crops = np.stack([crop_at(detection.view, box.centre, box.size * scale) for box in every for scale in scales])
    with torch.inference_mode():
        logits = reader(torch.from_numpy(crops)[:, None]).numpy().reshape(len(every), len(scales), -1).mean(axis=1)
    judged = [_judge(box, row.astype(float), tuning) for box, row in zip(every, logits, strict=True)]
    judged[: len(boxes)] = map(_discount_stray, judged[: len(boxes)])
    for (i, j), whole in zip(pairs, judged[len(boxes) :], strict=True):
        if overlap(boxes[i], boxes[j]) <= MUCH_OVERLAP:
            # Two separate marks can only make a number of two digits.
            whole.values[:10] = whole.values[ILLEGIBLE] = 0
    if sum(one.inverted for one in judged[: len(boxes)]) >= _FEWEST_INVERTED:
        # On a dial whose numerals are written every way up, shape cannot tell a 6 from a 9.
        for candidate in judged:
            candidate.values[[6, 9]] = candidate.values[[6, 9]].mean()
    joins = [Join(pair, whole) for pair, whole in zip(pairs, judged[len(boxes) :], strict=True)]
    # A plain 10, 11 or 12 is whole already.
    return judged[: len(boxes)], [j for j in joins if all(judged[i].values[10:13].max() < _PLAIN for i in j.pieces)]


def _discount_stray(candidate: Candidate) -> Candidate:
    """What the detector passed over must be a plain numeral to count. A bare stroke is no plain 1."""
    plain = candidate.values.max() > _PLAIN and candidate.values.argmax() not in (1, 11)
    stray = candidate.box.values is None and not plain
    return replace(candidate, presence=0.01 * candidate.presence) if stray else candidate


def _judge(box: Box, logits: Floats, tuning: Tuning) -> Candidate:
    by_crop = softmax(logits[:CROP_CLASSES])
    crop_odds = logit(np.clip(1 - by_crop[NOT_A_NUMERAL], 1e-3, 0.999))
    presence = expit(
        tuning.peak_slope * (logit(min(box.height, 0.99)) - logit(tuning.even_numeral_peak)) + 0.5 * (crop_odds - 2)
    )
    # The weighted geometric mean of the two networks' opinions.
    opinion = log_softmax(logits[1:CROP_CLASSES])
    if box.values is not None:
        known = DETECTOR_VALUES - 1
        by_detector = np.concatenate([box.values[:known], box.values[known] * softmax(opinion[known:])])
        opinion = tuning.crop_reader_say * opinion + (1 - tuning.crop_reader_say) * np.log(by_detector + 1e-6)
    values = np.concatenate([[0.0], softmax(opinion / tuning.temperature)])
    return Candidate(box, float(presence), values, softmax(logits[CROP_CLASSES:]))
