"""Two marks that look like one value are compared with each other."""

import cv2
import numpy as np
import pytest

from cdt_core.reading.neural.boxes import Box
from cdt_core.reading.neural.candidates import Candidate
from cdt_core.reading.neural.networks import CROP_CLASSES
from cdt_core.reading.neural.tuning import Tuning
from cdt_core.reading.neural.twins import weigh_twins


def weighed(*marks, by_shape=0.8):
    """Each mark is a figure, its size and the value that its shape favours. Gives that value's probability after."""
    view, candidates = np.zeros((384, 384), np.uint8), []
    for index, (figure, size, value) in enumerate(marks):
        own = cv2.putText(np.zeros_like(view), figure, (40 + 110 * index, 200), cv2.FONT_HERSHEY_SIMPLEX, size, 255, 2)
        left, top, width, height = cv2.boundingRect(own)
        box = Box(2 * np.array([left + width / 2, top + height / 2]), 2.0 * np.array([width, height]), 0.9)
        values = np.zeros(CROP_CLASSES)
        values[[value, 12]] = by_shape, 1 - by_shape
        candidates.append(Candidate(box, 1.0, values, np.eye(4)[0]))
        view |= own
    weigh_twins(candidates, view.astype(np.float32) / 255, Tuning())
    assert [one.values.sum() for one in candidates] == pytest.approx([1] * len(marks))
    return [one.values[value] for one, (_, _, value) in zip(candidates, marks, strict=True)]


def test_a_like_twin_bears_a_value_out_whatever_its_size():
    assert min(weighed(("4", 1.5, 4), ("4", 2, 4))) > 0.85


def test_an_unlike_twin_counts_against_it():
    assert max(weighed(("4", 1.5, 4), ("8", 1.5, 4))) < 0.7


def test_a_plain_shape_stands_however_unlike_its_twin_is():
    assert weighed(("4", 1.5, 4), ("8", 1.5, 4), by_shape=0.95) == pytest.approx([0.95, 0.95])


def test_a_mark_is_judged_by_its_likest_twin():
    first, second, odd_one = weighed(("4", 1.5, 4), ("4", 1.5, 4), ("8", 1.5, 4))
    assert min(first, second) > 0.85 and odd_one < 0.7


def test_other_values_and_bare_strokes_are_left_alone():
    assert weighed(("4", 1.5, 4), ("8", 1.5, 8)) + weighed(("1", 1.5, 1), ("1", 1.5, 1)) == pytest.approx([0.8] * 4)
