import numpy as np
import pytest

from cdt_core.clock.parts import Part
from cdt_core.drawing.polyline import heading
from cdt_core.synth.clock import generate
from cdt_core.synth.random_plan import random_plan
from tests.clocks import clock


def test_a_seed_fixes_the_clock():
    first, again, other = (clock(seed=seed, mess=0.8).image(128).image for seed in (1, 1, 2))
    assert (first == again).all() and (first != other).any()


def test_the_truth_says_where_things_were_drawn():
    drawn = clock(face="printed")
    for numeral in drawn.numerals:
        centre = (numeral.low + numeral.high) / 2
        assert centre / np.hypot(*centre) == pytest.approx(heading(30 * numeral.value), abs=0.05)
    hand_ink = np.concatenate([mark.points for mark in drawn.marks if mark.part == Part.HAND])
    assert all(np.linalg.norm(hand_ink - hand.tip, axis=1).min() < 0.02 for hand in drawn.hands)


def test_every_random_plan_can_be_drawn_with_rising_times():
    rng = np.random.default_rng(0)
    for _ in range(150):
        strokes = generate(random_plan(rng), rng).strokes().strokes
        assert np.isfinite(np.concatenate([stroke.points for stroke in strokes])).all()
        assert (np.diff(np.concatenate([stroke.times_ms for stroke in strokes])) >= 0).all()
