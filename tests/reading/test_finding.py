"""Every drawn clock on a page is found, and nothing else is taken for one or dropped in silence."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import cdt_core
from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.parts import Part
from cdt_core.synth import furniture
from cdt_core.synth.clock import generate
from cdt_core.synth.plan import ClockPlan
from tests.captures import PROSE, form, paste, photographed, tilted
from tests.clocks import ALL, clock, codes, encoded, scored, values_of

WRITTEN = {"mess": 0.35, "seed": 3}


def results(page):
    return list(cdt_core.score_all(encoded(np.ascontiguousarray(page))))


def with_printed(page, draw, x, y, size, seed=0):
    ink = np.zeros((size // 2, size // 2), np.uint8)
    draw(ink, furniture.Tools(np.random.default_rng(seed), 235, 1, ()))
    page = page.copy()
    page[y : y + size, x : x + size] = 255 - cv2.resize(ink, (size, size), interpolation=cv2.INTER_CUBIC)
    return page


def copy_form():
    return with_printed(form(), furniture.typeset_clock, 380, 260, 480)


@pytest.mark.parametrize("poor", [clock("word"), clock(values=(12, 3), places=(12, 3), hands=()), clock(face="absent")])
def test_a_very_poor_or_faceless_clock_beside_a_good_one_is_a_second_result(poor):
    good, other = results(paste(paste(form(), clock(), y=280, size=560), poor, y=1000, size=560))
    assert (good.score, other.origin.clock, values_of(other)) == (1, 2, sorted(poor.plan.values))


def test_a_sheet_of_many_clocks_gives_each_in_reading_order():
    page = np.full((1300, 1600), 255, np.uint8)
    for index in range(12):
        page = paste(page, clock(hands=(index + 1, index + 6)), 30 + index % 4 * 390, 40 + index // 4 * 410, 360, pen=2)
    shorter_hands = [case.to_dict()["hands"][0]["points_at"] for case in results(page)]
    assert [round(place) or 12 for place in shorter_hands] == ALL


@pytest.mark.parametrize("face", ["round", "printed"])
@pytest.mark.parametrize("capture", [lambda page: page, photographed])
def test_a_copy_forms_model_is_set_aside_with_a_note(face, capture):
    [case] = results(capture(paste(copy_form(), clock("no_hands", face=face, **WRITTEN), y=950)))
    assert (case.score, case.needs_review) == (3, False)
    assert NoteCode.MODEL_LEFT_OUT in codes(case.reading.notes)


def test_an_unused_copy_form_is_no_score():
    with pytest.raises(cdt_core.UnreadableError, match="printed model clock, but no drawing"):
        cdt_core.score(encoded(copy_form()))


def test_a_typeset_clock_alone_is_flagged():
    [case] = results(copy_form()[230:770, 350:890])
    assert DoubtCode.MAYBE_TYPESET in codes(case.assessment.review_reasons)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("draw", [furniture.stamp, furniture.trail, furniture.cube_or_pentagons, furniture.table])
def test_the_rest_of_a_page_is_noted_and_not_scored(draw, seed):
    [case] = results(paste(with_printed(form(), draw, 100, 260, 420, seed), clock(), 500, 900))
    assert (case.score, case.needs_review) == (1, False)


@pytest.mark.parametrize("ends", [((560, 0), (575, 1754)), ((0, 905), (1240, 880))])
@pytest.mark.parametrize("shade", [30, 150])
def test_a_fold_or_a_scanners_streak_is_erased(ends, shade):
    page = paste(form(), clock())
    [case] = results(np.minimum(page, cv2.line(np.full_like(page, 255), *ends, shade, 3)))
    assert (case.score, values_of(case)) == (1, ALL)
    assert NoteCode.LINES_ERASED in codes(case.reading.notes)


def test_print_that_shows_through_is_taken_away():
    other_side = 255 - 0.2 * (255 - cv2.blur(form([PROSE] * 42)[:, ::-1], (3, 3)))
    [case] = results(np.minimum(paste(form(), clock()), other_side.astype(np.uint8)))
    assert (case.score, values_of(case)) == (1, ALL)


def test_a_page_that_lay_askew_is_levelled_by_its_print():
    [case] = results(tilted(np.pad(paste(form([PROSE] * 4), clock()), 350, constant_values=255), 28))
    assert (case.score, case.needs_review) == (1, False)


def test_numerals_far_from_the_face_are_not_cropped_away():
    drawn = clock(face="round")
    marks = []
    for mark in drawn.marks:
        if mark.part == Part.NUMERAL:
            centre = (drawn.numerals[mark.numeral].low + drawn.numerals[mark.numeral].high) / 2
            column, row = divmod(mark.numeral, 6)
            mark = replace(mark, points=mark.points - centre + [1.3 + 0.5 * column, 0.36 * row - 0.9])
        marks.append(mark)
    [case] = results(replace(drawn, marks=marks).image(900, 0.004).image)
    assert not case.passed and len(case.reading.numerals) >= 10


def test_a_face_that_runs_off_the_image_is_flagged():
    page = clock().image(600).image
    assert DoubtCode.OFF_THE_IMAGE in codes(results(page[:, :470])[0].assessment.review_reasons)
    rows, columns = np.nonzero(page < 128)
    [tight] = results(page[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1])
    assert (tight.score, tight.needs_review) == (1, False)


@pytest.mark.parametrize("fault", ["none", "minute_on_ten", "omitted"])
def test_a_mirrored_photo_or_recording_is_flagged_and_read_flipped(fault):
    drawn = clock(fault, **WRITTEN)
    [photo] = results(paste(form(), drawn)[:, ::-1])
    y_up = scored(replace(drawn.strokes(), device=None).moved(np.diag([1.0, -1, 1])))
    for case in (photo, y_up):
        assert (case.score, values_of(case)) == (scored(drawn.image()).score, sorted(drawn.plan.values))
        assert DoubtCode.MIRRORED in codes(case.assessment.review_reasons)
    assert y_up.process.numeral_order == tuple(drawn.plan.values)


@pytest.mark.parametrize("seed", range(3))
def test_a_counter_clockwise_dial_is_not_taken_for_a_mirror_image(seed):
    plan = ClockPlan(places=tuple(12 - value for value in ALL), hands=(1, 10), mess=0.4)
    case = scored(generate(plan, seed).image())
    assert (case.score, case.needs_review) == (4, False)
