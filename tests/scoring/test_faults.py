"""Faults: their plain sentences, and their marks on the clock."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from reportlab.graphics.shapes import Group

import cdt_core
from cdt_core.case.case import Origin, Settings
from cdt_core.clock.elements import Point
from cdt_core.clock.measures import Window
from cdt_core.figures.fault_marks import accepted_bearings, marks_of
from cdt_core.figures.marked_clock import fault_layers, marked_pixels, to_svg
from cdt_core.load_models import load_reader
from cdt_core.pipeline import score_drawing
from cdt_core.scoring.faults import faults_of
from cdt_core.scoring.schemes import assess
from cdt_core.synth.plan import FAULTS
from cdt_core.synth.samples import sample
from cdt_core.wording.faults import fault_text, side_in_words
from tests.clocks import ALL, FACE, at, moved, png, reading, scored, with_hub

ON_THE_RIGHT = [0.5 * value for value in range(1, 12)] + [0]


def sentences(drawn, **options):
    return " ".join(map(fault_text, faults_of(assess(drawn, **options), drawn)))


@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        (reading(), ""),
        (reading(hands=(11, 11.35)), "Both hands point near the 11. The minute hand belongs at the 2."),
        (reading(hands=(11, 10)), "The minute hand points at the 10. It belongs at the 2."),
        (reading(hands=(8.5, 2)), "The hour hand points between the 8 and the 9. It belongs at the 11."),
        (reading(hands=(11,)), "There is only one hand. The minute hand belongs at the 2."),
        (reading(hands=()), "There are no hands. They belong at the 11 and at the 2."),
        (reading(hands=(11, 2, 6)), "There are more than two hands."),
        (reading(ALL[1:]), "The 1 is missing."),
        (reading([12, 1, 2, 11]), "The numerals 3 to 10 are missing. The bottom side of the dial is empty."),
        (reading([*ALL[:4], 4, *ALL[5:]], ALL), "The 5 is missing. The 4 is written twice."),
        (reading([*ALL, 13, None], [*ALL, 0.5, 4.5]), "The numerals go beyond 12, with 13. One numeral is illegible."),
        (reading([1, 2, 3, 8, 5, 6, 7, 4, *ALL[8:]], ALL), "The 4 and 8 are out of order."),
        (reading(ALL, [-value for value in ALL], hands=(1, 10)), "The numerals run counter-clockwise."),
        (moved({5: 0.7}), "The numerals are a little unevenly spaced. The 5 is furthest out of place."),
        (moved(dict.fromkeys(ALL, 1)), "The dial is turned by 30°, so the 12 is not at the top."),
        (reading(reach=1.2), "12 numerals are outside the circle."),
        (reading(face=replace(FACE, kind="absent")), "No circle was drawn."),
        (reading(spokes=True), "Spokes were drawn to place the numerals."),
        (reading([], hands=()), "The drawing does not look like a clock."),
        (
            with_hub(reading(), at(6, 0.6)),
            "The hands start out among the numerals, and not in the middle.",
        ),
    ],
)
def test_each_fault_in_plain_words(drawn, words):
    assert sentences(drawn) == words


def test_the_empty_side_is_named_as_the_page_is_seen():
    assert sentences(reading(ALL, ON_THE_RIGHT, hands=(5.5, 1))).endswith("The left side of the dial is empty.")


@pytest.mark.parametrize(
    ("middle_deg", "arc_deg", "side"),
    [
        (0, 180, "top"),
        (60, 180, "right"),
        (170, 180, "bottom"),
        (130, 160, "lower right"),
        (310, 150, "upper left"),
        (215, 280, "left"),
    ],
)
def test_a_side_with_numerals_on_it_is_not_called_empty(middle_deg, arc_deg, side):
    assert side_in_words(middle_deg, arc_deg) == side


def test_inverted_numerals_are_not_called_outside():
    drawn = reading()
    numerals = tuple(replace(one, inverted=one.value in (4, 5)) for one in drawn.numerals)
    numerals = (replace(numerals[0], centre=at(1, 1.2)), *numerals[1:])
    assert sentences(replace(drawn, numerals=numerals)) == "The 4 and 5 are sideways or upside down."


def test_serious_faults_come_before_minor_ones():
    assert sentences(reading(hands=(11, 10), spokes=True)).startswith("The minute hand")


def test_the_papers_scheme_has_faults_of_its_own():
    assert sentences(reading(hands=(11, 6)), scheme="suermann").startswith("The hands are 0° and 120° from 11:10")


def test_the_sector_is_the_one_that_the_rule_accepts_on_the_dial_as_drawn():
    window = Window(2, 0.5, 0.5)
    assert accepted_bearings(window, FACE.centre, reading()) == (45, 30, 60)
    assert accepted_bearings(window, FACE.centre, moved({2: 0.4})) == (51, 30, 72)


def test_a_ghost_stands_in_the_gap_and_clear_of_a_numeral_that_took_its_place():
    def ghost(drawn):
        assessment = assess(drawn)
        return marks_of(faults_of(assessment, drawn)[0], drawn, assessment)[0].anchor

    assert ghost(reading(ALL[1:])).distance_to(at(1)) < 1
    assert ghost(reading([*ALL[:4], 4, *ALL[5:]], ALL)).distance_to(at(5)) > 60


def marked(case):
    return marked_pixels(case).astype(int)


def test_the_ghost_hand_is_blue_at_the_two_and_the_ink_stays_dark():
    case = cdt_core.score(png("minute_on_ten"))
    pixels, face = marked(case), case.reading.face

    def blueness(point: Point):
        red, _, blue = pixels[round(point.y), round(point.x)]
        return blue - red

    assert blueness(face.home_of(2.3, 0.93)) > 15 and blueness(face.home_of(5, 0.5)) == 0
    assert np.mean(pixels[case.picture < 60].max(axis=1) < 110) > 0.95


@pytest.mark.parametrize("fault", FAULTS)
def test_a_clock_is_marked_exactly_if_it_has_a_fault_with_a_place(fault):
    case = cdt_core.score(png(fault))
    assert (np.ptp(marked(case), axis=2).max() > 50) == (1 < case.score < 6)


def test_a_released_case_file_gets_marks_and_keeps_its_stored_reason():
    case = cdt_core.score(Path(__file__).parents[1] / "fixtures" / "be662b4" / "strokes.cdt.json")
    assert case.main_reason == case.assessment.stored_main_reason
    assert case.faults and np.ptp(marked(case), axis=2).max() > 50


def test_the_marks_of_the_severe_sample_agree_with_each_other():
    case = scored(sample(5))
    marks = {fault.code: marks_of(fault, case.reading, case.assessment) for fault in case.faults}
    face = case.reading.face
    [omitted] = [fault.numerals for fault in case.faults if fault.code == "omitted_numerals"]
    ghosts = {value: face.angle_of(mark.anchor) for value, mark in zip(omitted, marks["omitted_numerals"], strict=True)}
    hour_hand, _, minute_hand, _ = (face.angle_of(mark.anchor) for mark in marks["missing_hands"])
    assert (hour_hand, minute_hand) == pytest.approx((ghosts[11], ghosts[2]), abs=10)
    assert list(ghosts.values()) == sorted(ghosts.values())


def test_a_fault_and_a_minor_one_differ_in_shape_and_not_only_in_colour():
    def outlines(score):
        [case] = score_drawing(sample(score), Origin(""), Settings(), load_reader())
        svg = to_svg(Group(*fault_layers(case)))
        return "<rect" in svg.partition("</clipPath>")[2], "<circle" in svg

    assert outlines(3) == (True, False)
    assert outlines(2) == (False, True)
