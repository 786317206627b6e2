"""The line of the face: whether it was printed, how often it was drawn, and whether it has corners."""

from dataclasses import replace

import numpy as np
import pytest

import cdt_core
from cdt_core.case import case_file
from cdt_core.clock.codes import CriterionCode, DoubtCode, FaultCode, FindingCode, NoteCode
from cdt_core.clock.parts import Part
from cdt_core.clock.reading import Rim
from cdt_core.drawing.polyline import heading
from cdt_core.scoring.schemes import assess
from cdt_core.synth.marks import Mark
from tests.captures import form, paste, photographed
from tests.clocks import clock, codes, encoded, reading, scored


def with_rim(radius_at, turns=1.0, drawn=None):
    """A tidy clock whose face is one stroke, at `radius_at(angle)` for angles in radians."""
    drawn = drawn or clock(face="absent")
    angles = np.linspace(0, 2 * np.pi * turns, round(300 * turns))
    points = heading(np.degrees(angles)).T * radius_at(angles)[:, None]
    return replace(drawn, marks=[Mark(points, Part.FACE), *drawn.marks])


def spiral(angles):
    return 1 + 0.008 * angles


def crossing_loops(angles):
    return 1.08 + 0.07 * np.sin(1.27 * angles)


def close_loops(angles):
    """They merge into one line wherever they cross, and average out to an exact circle."""
    return 1.05 + 0.025 * np.sin(1.25 * angles)


def steady_hand(angles):
    return 1 + 0.003 * np.sin(3 * angles)


@pytest.mark.parametrize("shape", [spiral, crossing_loops])
@pytest.mark.parametrize("turns", [3, 4, 5])
def test_a_circle_drawn_again_and_again_is_a_four(shape, turns):
    case = scored(with_rim(shape, turns).image(800, 0.004))
    assert (case.score, case.assessment.decided_by) == (4, CriterionCode.ONE_CIRCLE)
    assert case.main_reason == "The circle is drawn again and again."


def test_laps_that_mostly_merge_are_still_counted():
    case = scored(with_rim(close_loops, 4).image(800, 0.004))
    assert (case.reading.face.kind, case.score) == ("drawn", 4)


@pytest.mark.parametrize("shape", [spiral, crossing_loops, steady_hand])
@pytest.mark.parametrize("as_image", [True, False])
def test_going_round_twice_is_no_fault(shape, as_image):
    twice = with_rim(shape, 2.05)
    case = scored(twice.image(800, 0.004) if as_image else twice.strokes())
    assert (case.score, case.needs_review) == (1, False)


def test_a_recording_shows_laps_that_fall_on_one_line():
    case = scored(with_rim(steady_hand, 4).strokes())
    assert (codes(case.faults), case.needs_review) == ([FaultCode.REPEATED_CIRCLE], False)
    assert codes(case.assessment.findings) == [FindingCode.CIRCLE_PERSEVERATION]


@pytest.mark.parametrize(("turns", "score"), [(1, 1), (2, 1), (4, 4)])
def test_laps_over_a_printed_circle_count_and_it_does_not(turns, score):
    line = scored(with_rim(steady_hand, turns, clock(face="printed")).strokes()).to_dict()
    assert (line["score"], line["status"]) == (score, "scored")
    assert line["measures"]["face_laps"] == pytest.approx(turns, abs=0.05)


def test_one_of_three_rings_is_not_the_patients_once_it_is_said_to_be_printed():
    case = scored(with_rim(spiral, 3).image(800, 0.004))
    assert (case.score, case.with_circle("printed").score) == (4, 1)


@pytest.mark.parametrize(("laps", "score"), [(2.3, 1), (2.7, 4)])
def test_laps_that_are_hard_to_count_are_flagged(laps, score):
    result = assess(reading(rim=Rim(laps)))
    assert (result.score, codes(result.review_reasons), result.findings) == (score, [DoubtCode.LAPS_NEAR_LIMIT], ())


def test_a_reopened_case_keeps_its_laps_when_it_is_scored_again():
    [opened] = case_file.load(case_file.dump(scored(with_rim(spiral, 4).image(800, 0.004))))
    assert opened.rescored().score == 4


@pytest.mark.parametrize(("power", "points"), [(2, 1), (2.8, 0), (4, 0)])
def test_a_rounded_square_is_not_round(power, points):
    def superellipse(angles):
        return steady_hand(angles) / (np.abs(np.sin(angles)) ** power + np.abs(np.cos(angles)) ** power) ** (1 / power)

    line = scored(with_rim(superellipse).image(800, 0.004)).to_dict()
    assert (line["passed"], line["other_scales"]["moca"]["items"]["moca_contour"]) == (True, points)


@pytest.mark.parametrize("reader", ["neural", "classical"])
def test_only_a_machine_exact_circle_is_called_printed(reader):
    tidy, printed = (
        cdt_core.score(encoded(paste(form(), drawn)), reader=reader)
        for drawn in (with_rim(steady_hand), clock(face="printed"))
    )
    assert (tidy.reading.face.kind, printed.reading.face.kind) == ("drawn", "printed")
    assert tidy.to_dict()["other_scales"]["moca"]["points"] is not None


def test_a_printed_circle_is_still_known_in_a_photo():
    photo = photographed(paste(form(), clock(face="printed")))
    assert cdt_core.score(encoded(photo)).reading.face.kind == "printed"


def beside_a_good_clock(empty):
    return list(cdt_core.score_all(encoded(paste(paste(form(), clock(), y=280, size=560), empty, y=1000, size=560))))


def test_an_empty_circle_that_may_be_drawn_is_a_flagged_result():
    nothing = replace(clock(face="absent"), marks=[])
    good, empty = beside_a_good_clock(with_rim(steady_hand, drawn=nothing))
    assert (good.score, empty.score, empty.needs_review) == (1, 6, True)


def test_an_empty_printed_circle_is_set_aside_with_a_note():
    [good] = beside_a_good_clock(replace(clock(face="printed"), marks=[]))
    assert codes(good.reading.notes) == [NoteCode.EMPTY_CIRCLE_LEFT_OUT]
