"""What becomes of strokes, of the patient's words, and of sketches."""

from dataclasses import replace

import pytest

from cdt_core.clock.time import ClockTime
from cdt_core.explain.plan import CheckPlan
from cdt_core.review import commands, copy_task, load, pad, rereading
from cdt_core.review.sketchbook import CheckInput, LiveRun
from tests.review.making import DAY, on_case, recording, typing
from tests.review.tab import Tab, number_of

OWN_WORDS = "Mr Example, draw a clock."


def rewording(now):
    return commands.Reword(now.id, "command", OWN_WORDS)


@pytest.mark.parametrize("heights", [(), (100,)], ids=["nothing drawn", "Done never pressed"])
def test_the_next_patient_is_not_given_the_last_ones_wording(heights):
    tab = Tab()
    tab.command(rewording)
    tab.use(pad.hand_to_a_new_patient)
    assert (tab.patient_view, pad.words(tab, "command")) == ("command", OWN_WORDS)
    tab.draw(*heights)
    tab.use(pad.hand_to_a_new_patient)
    assert "your own wording for the last patient" in tab.asked()
    tab.reply(discard=True)
    assert "ten past eleven" in pad.words(tab, "command")
    assert pad.recording_on(tab, "command") is None


def test_wording_that_arrives_with_done_is_that_patients_too():
    tab = Tab()
    tab.draw(100)
    tab.command(rewording)
    tab.draw(100, done=True)
    tab.use(rereading.back_to_the_pad)
    tab.use(pad.hand_to_a_new_patient)
    tab.reply(discard=True)
    assert pad.words(tab, "command") != OWN_WORDS


def test_the_next_patient_gets_neither_an_undone_time_nor_the_instruction_nor_the_date():
    tab = Tab()
    tab.command(rewording)
    tab.draw(100, done=True)
    assert (tab.case.visit.instruction, tab.case.visit.date) == (OWN_WORDS, DAY)
    tab.use(load.change_settings, replace(tab.page_settings, time=ClockTime(8, 20)))
    tab.command(on_case(commands.Undo))
    tab.open([2])
    assert tab.asked() == "the drawing"
    tab.reply(discard=True)
    assert (str(tab.case.settings.time), tab.case.visit.instruction, tab.case.visit.date) == ("11:10", "", None)


def test_back_at_the_pad_nothing_replaces_the_drawing_unasked_and_another_drawing_has_no_details():
    tab = Tab()
    tab.draw(100, done=True)
    tab.command(typing(reference="A-17"))
    tab.use(rereading.back_to_the_pad)
    tab.open([2])
    assert tab.asked() == "the drawing, the details for the record"
    tab.reply(discard=False)
    tab.draw(101, done=True)
    assert (number_of(tab.case), tab.case.visit.patient_reference) == (101, "")
    assert "does not have the details" in tab.news.text


def test_a_second_done_does_nothing_and_a_stroke_after_it_is_not_dropped_in_silence():
    tab = Tab()
    tab.draw(100, done=True)
    scored = tab.encounter
    tab.draw(100, done=True)
    assert (tab.encounter, tab.complaint) == (scored, None)
    tab.draw(100, 200)
    assert tab.encounter is scored and "after the drawing had been handed in" in tab.complaint_in_words


def test_each_copy_is_drawn_on_a_clean_pad():
    tab = Tab().open([2], [3])
    tab.draw(100, sheet="copy")
    tab.turn_to(2)
    assert pad.recording_on(tab, "copy") is None
    tab.turn_to(1)
    assert pad.recording_on(tab, "copy") == recording(100)
    first_pad = pad.name_of(tab, "copy")
    tab.draw(100, sheet="copy", done=True)
    tab.use(copy_task.take_back)
    assert tab.asked() == "the copy"
    tab.reply(discard=True)
    assert pad.recording_on(tab, "copy") is None and pad.name_of(tab, "copy") != first_pad
    assert tab.losses_in_tab() == []


def test_a_copy_that_waits_for_its_command_does_not_pass_to_whoever_draws_next():
    tab = Tab()
    tab.draw(done=True)
    tab.draw(100, sheet="copy", done=True)
    assert "also drew the copy" in tab.complaint_in_words
    tab.use(rereading.back_to_the_pad)
    assert tab.asked() == "the copy"
    tab.reply(discard=True)
    assert (tab.page, pad.recording_on(tab, "copy")) == (None, None)


def test_each_sketch_has_a_pad_of_its_own_and_an_empty_one_replaces_nothing():
    tab = Tab()
    book = tab.sketchbook
    book.open_the_pad()
    first_pad = pad.name_of(tab, "sketch")
    tab.draw(100, sheet="sketch", done=True)
    first = book.chosen
    book.open_the_pad()
    assert pad.recording_on(tab, "sketch") is None and pad.name_of(tab, "sketch") != first_pad
    tab.draw(sheet="sketch", done=True)
    assert book.chosen is first and "The pad is empty" in tab.complaint_in_words


def test_a_sketch_and_a_live_run_outlast_a_new_clock_and_are_asked_about_at_the_end():
    tab = Tab()
    tab.draw(100, sheet="sketch", done=True)
    tab.sketchbook.begin(run := LiveRun(CheckInput("A sketch", ()), CheckPlan()))
    tab.open([2])
    assert (len(tab.sketchbook.drawn), tab.sketchbook.live) == (1, run)
    assert list(map(str, tab.losses_in_tab())) == ["the sketch", "the live check"]


def test_cancelling_a_run_keeps_the_result_of_the_one_before():
    book = Tab().sketchbook
    finished = LiveRun(CheckInput("A sketch", ()), CheckPlan(), results=("sanity", "deletion"))
    book.begin(finished)
    for _ in range(2):
        book.begin(LiveRun(finished.source, finished.plan, cancelled=True))
    assert book.finished_run is finished
