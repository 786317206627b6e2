"""The neural reader on generated clocks, whose truth is exact."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cdt_core
from cdt_core.case.case import Settings
from cdt_core.clock.codes import DoubtCode
from cdt_core.drawing.drawing import Drawing
from cdt_core.drawing.polyline import xy
from cdt_core.reading.neural.boxes import Box
from cdt_core.reading.neural.candidates import Candidate, without_digits_of_others
from cdt_core.reading.neural.networks import CROP_CLASSES
from cdt_core.reading.neural.numerals import read_numerals
from cdt_core.reading.neural.tuning import Tuning
from cdt_core.synth.clock import generate
from cdt_core.synth.plan import FAULTS, ClockPlan, PaperStyle
from cdt_core.synth.samples import SAMPLES, sample
from cdt_core.wording.remarks import doubt_text
from tests import captures
from tests.clocks import ALL, FACE, at, clock, codes, encoded, png, scored, values_of


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("seed", [0, 1])
def test_each_error_of_the_rubric_gets_its_score(fault, seed):
    assert scored(clock(fault, seed).image()).score == FAULTS[fault][0]


@pytest.mark.parametrize("score", SAMPLES)
def test_each_sample_has_the_score_that_it_is_labelled_with(score):
    case = scored(sample(score))
    assert (case.score, case.needs_review) == (score, score == 6)


@pytest.mark.parametrize("value", range(1, 13))
def test_a_deleted_swapped_or_replaced_numeral_is_noticed(value):
    plan, other = ClockPlan(mess=0.3), (value + 3) % 12 + 1
    for edited in (plan.without(value), plan.rewriting({value: other}), plan.rewriting({value: other, other: value})):
        case = scored(generate(edited, value).image())
        there = [numeral for numeral in case.reading.numerals if case.reading.face.hour_of(numeral.centre) == value]
        written = [v for place, v in zip(edited.places, edited.values, strict=True) if place == value]
        assert [numeral.value_by_shape for numeral in there] == written
        assert not case.passed


def test_a_dial_of_random_values_is_read_by_shape_and_not_by_position():
    right = []
    for seed in range(10):
        values = tuple(np.random.default_rng(seed).permutation(12) + 1)
        reading = scored(generate(ClockPlan(values=values, mess=0.3), seed).image()).reading
        read = {reading.face.hour_of(numeral.centre): numeral.value for numeral in reading.numerals}
        right += [read.get(place) == value for place, value in enumerate(values, 1)]
    assert np.mean(right) > 0.95


def on_paper(seed, height=0.1, reaches=None, clutter=(), script="western", **plan):
    count = len(plan.get("values", ALL))
    style = PaperStyle(height, reaches or (None,) * count, clutter=clutter, script=script)
    return scored(generate(ClockPlan(mess=0.3, paper=style, **plan), seed).image(800, 0.003))


@pytest.mark.parametrize("seed", [0, 2])
@pytest.mark.parametrize(
    "plan",
    [
        {"height": 0.07},
        {"height": 0.14, "reaches": (0.55,) * 12},
        {"values": (*ALL, 3), "places": (*ALL, 6), "reaches": (None,) * 12 + (0.4,)},
        {"values": tuple(range(5, 61, 5)), "height": 0.14},
        {"values": tuple(range(1, 21)), "places": tuple(0.6 * value for value in range(1, 21))},
        {"clutter": ("word", "blob")},
        {"clutter": ("caption", "minute_ticks")},
    ],
    ids=["small", "deep ring", "an extra inside", "minutes", "on to 20", "a word and a blot", "a caption and ticks"],
)
def test_a_paper_dial_is_read_numeral_for_numeral(plan, seed):
    assert values_of(on_paper(seed, **plan)) == sorted(plan.get("values", ALL))


@pytest.mark.parametrize("height", [0.07, 0.1])
def test_a_numeral_under_an_arrowhead_is_never_called_omitted_without_a_flag(height):
    """This writer's minute hand ends on top of the 2."""
    case = on_paper(1, height)
    assert values_of(case) == ALL or (case.needs_review and not case.assessment.reading_complete)


def test_two_numerals_that_nearly_touch_are_read_apart():
    assert values_of(on_paper(0, 0.2, places=(1, 2, 3, 4, 5, 6.2, 6.6, 8, 9, 10, 11, 12))) == ALL


@pytest.mark.parametrize(
    ("value", "x", "kept"), [(1, 65, False), (2, 130, False), (1, 135, True), (7, 65, True), (1, 50, True)]
)
def test_a_digit_of_a_plain_12_is_not_counted_again(value, x, kept):
    def mark(value, x, width):
        return Candidate(Box(np.array([x, 50]), np.array([width, 50]), 0.9), 0.9, np.eye(CROP_CLASSES)[value], [1])

    twelve, piece = mark(12, 100, 80), mark(value, x, 20)
    assert without_digits_of_others([twelve, piece]) == ([twelve, piece] if kept else [twelve])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("script", ["arabic", "chinese"])
def test_a_dial_in_another_script_is_flagged(script, seed):
    assert DoubtCode.OTHER_SCRIPT in codes(on_paper(seed, 0.16, script=script).assessment.review_reasons)


@pytest.mark.parametrize(("reach", "where"), [(0.1, "in the middle"), (0.8, "near 9 o'clock")])
def test_a_doubted_mark_is_named_by_where_it_is(reach, where):
    mark = Candidate(Box(xy(at(9, reach)), np.array([30, 30]), 0.5), 0.6, np.eye(CROP_CLASSES)[8], [1])
    _, doubts = read_numerals([mark], [], FACE, Tuning())
    assert doubt_text(doubts[0]) == f"The 8 {where} may be no numeral."


def test_the_face_is_measured():
    oval, printed = (scored(clock(face=face).image()).reading.face for face in ("oval", "printed"))
    assert (oval.kind, printed.kind) == ("drawn", "printed")
    assert oval.aspect < 0.9 < 0.99 < printed.aspect


@pytest.mark.parametrize("size", [48, 64, 96])
def test_a_thumbnail_is_flagged(size):
    small = cv2.resize(clock().image().image, (size, size), interpolation=cv2.INTER_AREA)
    assert "too small" in cdt_core.score(encoded(small)).to_dict()["review_reasons"][0]


def test_a_thumbnail_blown_up_again_is_flagged():
    small = cv2.resize(clock().image().image, (44, 44), interpolation=cv2.INTER_AREA)
    assert cdt_core.score(encoded(cv2.resize(small, (600, 600), interpolation=cv2.INTER_CUBIC))).needs_review


def test_unexplained_ink_is_flagged_at_its_spot():
    page = clock().image(600).image
    cv2.polylines(page, [np.random.default_rng(0).integers((230, 350), (370, 440), (25, 2))], False, 0, 3)
    case = cdt_core.score(encoded(page))
    spots = [case.reading.face.to_dial(reason.spot) for reason in case.assessment.review_reasons if reason.spot]
    assert any(abs(spot.x) < 0.3 and 0.15 < spot.y < 0.55 for spot in spots)


@settings(max_examples=25)
@given(
    fault=st.sampled_from(["none", "minute_on_ten", "omitted"]),
    size=st.integers(240, 900),
    shift=st.tuples(st.integers(0, 300), st.integers(0, 300)),
    pen=st.floats(0.004, 0.013),
    tilt=st.floats(-6, 6),
    quality=st.integers(30, 95),
)
def test_scale_shift_pen_tilt_and_jpeg_leave_the_verdict_alone(fault, size, shift, pen, tilt, quality):
    page = np.pad(
        captures.tilted(clock(fault).image(size, pen).image, tilt), [(s, 20) for s in shift], constant_values=255
    )
    assert cdt_core.score(encoded(page, "JPEG", quality=quality)).score == FAULTS[fault][0]


@settings(max_examples=8)
@given(scale=st.floats(1e-3, 1e3), shift=st.floats(-1e5, 1e5))
def test_a_devices_units_leave_the_reading_alone(scale, shift):
    case = scored(
        replace(clock().strokes(), device=None).moved(np.array([[scale, 0, shift], [0, scale, -shift], [0, 0, 1]]))
    )
    assert (case.score, case.process.numeral_order) == (1, tuple(range(1, 13)))


def test_another_time_is_scored_without_reading_again():
    case = cdt_core.score(png(), time="11:25")
    assert (case.score, case.rescored(Settings()).score) == (3, 1)


def test_a_hand_drawn_circle_alone_is_a_flagged_six():
    case = scored(Drawing(clock(mess=0.6).strokes().strokes[:1]))
    assert (case.score, case.needs_review) == (6, True)


@pytest.mark.parametrize("score", [1, 2, 3, 4])
def test_a_samples_drawn_circle_is_not_called_printed(score):
    assert scored(sample(score)).conditions.circle == "free"
