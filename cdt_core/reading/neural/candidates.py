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
    detection: Detection, reader: CropReader, tuning: Tuning, closely: bool
) -> tuple[list[Candidate], list[Join]]:
    boxes = detected_boxes(detection)
    boxes += loose_boxes(detection, boxes, tuning.even_numeral_peak)
    if not boxes:
        return [], []
    pairs = [(i, j) for i, j in combinations(range(len(boxes)), 2) if closely and may_be_one(boxes[i], boxes[j])][
        :MOST_BOXES
    ]
    every = boxes + [joined(boxes[i], boxes[j]) for i, j in pairs]
    scales = _BOX_SCALES if closely else _BOX_SCALES[:1]
    crops = np.stack([crop_at(detection.view, box.centre, box.size * scale) for box in every for scale in scales])
    with torch.inference_mode():
        logits = reader(torch.from_numpy(crops)[:, None]).numpy().reshape(len(every), len(scales), -1).mean(axis=1)
    judged = [_judge(box, row.astype(float), tuning) for box, row in zip(every, logits, strict=True)]
    # A bare stroke or two that the detector passed over is a stray mark far more often than a 1 or an 11.
    judged[: len(boxes)] = [
        replace(one, presence=0.01 * one.presence) if one.box.values is None and one.values.argmax() in (1, 11) else one
        for one in judged[: len(boxes)]
    ]
    for (i, j), whole in zip(pairs, judged[len(boxes) :], strict=True):
        if overlap(boxes[i], boxes[j]) <= MUCH_OVERLAP:
            # Two separate marks can only make a number of two digits.
            whole.values[:10] = whole.values[ILLEGIBLE] = 0
    if sum(one.inverted for one in judged[: len(boxes)]) >= _FEWEST_INVERTED:
        # On a dial whose numerals are written every way up, shape cannot tell a 6 from a 9.
        for candidate in judged:
            candidate.values[[6, 9]] = candidate.values[[6, 9]].mean()
    return judged[: len(boxes)], [Join(pair, whole) for pair, whole in zip(pairs, judged[len(boxes) :], strict=True)]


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
