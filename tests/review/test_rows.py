"""A cohort's row on the Score page."""

from dataclasses import replace

import numpy as np
import pytest

from cdt_core.batch.cohort import Cohort
from cdt_core.batch.cohort_upload import open_upload
from cdt_core.case.case import Settings
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.adjust import Adjustment
from cdt_core.io.archive import Member
from cdt_core.io.manifest import read_manifest
from cdt_core.review import commands, load, rereading, rows
from cdt_core.review.cohort_view import CohortView
from cdt_core.review.encounter import Override
from tests.clocks import encoded
from tests.review.making import on_case, signing, typing
from tests.review.tab import StandInReader, Tab


def picture_file(name, number):
    data = encoded(np.full((100, 100), number, np.uint8))
    return Member(name, len(data), lambda: data)


@pytest.fixture
def tab():
    """With the first row open. The second is a file that the manifest does not list."""
    upload = open_upload([picture_file("listed.png", 2), picture_file("unlisted.png", 3)], None)
    cohort = Cohort(upload.jobs(read_manifest(b"file,id\nlisted.png,A")), Settings())
    while cohort.waiting:
        cohort.score_next(StandInReader("neural"))
    tab = Tab()
    tab.cohort_view = CohortView(cohort)
    open_row(tab, 0)
    return tab


def open_row(tab, index):
    tab.use(Tab.new_clock, lambda: rows.open_row(tab, tab.cohort_view, index, "A row"))


def line(tab, index):
    return tab.cohort_view.cohort.line(index)


@pytest.mark.parametrize("change", [{"reader": "classical"}, {"time": ClockTime(8, 20)}])
def test_a_setting_does_not_take_a_rows_signature_unasked_and_is_for_that_row_alone(tab, change):
    tab.command(signing())
    changed = replace(tab.page_settings, **change)
    for discard in (False, True):
        tab.use(load.change_settings, changed)
        assert tab.asked() == "this row's signed result"
        tab.reply(discard)
        assert line(tab, 0)["confirmed"] is not discard
    assert (tab.case.settings, tab.settings) == (changed, Settings())


def test_a_file_that_was_held_back_is_scored_when_it_is_read_again_and_has_no_other_rows_id(tab):
    assert tab.case.visit.patient_reference == "A"
    open_row(tab, 1)
    assert tab.page.error
    tab.use(rereading.read_again, tab.page, Adjustment())
    assert (line(tab, 1)["score"], tab.case.visit.patient_reference) == (3, "")


def test_a_rows_override_is_asked_about_once_a_detail_has_taken_its_signature(tab):
    tab.command(on_case(commands.ChooseOverride, Override(3, "Uneven")), signing(), typing(notes="Tremor"))
    open_row(tab, 1)
    assert tab.asked() == "the override that is not signed yet (A)"
    tab.reply(discard=False)
    tab.command(signing())
    open_row(tab, 1)
    assert (tab.row.index, line(tab, 0)["score"]) == (1, 3)


def test_a_new_cohort_closes_its_open_row_and_leaves_any_other_clock(tab):
    view = tab.cohort_view
    tab.use(rows.discard_the_cohort)
    assert tab.asked() == "the cohort's results and reviews"
    tab.reply(discard=True)
    assert (tab.cohort_view, tab.page) == (None, None)
    tab.open([2]).cohort_view = view
    tab.use(rows.discard_the_cohort)
    tab.reply(discard=True)
    assert tab.cohort_view is None and tab.case
