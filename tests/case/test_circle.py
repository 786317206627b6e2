"""Whether the circle was printed or drawn is one fact, which the conditions, the scales and every record share."""

from dataclasses import replace

import pytest

import cdt_core
from cdt_core.case import case_file
from cdt_core.clock.other_scales import totals
from cdt_core.clock.visit import Visit
from cdt_core.records.chart_pdf import chart_pdf
from cdt_core.records.fhir import observation
from tests.clocks import pdf_text, png

NEED_A_DRAWN_CIRCLE = {"moca", "ace3", "rouleau"}


@pytest.fixture(scope="module")
def drawn():
    case = cdt_core.score(png())
    assert case.reading.face.kind == "drawn"
    return case


def blank_scales(case):
    return {total.code for total in totals(case.assessment.other_scales) if total.points is None}


def reopened(case):
    return case_file.load(case_file.dump(case))[0]


def test_the_clinicians_word_reaches_the_scales_and_every_record(drawn):
    case = reopened(drawn.signed(1).with_circle("printed"))
    assert (case.conditions.circle, blank_scales(case), case.sign_off) == ("printed", NEED_A_DRAWN_CIRCLE, None)
    assert (case.score, case.machine_reading.face.kind) == (drawn.score, "drawn")
    assert "Circle: printed" in pdf_text(chart_pdf([case])) and "Circle: printed" in str(observation(case))
    assert "The circle was recorded as printed." in pdf_text(chart_pdf([case]))


def test_going_back_to_what_was_read_leaves_no_correction(drawn):
    case = drawn.with_circle("printed").with_circle("drawn")
    assert (case.corrections, case.conditions.circle, blank_scales(case)) == ((), "free", set())


def test_a_circle_among_the_details_becomes_a_correction_and_gives_way_to_a_later_one(drawn):
    case = drawn.with_visit(Visit(circle="printed"))
    assert (case.conditions.circle, blank_scales(case)) == ("printed", NEED_A_DRAWN_CIRCLE)
    later = reopened(case.with_circle("drawn"))
    assert (later.visit.circle, later.conditions.circle, blank_scales(later)) == (None, "free", set())


def test_a_stored_file_that_contradicts_itself_follows_its_clinician_and_stays_signed(drawn):
    stored = replace(drawn, visit=Visit(circle="printed")).signed(1)
    case = reopened(stored).with_noted_circle()
    assert (case.conditions.circle, blank_scales(case)) == ("printed", NEED_A_DRAWN_CIRCLE)
    assert (case.sign_off, case.visit) == (stored.sign_off, stored.visit)
