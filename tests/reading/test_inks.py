"""Ink on the dial is read whatever its colour or ground, and a verdict that may rest on another's pen is flagged."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import cdt_core
from cdt_core.case import case_file
from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.parts import Part
from cdt_core.drawing.raster import draw_lines
from cdt_core.load_models import load_reader
from cdt_core.pipeline import read_again
from cdt_core.synth.marks import Mark, hatching
from tests.captures import form, paste
from tests.clocks import ALL, clock, codes, encoded, values_of

PAPER, PEN = (250, 250, 246), (25, 25, 35)
INKS = {
    "pencil": (175, 175, 175),
    "faint pencil": (210, 210, 210),
    "orange": (255, 165, 50),
    "yellow": (255, 245, 60),
    "red": (210, 20, 20),
    "green": (20, 140, 60),
    "dark green": (20, 90, 50),
    "blue": (30, 50, 170),
}
WRITTEN = {"mess": 0.2, "seed": 1}


def inked(drawn, is_other=lambda mark: False, other=PEN, pen=PEN, paper=PAPER):
    page = np.full((800, 800, 3), paper, np.uint8)
    for mark in drawn.marks:
        draw_lines(page, [400 + 300 * mark.points], other if is_other(mark) else pen, 4)
    return page


def score(page, kind="PNG", **options):
    return cdt_core.score(encoded(page, kind), **options)


def is_hand(mark):
    return mark.part == Part.HAND


def is_seven_to_nine(mark):
    return mark.numeral in (6, 7, 8)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("ink", INKS)
def test_numerals_in_another_ink_are_read_flagged_and_pointed_out(ink, kind):
    case = score(inked(clock(**WRITTEN), is_seven_to_nine, INKS[ink]), kind)
    [reason] = case.assessment.review_reasons
    assert (values_of(case), case.passed, reason.code, reason.score_otherwise) == (ALL, True, DoubtCode.OTHER_INK, 4)
    assert set(reason.spots) == {one.centre for one in case.reading.numerals if one.value in (7, 8, 9)}


@pytest.mark.parametrize("ink", INKS)
def test_hands_in_another_ink_are_read_and_flagged(ink):
    case = score(inked(clock(**WRITTEN), is_hand, INKS[ink]))
    assert (case.passed, len(case.reading.hands)) == (True, 2)
    assert case.to_dict()["review_reasons"] == [
        "2 hands are in another ink, so someone else may have added them. The score would then be 3."
    ]


@pytest.mark.parametrize("ink", INKS)
def test_one_ink_within_a_circle_of_another_needs_no_flag(ink):
    case = score(inked(clock(**WRITTEN), lambda mark: mark.part != Part.FACE, INKS[ink]))
    assert (values_of(case), case.passed, case.needs_review) == (ALL, True, False)


def test_rings_in_another_ink_are_flagged_and_not_called_perseveration():
    drawn = clock(face="oval", **WRITTEN)
    [face] = [mark for mark in drawn.marks if mark.part == Part.FACE]
    rings = [Mark(scale * face.points, Part.OTHER) for scale in (1.08, 1.16)]
    case = score(inked(replace(drawn, marks=drawn.marks + rings), lambda mark: mark.part == Part.OTHER, INKS["red"]))
    assert (case.passed, codes(case.assessment.review_reasons)) == (True, [DoubtCode.LAPS_IN_OTHER_INK])


def test_another_ink_is_no_reason_for_review_if_the_clock_fails_either_way():
    case = score(inked(clock("minute_on_ten", **WRITTEN), is_seven_to_nine, INKS["red"]))
    assert (case.score, case.needs_review, case.assessment.reading_complete) == (3, False, False)


def test_a_mark_in_another_ink_that_is_no_numeral_is_not_passed_over():
    drawn = clock(**WRITTEN)
    blot = Mark(hatching(np.array([-0.1, 0.3]), np.array([-0.1, 0.42]), 0.03, np.random.default_rng(0)), Part.OTHER)
    case = score(inked(replace(drawn, marks=[*drawn.marks, blot]), lambda mark: mark is blot, INKS["pencil"]))
    assert DoubtCode.STRAY_OTHER_INK in codes(case.assessment.review_reasons)


def test_the_flag_outlasts_saving_and_reading_again():
    [opened] = case_file.load(case_file.dump(score(inked(clock(**WRITTEN), is_seven_to_nine, INKS["red"]))))
    again = read_again(opened, opened.settings, load_reader())
    assert codes(again.assessment.review_reasons) == [DoubtCode.OTHER_INK]
    assert len(again.assessment.review_reasons[0].spots) == 3


def test_the_odd_part_is_found_on_a_page_that_had_to_be_turned():
    case = score(np.ascontiguousarray(np.rot90(inked(clock(**WRITTEN), lambda mark: mark.numeral == 7, INKS["red"]))))
    assert "The 8 is in another ink" in " ".join(case.to_dict()["review_reasons"])


@pytest.mark.parametrize(
    ("window", "pad", "pen"),
    [
        ((255, 255, 255), (30, 32, 38), (240, 240, 240)),
        ((240, 242, 246), (0, 0, 0), (255, 220, 0)),
        ((255, 255, 255), (30, 80, 50), (235, 235, 235)),
        ((255, 255, 255), (70, 110, 200), (255, 255, 255)),
        ((18, 18, 22), (255, 255, 255), (0, 0, 0)),
    ],
)
def test_a_pad_within_a_screenshot_is_read_whichever_is_the_darker(window, pad, pen):
    screenshot = np.full((1100, 1700, 3), window, np.uint8)
    screenshot[200:1000, 300:1100] = inked(clock(**WRITTEN), pen=pen, paper=pad)
    for row in range(6):
        cv2.putText(screenshot, "Draw a clock", (1200, 260 + 50 * row), 0, 1, [255 - one for one in window], 2)
    case = score(screenshot)
    assert (values_of(case), case.passed, case.needs_review) == (ALL, True, False)


def test_a_dark_banner_does_not_hide_the_clock_below_it():
    page = paste(form(), clock(**WRITTEN))
    page[250:450] = 30
    cv2.putText(page, "Memory clinic", (100, 380), 0, 3, 255, 4)
    case = score(page)
    assert (values_of(case), case.passed) == (ALL, True)


def test_a_patch_of_hatching_is_no_dark_pad():
    page = paste(form(), clock(**WRITTEN))
    page[1350:1650, 200:600][np.arange(300) % 9 < 6] = 0
    assert NoteCode.PANEL_INVERTED not in codes(score(page).reading.notes)


STRIKES = {
    "a cross that runs on": [[(-1.3, -1.3), (1.3, 1.3)], [(-1.3, 1.3), (1.3, -1.3)]],
    "a cross within": [[(-0.7, -0.7), (0.7, 0.7)], [(-0.7, 0.7), (0.7, -0.7)]],
    "a slash": [[(-1.1, 0.8), (1.1, -0.9)]],
    "an upright line": [[(-0.35, -1.15), (-0.33, 1.15)]],
    "a level line": [[(-1.15, 0.3), (1.15, 0.33)]],
    "a zigzag": [[(-0.9 + 0.3 * step, 0.8 * (-1) ** step) for step in range(7)]],
}


def struck(drawn, strike):
    return replace(drawn, marks=drawn.marks + [Mark(np.array(line), Part.OTHER) for line in STRIKES[strike]])


@pytest.mark.parametrize("strike", STRIKES)
@pytest.mark.parametrize("first", [clock(values=(12, 1, 2), places=(12, 1, 2), hands=()), clock("crowded"), clock()])
def test_a_crossed_out_first_attempt_is_flagged_and_the_real_clock_is_not(first, strike):
    page = np.vstack([inked(struck(first, strike)), inked(clock(**WRITTEN))])
    *attempts, real = cdt_core.score_all(encoded(page))
    assert (real.passed, values_of(real)) == (True, ALL)
    assert attempts and all(DoubtCode.MAYBE_GIVEN_UP in codes(one.assessment.review_reasons) for one in attempts)
    assert not real.needs_review


def test_a_crossed_out_clock_is_flagged_when_it_is_alone_too():
    case = score(inked(struck(clock("omitted"), "a cross that runs on")))
    assert DoubtCode.MAYBE_GIVEN_UP in codes(case.assessment.review_reasons)


def test_a_finished_clock_that_fails_beside_a_good_one_is_not_flagged():
    page = np.vstack([inked(clock("minute_on_ten")), inked(clock(**WRITTEN))])
    assert [(one.passed, one.needs_review) for one in cdt_core.score_all(encoded(page))] == [
        (False, False),
        (True, False),
    ]
