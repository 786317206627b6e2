"""What a patient crossed out is no fault, and what only touches another numeral is not part of it."""

import numpy as np
import pytest

from cdt_core.clock.elements import Hand
from cdt_core.drawing.drawing import Drawing
from cdt_core.drawing.polyline import heading, xy
from cdt_core.drawing.raster import draw_page
from cdt_core.reading.neural.boxes import Box, may_be_one
from cdt_core.reading.neural.hands import doubting_the_crossed_out
from cdt_core.synth.marks import hatching
from cdt_core.synth.random_plan import with_a_neighbour_twice
from tests.clocks import ALL, FACE, at, clock, codes, scored


def scribble(middle, seed=0):
    rng = np.random.default_rng(seed)
    return [hatching(middle - half, middle + half, 0.09, rng) for half in np.array([[0.1, 0.02], [0.03, 0.1]])]


def crossed_out_beside(value, fault="none"):
    """A page with a scribble further in than that numeral."""
    return draw_page([*(mark.points for mark in clock(fault).marks), *scribble(0.5 * heading(30 * value))], 512, 3)


@pytest.mark.parametrize("value", [5, 7, 8])
def test_a_crossing_out_is_a_finding_and_no_fault(value):
    case = scored(Drawing(image=crossed_out_beside(value)))
    assert (case.score, case.needs_review, codes(case.assessment.findings)) == (1, False, ["self_correction"])


def test_on_a_clock_that_lacks_a_numeral_a_scribble_may_be_that_numeral():
    case = scored(Drawing(image=crossed_out_beside(7, "omitted")))
    assert "self_correction" not in codes(case.assessment.findings) and not case.sure_faults


def test_of_three_hands_the_one_that_is_scribbled_over_is_doubted():
    hands = [Hand(index, FACE.centre, at(place, 0.6)) for index, place in enumerate((11, 6, 2))]
    along_the_second = np.linspace(xy(at(6, 0.2)), xy(at(6, 0.5)), 30)
    assert [hand.confidence < 0.5 for hand in doubting_the_crossed_out(hands, along_the_second)] == [False, True, False]
    assert doubting_the_crossed_out(hands, np.empty((0, 2))) == hands


def test_two_numerals_one_above_the_other_are_not_joined_but_two_halves_are():
    def box(y, height):
        return Box(np.array([400.0, y]), np.array([50.0, height]), 0.9)

    assert not may_be_one(box(180, 76), box(248, 90), usual_height=80)
    assert may_be_one(box(180, 44), box(214, 44), usual_height=80)


def test_the_generator_writes_a_neighbour_twice():
    values = with_a_neighbour_twice(ALL, np.random.default_rng(0))
    [index] = [index for index, value in enumerate(values) if value != ALL[index]]
    assert values[index] in (ALL[index - 1], ALL[(index + 1) % 12])
