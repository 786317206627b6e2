"""A hand whose arrowhead disagrees with its shaft has two readings."""

from dataclasses import replace

import numpy as np
import pytest

from cdt_core.clock.codes import DoubtCode
from cdt_core.drawing.polyline import xy
from cdt_core.reading.neural.hands import lopsided_heads
from cdt_core.scoring.schemes import assess
from tests.clocks import at, codes, reading


def assessed(shaft_place, *head):
    """The hour hand's shaft reaches 0.4 radii. Lines join its tip to each of `head`, a place and a reach."""
    drawn = reading(hands=(shaft_place, 2))
    lines = [(hand.base, hand.tip) for hand in drawn.hands] + [(drawn.hands[0].tip, at(*end)) for end in head]
    ink = np.concatenate([np.linspace(xy(start), xy(end), 30) for start, end in lines])
    doubts = tuple(lopsided_heads(drawn.hands, ink))
    return doubts, assess(replace(drawn, doubts=doubts))


@pytest.mark.parametrize(("shaft", "point", "score", "otherwise"), [(10.2, 10.8, 3, 1), (10.8, 10.2, 1, 3)])
def test_a_head_and_a_shaft_that_give_different_verdicts_are_flagged_at_the_head(shaft, point, score, otherwise):
    _, assessment = assessed(shaft, (point, 0.47))
    [reason] = assessment.review_reasons
    assert (assessment.score, reason.code, reason.score_otherwise) == (score, DoubtCode.MAYBE_ANOTHER_TIP, otherwise)
    assert reason.spot.distance_to(at(point, 0.47)) < 1


@pytest.mark.parametrize("shaft", [7, 11])
def test_a_lopsided_head_that_leaves_the_verdict_alone_needs_no_review(shaft):
    doubts, assessment = assessed(shaft, (shaft + 0.4, 0.47))
    assert codes(doubts) == [DoubtCode.MAYBE_ANOTHER_TIP]
    assert (assessment.needs_review, assessment.reading_complete) == (False, True)


@pytest.mark.parametrize("head", [[], [(9.4, 0.32), (10.6, 0.32)], [(10.1, 0.5)]], ids=["none", "barbs", "straight on"])
def test_an_ordinary_head_is_not_doubted(head):
    assert assessed(10, *head)[0] == ()
