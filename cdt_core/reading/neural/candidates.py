"""Marks that may be numerals, each judged by its shape alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, combinations

import numpy as np
import torch
from scipy.special import expit, log_softmax, logit, softmax

from cdt_core.clock.elements import HOURS, SHEET_SIZE, neighbours_of
from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.boxes import (
    MAX_BOXES,
    MUCH_OVERLAP,
    Box,
    detected_boxes,
    halves,
    joined,
    loose_boxes,
    may_be_one,
    numeral_share,
    overlap,
    unclaimed_boxes,
)
from cdt_core.reading.neural.detection import Detection
from cdt_core.reading.neural.inputs import VIEW_SIZE, numeral_crop
from cdt_core.reading.neural.networks import CROP_CLASSES, DETECTOR_VALUES, ILLEGIBLE, NOT_A_NUMERAL, CropReader
from cdt_core.reading.neural.tuning import Tuning

_MIN_INVERTED, _MAX_UPRIGHT_IF_INVERTED = 4, 0.1
# The probability from which a value is plain, and from which one is legible.
_PLAIN, _LEGIBLE = 0.85, 0.6
# The crop reader's log odds for "a numeral" add to the detector's at this weight, counted from this level.
_CROP_WEIGHT, _EVEN_CROP_LOG_ODDS = 0.3, 2
_STRAY_DISCOUNT, _MIN_NUMERAL_INK_OF_A_ONE = 0.01, 0.8
# Test-time augmentation: how each box is stretched.
_BOX_SCALES = np.array([[1.15, 1.12], [0.88, 0.92]])
# Of the dial's usual box.
_MIN_AREA_TO_SPLIT = 1.3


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
class Regrouping:
    """The same ink read another way: two candidates as one numeral, or one as two."""

    before: tuple[Candidate, ...]
    after: tuple[Candidate, ...]


Judge = Callable[[list[Box]], list[Candidate]]


def crop_at(view: Floats, centre: Floats, size: Floats) -> Floats:
    """The crop reader's input for a box in sheet pixels."""
    scale = VIEW_SIZE / SHEET_SIZE
    return numeral_crop(view, (centre + 0.5) * scale - 0.5, size * scale)


def find_candidates(
    detection: Detection, reader: CropReader, tuning: Tuning, augmented: bool
) -> tuple[list[Candidate], list[Regrouping]]:
    """The marks, and if `augmented` also the other ways to group their ink."""
    boxes = detected_boxes(detection)
    boxes += loose_boxes(detection, boxes, tuning.even_numeral_peak)
    if not boxes:
        return [], []
    if augmented:
        boxes += unclaimed_boxes(detection, boxes, tuning.even_numeral_peak)
    judge = partial(_judged, detection=detection, reader=reader, tuning=tuning, augmented=augmented)
    candidates = without_digits_of_others([_as_stray(candidate, detection) for candidate in judge(boxes)])
    regroupings = []
    if augmented:
        regroupings = [*_joins(candidates, judge), *_splits(candidates, detection, judge)]
    if sum(candidate.inverted for candidate in candidates) >= _MIN_INVERTED:
        # On a dial whose numerals are written every way up, shape cannot tell a 6 from a 9.
        for candidate in chain(candidates, *(one.after for one in regroupings)):
            candidate.values[[6, 9]] = candidate.values[[6, 9]].mean()
    return candidates, regroupings


def without_digits_of_others(candidates: list[Candidate]) -> list[Candidate]:
    """The 1 of a plain 12 may get a box of its own as well, and would then be counted twice."""
    wholes = [candidate for candidate in candidates if _is_whole(candidate)]
    return [one for one in candidates if not any(_is_digit_of(one, whole) for whole in wholes)]


def _is_digit_of(piece: Candidate, whole: Candidate) -> bool:
    tens, units = divmod(int(whole.values.argmax()), 10)
    digit_on_its_side = tens if piece.box.centre[0] < whole.box.centre[0] else units
    return bool(piece.values.argmax() == digit_on_its_side and whole.box.holds(piece.box.centre[None])[0])


def _joins(candidates: list[Candidate], judge: Judge) -> Iterator[Regrouping]:
    """As when a wide 10 was boxed as a 1 and a 0."""
    pieces = [candidate for candidate in candidates if not _is_whole(candidate)]
    usual_height = float(np.median([candidate.box.size[1] for candidate in candidates]))
    pairs = [pair for pair in combinations(pieces, 2) if may_be_one(pair[0].box, pair[1].box, usual_height)][:MAX_BOXES]
    for (one, other), whole in zip(pairs, judge([joined(one.box, other.box) for one, other in pairs]), strict=True):
        if overlap(one.box, other.box) <= MUCH_OVERLAP:
            # Two separate marks can only make a number of two digits.
            whole.values[:10] = whole.values[ILLEGIBLE] = 0
        yield Regrouping((one, other), (whole,))


def _splits(candidates: list[Candidate], detection: Detection, judge: Judge) -> Iterator[Regrouping]:
    """As when a 5 and a 6 that touch were boxed as one. Only a dial's neighbours are taken apart."""
    usual_area = np.median([candidate.box.size.prod() for candidate in candidates])
    large = [one for one in candidates if one.box.size.prod() >= _MIN_AREA_TO_SPLIT * usual_area and not _is_whole(one)]
    splits = [(candidate, pair) for candidate in large for pair in halves(candidate.box, detection)]
    judged = judge([box for _, pair in splits for box in pair])
    for (candidate, _), one, other in zip(splits, judged[::2], judged[1::2], strict=True):
        first, second = int(one.values.argmax()), int(other.values.argmax())
        if first in HOURS and second in neighbours_of(first) and min(first, second) > 1:
            yield Regrouping((candidate,), (one, other))


def _is_whole(candidate: Candidate) -> bool:
    """A plain number of two digits is no piece of another."""
    return bool(candidate.values[10:ILLEGIBLE].max() >= _PLAIN)


def _judged(
    boxes: list[Box], detection: Detection, reader: CropReader, tuning: Tuning, augmented: bool
) -> list[Candidate]:
    if not boxes:
        return []
    logits = _crop_logits(boxes, detection, reader, augmented)
    return _candidates(boxes, logits, tuning)


def _crop_logits(boxes: list[Box], detection: Detection, reader: CropReader, augmented: bool) -> Floats:
    """A row for each box, averaged over its augmentations."""
    views = [(detection.view, np.ones(2))]
    if augmented:
        views += [(detection.view_without_hands, scale) for scale in _BOX_SCALES]
    crops = np.stack([crop_at(view, box.centre, box.size * scale) for box in boxes for view, scale in views])
    with torch.inference_mode():
        logits = reader(torch.from_numpy(crops)[:, None]).numpy()
    return logits.reshape(len(boxes), len(views), -1).mean(axis=1).astype(float)


def _as_stray(candidate: Candidate, detection: Detection) -> Candidate:
    """What the detector gave no box rests on the crop reader's word, if it is legible.

    A bare stroke may be a tick or part of a hand. If its ink looks like a numeral's it gets even odds, so that it
    can be a 1 that the dial lacks, but not one too many.
    """
    box, value = candidate.box, candidate.values.argmax()
    if box.values is not None:
        return candidate
    is_legible = candidate.values.max() >= _LEGIBLE and value != ILLEGIBLE
    if is_legible and value not in (1, 11):
        return replace(candidate, presence=float(expit(logit(candidate.presence) / _CROP_WEIGHT)))
    if is_legible and numeral_share(box, detection) >= _MIN_NUMERAL_INK_OF_A_ONE:
        return replace(candidate, presence=min(candidate.presence, 0.5))
    return replace(candidate, presence=_STRAY_DISCOUNT * candidate.presence)


def _candidates(boxes: list[Box], logits: Floats, tuning: Tuning) -> list[Candidate]:
    """Both networks' opinions of each box. `logits` are the crop reader's, a row for each."""
    by_crop = 1 - softmax(logits[:, :CROP_CLASSES], axis=1)[:, NOT_A_NUMERAL]
    log_odds = _CROP_WEIGHT * (logit(np.clip(by_crop, 0.001, 0.999)) - _EVEN_CROP_LOG_ODDS)
    log_odds += [tuning.peak_log_odds(box.score, tuning.even_numeral_peak) for box in boxes]

    # The values are a weighted geometric mean. The detector's "anything else" is shared as the crop reader has it.
    opinions, known = log_softmax(logits[:, 1:CROP_CLASSES], axis=1), DETECTOR_VALUES - 1
    for box, opinion, shares in zip(boxes, opinions, softmax(opinions[:, known:], axis=1), strict=True):
        if box.values is not None:
            by_detector = np.concatenate([box.values[:known], box.values[known] * shares])
            opinion[:] = tuning.crop_reader_say * opinion + (1 - tuning.crop_reader_say) * np.log(by_detector + 1e-6)
    values = np.insert(softmax(opinions / tuning.temperature, axis=1), NOT_A_NUMERAL, 0, axis=1)
    return list(map(Candidate, boxes, expit(log_odds).tolist(), values, softmax(logits[:, CROP_CLASSES:], axis=1)))
