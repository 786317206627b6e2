from dataclasses import replace
from itertools import permutations
from typing import get_args

import cv2
import numpy as np
import pytest

from cdt_core.clock.parts import Part
from cdt_core.drawing.polyline import heading
from cdt_core.synth.clock import generate
from cdt_core.synth.page import generate_page
from cdt_core.synth.plan import Clutter, PaperStyle
from cdt_core.synth.random_paper_plan import random_paper_plan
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


@pytest.mark.parametrize("make_plan", [random_plan, random_paper_plan])
def test_every_random_plan_can_be_drawn_with_rising_times(make_plan):
    rng = np.random.default_rng(0)
    for _ in range(150):
        strokes = generate(make_plan(rng), rng).strokes().strokes
        assert np.isfinite(np.concatenate([stroke.points for stroke in strokes])).all()
        assert (np.diff(np.concatenate([stroke.times_ms for stroke in strokes])) >= 0).all()


def test_paper_numerals_stand_where_the_plan_puts_them_and_seldom_on_each_other():
    rng = np.random.default_rng(0)
    drawn = [generate(random_paper_plan(rng), rng) for _ in range(100)]
    covered = [
        (np.abs(one.low + one.high - other.low - other.high) < other.high - other.low).all()
        for clock in drawn
        for one, other in permutations(clock.numerals, 2)
    ]
    assert sum(covered) < 0.01 * sum(len(clock.numerals) for clock in drawn)
    deep = clock(face="printed", paper=PaperStyle(0.1, (0.5,) * 12))
    assert [np.hypot(*(one.low + one.high) / 2) for one in deep.numerals] == pytest.approx([0.5] * 12, abs=0.02)


def test_clutter_adds_ink_but_no_numeral():
    plain = PaperStyle(0.12, (None,) * 12)
    for kind in get_args(Clutter):
        cluttered = [clock(seed=seed, paper=replace(plain, clutter=(kind,))) for seed in range(3)]
        assert all(len(one.numerals) == 12 for one in cluttered)
        assert sum(len(one.marks) for one in cluttered) > sum(len(clock(seed=n, paper=plain).marks) for n in range(3))


def test_a_generated_page_has_ink_within_each_clocks_outline():
    rng = np.random.default_rng(0)
    pages = [generate_page((768, 576), lambda _: clock(), (), rng) for _ in range(40)]
    assert {one.typeset for page in pages for one in page.clocks} == {True, False}
    for page in pages:
        near_ink = cv2.dilate(page.ink, np.ones((7, 7), np.uint8)) > 0
        for one in page.clocks:
            x, y = np.rint(one.outline).astype(int).T
            on_page = (x >= 0) & (x < 576) & (y >= 0) & (y < 768)
            assert near_ink[y[on_page], x[on_page]].all()
