from dataclasses import replace

import cv2
import numpy as np
import pytest

import cdt_core
from cdt_core.clock.elements import Face, Numeral, Point
from cdt_core.reading.classical.digit_network import frame_like_mnist
from cdt_core.reading.classical.digits import pair_up, to_numerals
from cdt_core.reading.classical.face import find_circle
from cdt_core.reading.classical.hands import circular_mean, two_means
from cdt_core.reading.evidence import Contour
from cdt_core.scoring.schemes import assess
from cdt_core.scoring.suermann import score_for
from cdt_core.wording.verdict import main_reason
from tests.clocks import clock, criterion, encoded, moved, reading, values_of


def scored(drawn):
    return assess(drawn, scheme="suermann")


def test_a_flawless_clock_earns_all_37_points():
    assert scored(reading()).score == 1
    assert "37 of 37" in main_reason(scored(reading()))


@pytest.mark.parametrize(
    ("hands", "score"), [((11, 2.9), 1), ((11, 3.3), 2), ((11, 3.7), 3), ((11,), 3), ((10.05, 2), 1)]
)
def test_hands_cap_the_score(hands, score):
    assert scored(reading(hands=hands)).score == score


@pytest.mark.parametrize(("score", "points"), [(1, 33), (2, 22), (3, 18), (4, 14), (5, 10)])
def test_each_score_needs_its_points(score, points):
    assert (score_for(points), score_for(points - 1)) == (score, score + 1)


@pytest.mark.parametrize(("error_deg", "score"), [(29.9, 1), (30.1, 2), (44.9, 2), (45.1, 3)])
def test_the_hands_two_limits(error_deg, score):
    for hands in ((11, 2 + error_deg / 30), (11 - error_deg / 30, 2)):
        assessment = scored(reading(hands=hands))
        assert (assessment.score, assessment.decided_by) == (score, "hands" if score > 1 else "total_points")


def test_hands_are_measured_from_the_numerals_as_drawn():
    values = criterion(scored(replace(moved({2: 0.5}), hands=reading().hands)), "hands").values
    assert (values["hour_error_deg"], values["minute_error_deg"]) == pytest.approx((0, 15))


@pytest.mark.parametrize(
    ("code", "place", "tilt_deg", "points"),
    [
        ("vertical_symmetry", 12, 7.4, 4),
        ("vertical_symmetry", 12, 7.6, 2),
        ("vertical_symmetry", 12, -14.9, 2),
        ("vertical_symmetry", 12, 15.1, 0),
        ("horizontal_symmetry", 3, 19.9, 4),
        ("horizontal_symmetry", 3, 20.1, 2),
        ("horizontal_symmetry", 3, -39.9, 2),
        ("horizontal_symmetry", 3, 40.1, 0),
    ],
)
def test_the_symmetry_limits(code, place, tilt_deg, points):
    places = [place + tilt_deg / 30, place - 6 + tilt_deg / 30]
    assert criterion(scored(reading([12, 6], places)), code).values["points"] == points


@pytest.mark.parametrize(("variation", "points"), [(0.294, 5), (0.296, 3), (0.439, 3), (0.441, 0)])
def test_the_spacing_limits(variation, points):
    """Three numerals at the corners of a triangle with sides 1, 1 and `base` have this variation."""
    base = (2**0.5 - 2 * variation) / (2**0.5 + variation)
    corners = [Point(0, (1 - base**2 / 4) ** 0.5), Point(-base / 2, 0), Point(base / 2, 0)]
    drawn = replace(reading(), numerals=tuple(Numeral(index, 1, corner, 1, 1) for index, corner in enumerate(corners)))
    values = criterion(scored(drawn), "even_spacing").values
    assert values == {"variation": pytest.approx(variation), "points": points}


@pytest.mark.parametrize(("count", "outcome"), [(12, "met"), (11, "minor"), (9, "minor"), (8, "failed")])
def test_a_point_for_each_numeral(count, outcome):
    for code in ("numerals_found", "numerals_in_their_box"):
        found = criterion(scored(reading(range(1, count + 1))), code)
        assert (found.values["points"], found.outcome) == (count, outcome)


def test_what_cannot_be_measured_earns_no_points():
    assessment = scored(reading([12]))
    assert (criterion(assessment, "total_points").values["points"], assessment.score) == (2, 6)
    assert assessment.needs_review


def test_the_points_pass_nine_good_numerals_that_the_rubric_fails():
    nine = reading([1, 2, 3, 5, 6, 7, 9, 11, 12])
    assert scored(nine).passed and not assess(nine).passed


def test_a_turned_dial_loses_its_boxes():
    turned = scored(reading(range(1, 13), [value + 3 for value in range(1, 13)]))
    assert turned.criteria[1].values["points"] == 0


def test_two_means_minds_the_seam():
    angles = np.array([358.0, 359, 1, 2, 59, 61])
    assert sorted(round(circular_mean(angles[members])) % 360 for members in two_means(angles)) == [0, 60]
    assert len(two_means(np.array([357.0, 359, 1, 3]))) == 1


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_thin_stroke_is_centred_like_any_digit(width):
    framed = frame_like_mnist(np.full((20, width), 255, np.uint8))
    assert np.argwhere(framed).mean(axis=0) == pytest.approx([13.5, 13.5], abs=0.5)


def test_only_a_one_and_a_close_neighbour_pair_up():
    digits = [Contour(x, 20, 10, 40, digit, 0.9) for x, digit in ((200, 1), (220, 2), (300, 1), (360, 2), (380, 1))]
    assert sorted(box.number for box in pair_up(digits)) == [1, 1, 2, 12]


def test_position_correction_applies_only_in_the_right_box():
    sevens_and_nines = [Contour(340, 60, 20, 30, 7), Contour(140, 420, 20, 30, 7), Contour(420, 340, 20, 30, 9)]
    numerals = to_numerals(sevens_and_nines, Face(Point(256, 256), 256))
    assert [(n.value_by_shape, n.value) for n in numerals] == [(7, 1), (7, 7), (9, 4)]


@pytest.mark.parametrize(("time", "hands"), [("11:10", (11, 2)), ("3:00", (3, 12))])
def test_the_papers_pipeline_reads_a_tidy_clock_on_a_printed_circle(time, hands):
    case = cdt_core.score(
        encoded(clock(face="printed", hands=hands).image(800, 0.004).image),
        reader="classical",
        scheme="suermann",
        time=time,
    )
    assert values_of(case) == list(range(1, 13))
    assert (case.score, case.needs_review) == (1, False)


def test_a_seven_in_the_upper_half_is_a_one_and_joins_its_neighbour():
    upper, lower = ([Contour(x, y, 10, 40, digit, 0.9) for x, digit in ((200, 7), (220, 2))] for y in (20, 420))
    assert [[box.number for box in pair_up(digits)] for digits in (upper, lower)] == [[12], [7, 2]]


def test_the_centre_of_a_free_hand_oval_is_found():
    picture = cv2.ellipse(np.full((768, 768), 255, np.uint8), (390, 380), (345, 265), 20, 0, 360, 0, 5)
    assert find_circle(picture).centre.distance_to(Point(390, 380)) < 3
