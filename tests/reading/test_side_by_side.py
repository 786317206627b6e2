"""Two lines to one numeral may be one hand or two, and a line with no hub points nowhere for certain."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from cdt_core.clock.elements import Hand, Point
from cdt_core.reading.neural.hands import side_by_side
from cdt_core.scoring.schemes import assess
from cdt_core.wording.faults import fault_text
from tests.clocks import at, reading

HAND = Hand(100, Point(400, 400), Point(600, 280))
SHAFT = ((200, 200), (300, 140))


def doubts_for(*lines):
    view = np.zeros((384, 384), np.float32)
    for line in lines:
        cv2.line(view, *line, 1.0, 2)
    return tuple(side_by_side((HAND,), view, 101))


@pytest.mark.parametrize("head", [[], [((300, 140), (280, 140)), ((300, 140), (290, 160))]], ids=["bare", "arrow"])
def test_one_line_is_one_hand(head):
    assert doubts_for(SHAFT, *head) == ()


def test_two_lines_side_by_side_are_asked_about():
    drawn = replace(reading(), hands=(HAND,), doubts=doubts_for(SHAFT, ((200, 200), (300, 160))))
    assert list(map(fault_text, assess(drawn).faults)) == ["Are the lines towards 2 o'clock two hands?"]


def test_where_hands_without_a_hub_point_is_not_stated():
    drawn = replace(reading(), hands=(Hand(100, at(2), at(1)), Hand(101, at(2), at(3))))
    assert {fault.code: fault.sure for fault in assess(drawn).faults} == {
        "no_hub": True,
        "wrong_hour_hand": False,
        "wrong_minute_hand": False,
    }


def test_nothing_is_stated_of_a_lone_line_at_the_rim():
    assessment = assess(replace(reading(), hands=(Hand(100, at(2), at(2, 1.2)),)))
    assert (assessment.passed, [fault.sure for fault in assessment.faults]) == (False, [False, False])
