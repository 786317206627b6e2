"""Marks that may be numerals, each judged by its shape alone."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy.special import expit, logit, softmax

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.detection import CELL, Detection
from cdt_core.reading.neural.inputs import VIEW_SIZE, numeral_crop
from cdt_core.reading.neural.networks import CROP_CLASSES, DETECTOR_VALUES, NOT_A_NUMERAL, CropReader

_LOWEST_PEAK, _MOST_CANDIDATES = 0.07, 32
# The detector's peak height at which a mark is as likely a numeral as not.
_EVEN_PEAK = 0.25
# Arrowheads get promoted into an empty place unless the box has some numeral ink.
_LEAST_NUMERAL_INK = 0.15
_MOST_OVERLAP = 0.5
# The crop reader cannot see where on the dial it is, so it gets the larger say.
_CROP_READER_SAY = 0.65
VALUE_TEMPERATURE = 1.0


@dataclass(frozen=True, eq=False)
class Candidate:
    """`presence` is the probability that it is a numeral. `values` (26,) are by crop class, given that it is."""

    centre: Floats
    size: Floats
    presence: float
    values: Floats
    turns: Floats


def crop_at(view: Floats, centre: Floats, size: Floats) -> Floats:
    """The crop reader's input for a box in page pixels."""
    scale = VIEW_SIZE / SHEET_SIZE
    return numeral_crop(view, (centre + 0.5) * scale - 0.5, size * scale)


def find_candidates(detection: Detection, reader: CropReader) -> list[Candidate]:
    numeral_ink, all_ink = detection.pixels_of(Part.NUMERAL), detection.pixels_of(*Part)
    found = []
    for peak in detection.peaks(0, _LOWEST_PEAK, _MOST_CANDIDATES):
        centre, size = detection.position("box", peak), np.exp(detection.at("box", peak)[2:].clip(-1, 3)) * CELL
        own, any_ink = ((np.abs(ink - centre) <= size / 2).all(axis=1).sum() for ink in (numeral_ink, all_ink))
        taken = any(_overlap(centre, size, other, extent) > _MOST_OVERLAP for _, other, extent in found)
        if own > max(3, _LEAST_NUMERAL_INK * any_ink) and not taken:
            found.append((peak, centre, size))
    if not found:
        return []
    crops = np.stack([crop_at(detection.view, centre, size) for _, centre, size in found])
    with torch.inference_mode():
        logits = reader(torch.from_numpy(crops)[:, None]).numpy()
    candidates = []
    for (peak, centre, size), row in zip(found, logits, strict=True):
        by_crop = softmax(row[:CROP_CLASSES].astype(float))
        crop_odds = logit(np.clip(1 - by_crop[NOT_A_NUMERAL], 1e-3, 1 - 1e-2))
        presence = expit(2.5 * (logit(min(peak.height, 0.99)) - logit(_EVEN_PEAK)) + 0.5 * (crop_odds - 2))
        values = _combine(by_crop, detection.at("value", peak))
        candidates.append(Candidate(centre, size, float(presence), values, softmax(row[CROP_CLASSES:])))
    return candidates


def _overlap(centre: Floats, size: Floats, other_centre: Floats, other_size: Floats) -> float:
    """The share of the smaller box that lies in the other."""
    shared = np.clip((size + other_size) / 2 - np.abs(centre - other_centre), 0, np.minimum(size, other_size))
    return float(shared.prod() / min(size.prod(), other_size.prod()))


def _combine(by_crop: Floats, by_detector: Floats) -> Floats:
    """The weighted geometric mean of the two networks' opinions."""
    known = DETECTOR_VALUES - 1
    rest = by_crop[known + 1 :] + 1e-9
    spread = np.concatenate([by_detector[:known], by_detector[known] * rest / rest.sum()])
    mean = _CROP_READER_SAY * np.log(by_crop[1:] + 1e-6) + (1 - _CROP_READER_SAY) * np.log(spread + 1e-4)
    return np.concatenate([[0.0], softmax(mean / VALUE_TEMPERATURE)])
