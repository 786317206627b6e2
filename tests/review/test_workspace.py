"""A tab's pages, clocks, pairs and files: what is kept, what passes on, and what is asked first."""

import json
from dataclasses import replace
from functools import partial

import pytest

from cdt_core.case import case_file
from cdt_core.case.case import Settings
from cdt_core.clock.corrections import Remove
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.adjust import Adjustment
from cdt_core.records.chart_note import chart_note
from cdt_core.records.kinds import FHIR, RECORDS
from cdt_core.review import commands, copy_task, filing, load, rereading
from cdt_core.review.encounter import Details, Override
from cdt_core.review.sources import Page, Source
from cdt_core.review.visit_files import VisitFile
from tests.clocks import pdf_text
from tests.review.making import DAY, case_with, on_case, requesting, signing, typing
from tests.review.tab import Tab, number_of, source_with

dating = typing(date=DAY)
removing_the_7 = on_case(commands.Correct, Remove(6))


def set_time(tab, hour, minute):
    tab.use(load.change_settings, replace(tab.page_settings, time=ClockTime(hour, minute)))


def test_the_next_page_has_the_time_but_not_the_reference_date_or_notes_and_each_comes_back_as_it_was_left():
    tab = Tab().open([2], [3])
    set_time(tab, 11, 11)
    tab.command(typing(reference="A-17", date=DAY, notes="Tremor", device="paper"), signing())
    first = tab.case
    tab.turn_to(2)
    assert (tab.encounter.details, tab.case.visit.device, tab.case.visit.date) == (Details(), "", None)
    assert str(tab.case.settings.time) == "11:11"
    tab.command(typing(reference="B-2"))
    tab.turn_to(1)
    assert tab.case is first
    tab.save()
    tab.use(Tab.new_clock)
    assert tab.asked() == "the details for the record (page 2, clock 1)"


def test_a_reference_that_another_page_was_signed_under_is_noticed():
    tab = Tab().open([2], [3])
    tab.command(typing(reference="A-17", date=DAY), signing())
    tab.turn_to(2)
    assert filing.signed_under_the_same_reference(tab) is None
    tab.command(typing(reference="a-17"))
    assert filing.signed_under_the_same_reference(tab).page.number == 1


def test_a_record_of_no_attempt_outlasts_a_turn_of_the_page_and_is_unsaved_until_it_is_filed():
    tab = Tab().open([2], [])
    tab.turn_to(2)
    tab.use(rereading.record_no_attempt, tab.page)
    tab.turn_to(1)
    tab.use(Tab.new_clock)
    assert tab.asked() == "the record that no attempt was made (page 2, clock 1)"
    tab.reply(discard=False)
    tab.turn_to(2)
    tab.command(dating)
    assert tab.save()[0].score == 6
    tab.use(Tab.new_clock)
    assert tab.page is None


def test_a_clock_that_is_read_again_keeps_its_reference_and_id_and_asks_about_its_signature():
    tab = Tab().open([2])
    tab.command(typing(reference="A-17", date=DAY), signing())
    [before] = case_file.load(case_file.dump(tab.case))
    tab.use(rereading.read_again, tab.page, Adjustment(across=(10, 100)))
    assert tab.asked() == "the signed result (A-17)"
    tab.reply(discard=True)
    [after] = tab.save()
    assert (after.visit.patient_reference, after.sign_off) == ("A-17", None)
    assert after.id == before.id != Tab().open([2]).case.id


def test_a_page_of_two_patients_that_is_read_again_keeps_neither_reference():
    tab = Tab().open([2, 3])
    assert tab.case is None, "one of them may be the examiner's"
    for number in (1, 2):
        tab.use(load.choose_clock, tab.page, number)
        tab.command(typing(reference=f"P-{number}"))
        tab.use(load.leave_clock)
    tab.use(rereading.read_again, tab.page, Adjustment(across=(50, 100)))
    assert tab.asked().count("the details for the record") == 2
    tab.reply(discard=True)
    assert (number_of(tab.case), tab.case.visit.patient_reference) == (3, "")


def test_a_page_with_another_reference_is_shown_as_what_it_is_and_not_taken_as_the_copy():
    tab = Tab().open([2], [3])
    for page, reference in ((2, "B-2"), (1, "A-17")):
        tab.turn_to(page)
        tab.command(typing(reference=reference))
    tab.use(copy_task.take_from, tab.page.source, 2)
    assert "different patient references" in tab.complaint_in_words
    assert (tab.encounter.is_paired, tab.case.visit.patient_reference) == (False, "B-2")


@pytest.mark.parametrize("reader", ["neural", "classical"])
def test_a_page_that_was_scored_against_another_time_is_not_taken_as_the_copy(reader):
    tab = Tab().open([2], [4])
    tab.turn_to(2)
    tab.command(dating, signing())
    tab.turn_to(1)
    tab.use(load.change_settings, replace(tab.page_settings, time=ClockTime(8, 20), reader=reader))
    tab.use(copy_task.take_from, tab.page.source, 2)
    assert "different times, 8:20 and 11:10" in tab.complaint_in_words
    assert (tab.encounter.is_paired, number_of(tab.case), tab.case.settings.time) == (False, 4, ClockTime())


def test_time_undo_and_reader_reach_both_clocks_and_a_wrong_copy_can_be_removed():
    tab = Tab().open([3])
    tab.command(dating, signing())
    tab.use(copy_task.take_from, source_with([2]))
    set_time(tab, 8, 20)
    assert [held.case.sign_off for held in tab.encounter.cases] == [None, None]
    tab.command(on_case(commands.Undo, index=1))
    assert tab.encounter.cases[0].case.sign_off
    tab.use(load.change_settings, replace(tab.page_settings, reader="classical"))
    assert [case.settings.reader for case in tab.save()] == ["classical"] * 2
    tab.use(load.change_settings, replace(tab.page_settings, reader="neural"))
    tab.use(copy_task.take_back)
    [case] = tab.save()
    assert (number_of(case), case.sign_off.signed_by) == (3, "A. Nurse")


def test_a_clock_that_is_separated_from_its_pair_is_not_called_copied():
    tab = Tab().open([3, 2])
    tab.use(copy_task.pair_on_page, tab.page, 1, 2)
    tab.command(on_case(commands.Correct, Remove(6), index=1))
    tab.use(copy_task.take_back)
    tab.use(load.choose_clock, tab.page, 2)
    assert "drawn to command" in chart_note([tab.case])
    assert tab.case.corrections == (Remove(6),)


def test_a_copy_with_no_attempt_is_not_worded_as_if_it_was_drawn():
    tab = Tab().open([3], [])
    tab.use(copy_task.take_from, tab.page.source, 2)
    tab.use(rereading.record_no_attempt, tab.page)
    note = chart_note([held.case for held in tab.encounter.cases])
    assert "to be copied, with no attempt" in note and "no attempt at the copy" in note
    assert "mended" not in note and "11:10 copied" not in note
    copy = tab.encounter.cases[1].case
    assert [fault["text"] for fault in copy.to_dict()["faults"]] == ["Nothing was drawn."]
    on_paper = pdf_text(RECORDS[".pdf"].write((copy,), tab.record_options))
    assert "No attempt was made" in on_paper and "As drawn" not in on_paper and "The drawing" not in on_paper


def test_fhir_names_the_second_signer_and_not_the_first():
    tab = Tab().open([2])
    tab.command(dating, signing("First"), removing_the_7, signing("Second"))
    tab.ask_for(FHIR)
    [delivery] = tab.deliveries.values()
    assert json.loads(delivery.data)["performer"] == [{"display": "Second"}]


def test_a_double_press_gives_one_file_whose_arrival_is_told_and_can_be_denied():
    tab = Tab().open([2])
    tab.command(typing(reference="A", date=DAY))
    tab.ask_for()
    tab.ask_for()
    [delivery_id] = tab.deliveries
    assert tab.losses_in_tab()
    tab.use(Tab.hear_of_delivery, delivery_id, True)
    assert (tab.news.text, tab.losses_in_tab()) == ("Saved as clock_A_2025-03-04.cdt.json (not signed)", [])
    tab.use(Tab.hear_that_it_is_missing, tab.news)
    tab.use(Tab.new_clock)
    assert tab.asked() == "the details for the record"


@pytest.mark.parametrize(("steps", "ending"), [((), ".cdt.json"), ((typing(reference="A"),), "(not signed)")])
def test_the_news_of_a_file_says_if_a_late_detail_took_its_signature_back(steps, ending):
    tab = Tab().open([2])
    tab.command(dating, signing(), *steps)
    tab.save()
    assert tab.news.text.endswith(ending)


@pytest.mark.parametrize(("suffix", "arrived"), [(".cdt.json", False), (".txt", True)])
def test_only_a_case_file_that_arrives_saves_anything(suffix, arrived):
    tab = Tab().open([2])
    tab.command(dating)
    tab.ask_for(suffix)
    tab.use(Tab.hear_of_delivery, next(iter(tab.deliveries)), arrived)
    assert (tab.encounter.is_unsaved, bool(tab.complaint)) == (True, not arrived)


@pytest.mark.parametrize("has_later_work", [False, True])
def test_a_new_clock_follows_the_files_arrival_unless_work_was_added_since(has_later_work):
    tab = Tab().open([2], kind="camera")
    tab.command(typing(date_unknown=True))
    tab.ask_for()
    tab.use(Tab.new_clock)
    assert tab.asked() == "the photo"
    if has_later_work:
        tab.command(removing_the_7)
    tab.use(Tab.hear_of_delivery, next(iter(tab.deliveries)), True)
    assert (tab.asked(), tab.page is None) == (("the corrections", False) if has_later_work else ("", True))


def test_a_refused_signature_holds_its_clock_on_the_screen_and_does_not_reach_the_next():
    tab = Tab().open([2])
    tab.press(partial(tab.do, signing()(tab.encounter)), tab.new_clock)
    assert tab.case and tab.complaint_in_words.startswith("Give the date")
    tab.open([3])
    assert (number_of(tab.case), tab.complaint) == (3, None)


def test_a_refusal_that_a_turn_of_the_page_overtook_says_whose_it_is():
    tab = Tab().open([2], [3])
    tab.press(partial(tab.do, requesting()(tab.encounter)), partial(load.turn_to, tab, tab.page.source, 2))
    assert tab.complaint_in_words.startswith("On the clock that you have just left: Give the date")


def test_an_override_that_is_not_signed_is_asked_about_and_gives_no_record():
    tab = Tab().open([3])
    tab.command(dating, on_case(commands.ChooseOverride, Override(2, "Faint")))
    tab.ask_for()
    assert (tab.deliveries, tab.complaint_in_words[:23]) == ({}, "Sign the override first")
    tab.use(Tab.new_clock)
    assert tab.asked().startswith("the override that is not signed yet")


@pytest.mark.parametrize(("reference", "names"), [("a-17", 2), ("B-2", 1), ("", 1)])
def test_visits_keeps_its_files_and_takes_in_the_current_clock_only_if_it_is_that_patients(reference, names):
    tab = Tab().open([2])
    tab.command(typing(reference="A-17", date=DAY))
    tab.visits = tab.visits.with_file(VisitFile.read(case_file.dump(*tab.save()), "earlier.cdt.json"))
    tab.open([3])
    tab.command(typing(reference=reference))
    shown = [name for name, _ in tab.visits.named_cases(tab.encounter)]
    assert shown == ["the current clock", "earlier.cdt.json"][-names:]
    tab.visits = replace(tab.visits, vouched_for=tab.encounter.id)
    assert tab.visits.takes_in(tab.encounter)
    assert not tab.visits.takes_in(Tab().open([4]).encounter)


def test_the_page_to_crop_stays_whole():
    tab = Tab().open([2, 3])
    tab.use(rereading.read_again, tab.page, Adjustment(across=(0, 50)))
    assert (number_of(tab.case), tab.page.original.shape) == (2, (50, 100))


def test_a_headline_scale_brings_its_time_and_circle_but_not_to_a_drawing_that_is_open():
    tab = Tab()
    tab.choose_headline("sunderland")
    assert (str(tab.settings.time), tab.printed_circle) == ("2:45", True)
    tab.open([1])
    tab.choose_headline("ace3")
    tab.do(typing(reference="A-17")(tab.encounter))
    assert (str(tab.case.settings.time), tab.record_options.headline) == ("2:45", "ace3")
    tab.start_again()
    assert (str(tab.settings.time), tab.printed_circle) == ("5:10", False)


def test_a_time_that_is_typed_beside_a_reopened_clock_is_the_next_patients():
    tab = Tab()
    load.open_cases(tab, [case_with(settings=Settings(ClockTime(5, 10)))], Page(Source("old", "case")))
    assert str(tab.settings.time) == "11:10"
    load.change_settings(tab, replace(tab.page_settings, time=ClockTime(8, 20)))
    tab.start_again()
    assert str(tab.page_settings.time) == "8:20"
