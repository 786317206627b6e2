"""Marks that may be numerals, each judged by its shape alone."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import torch
from scipy.special import expit, log_softmax, logit, softmax

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.neural.inputs import VIEW_SIZE, numeral_crop
from cdt_core.reading.neural.networks import CROP_CLASSES, DETECTOR_VALUES, NOT_A_NUMERAL, CropReader
from cdt_core.reading.neural.tuning import Tuning

_LOWEST_PEAK, _MOST_CANDIDATES = 0.07, 32
# Arrowheads get promoted into an empty place unless the box has some numeral ink.
_LEAST_NUMERAL_INK = 0.15
_MOST_OVERLAP = 0.6
# Two marks may be one numeral if the gap between them is under this share of their height.
_WIDEST_JOIN = 0.45
_FEWEST_INVERTED = 4
_BOX_SCALES = np.array([[1, 1], [1.15, 1.12], [0.88, 0.92]])


@dataclass(frozen=True, eq=False)
class Box:
    """The detector's opinion of a mark. `values` (13,) is None for a box that it did not propose."""

    centre: Floats
    size: Floats
    height: float
    values: Floats | None = None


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
    boxes = _boxes(detection)
    if not boxes:
        return [], []
    pairs = [(i, j) for i, j in combinations(range(len(boxes)), 2) if closely and _touching(boxes[i], boxes[j])][
        :_MOST_CANDIDATES
    ]
    every = boxes + [_joined(boxes[i], boxes[j]) for i, j in pairs]
    scales = _BOX_SCALES if closely else _BOX_SCALES[:1]
    crops = np.stack([crop_at(detection.view, box.centre, box.size * scale) for box in every for scale in scales])
    with torch.inference_mode():
        logits = reader(torch.from_numpy(crops)[:, None]).numpy().reshape(len(every), len(scales), -1).mean(axis=1)
    judged = [_judge(box, row.astype(float), tuning) for box, row in zip(every, logits, strict=True)]
    if sum(one.inverted for one in judged[: len(boxes)]) >= _FEWEST_INVERTED:
        # On a dial whose numerals are written every way up, shape cannot tell a 6 from a 9.
        for candidate in judged:
            candidate.values[[6, 9]] = candidate.values[[6, 9]].mean()
    return judged[: len(boxes)], [Join(pair, whole) for pair, whole in zip(pairs, judged[len(boxes) :], strict=True)]


def _boxes(detection: Detection) -> list[Box]:
    numeral_ink, all_ink = detection.pixels_of(Part.NUMERAL), detection.pixels_of(*Part)
    boxes: list[Box] = []
    for peak in detection.peaks("numeral", _LOWEST_PEAK, _MOST_CANDIDATES):
        box = Box(detection.at("centre", peak), detection.at("size", peak), peak.height, detection.at("value", peak))
        own, any_ink = (_count_within(box, ink) for ink in (numeral_ink, all_ink))
        if own > max(3, _LEAST_NUMERAL_INK * any_ink) and all(_overlap(box, other) < _MOST_OVERLAP for other in boxes):
            boxes.append(box)
    return boxes


def _count_within(box: Box, points: Floats) -> int:
    across, down = (np.abs(points[:, axis] - box.centre[axis]) <= box.size[axis] / 2 for axis in (0, 1))
    return int(np.count_nonzero(across & down))


def _gaps(one: Box, other: Box) -> Floats:
    """Across and down. Negative where they overlap."""
    return np.abs(one.centre - other.centre) - (one.size + other.size) / 2


def _overlap(one: Box, other: Box) -> float:
    """The share of the smaller box that lies in the other."""
    gaps = _gaps(one, other)
    if max(gaps.tolist()) > 0:
        return 0.0
    shared = np.minimum(-gaps, np.minimum(one.size, other.size))
    return float(shared.prod() / min(one.size.prod(), other.size.prod()))


def _touching(one: Box, other: Box) -> bool:
    across, down = _gaps(one, other)
    return bool(across < _WIDEST_JOIN * max(one.size[1], other.size[1]) and down < 0)


def _joined(one: Box, other: Box) -> Box:
    low = np.minimum(one.centre - one.size / 2, other.centre - other.size / 2)
    high = np.maximum(one.centre + one.size / 2, other.centre + other.size / 2)
    return Box((low + high) / 2, high - low, max(one.height, other.height))


def _judge(box: Box, logits: Floats, tuning: Tuning) -> Candidate:
    by_crop = softmax(logits[:CROP_CLASSES])
    crop_odds = logit(np.clip(1 - by_crop[NOT_A_NUMERAL], 1e-3, 0.99))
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
