"""No record contradicts what the clinician struck out, added, overrode or wrote."""

import io
import json
from dataclasses import replace

import pypdf
import pytest

from cdt_core.batch.columns import cells_of
from cdt_core.batch.results import Stages
from cdt_core.case import case_file
from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.clock.time import ClockTime
from cdt_core.clock.visit import EditedNote, Visit
from cdt_core.errors import InputError
from cdt_core.records.chart_note import brought_up_to_date, chart_note, note_parts
from cdt_core.records.chart_pdf import chart_pdf
from cdt_core.records.fhir import observation
from cdt_core.records.kinds import PDF, RECORDS
from cdt_core.records.options import RecordOptions
from cdt_core.review import commands
from cdt_core.review.apply import apply
from cdt_core.review.encounter import Override
from cdt_core.review.refusals import Reason
from cdt_core.review.unsaved import Kind
from cdt_core.scoring.listed_faults import LISTED_FAULTS, in_own_words, struck_out
from cdt_core.wording.faults import fault_text
from tests.clocks import ALL, pdf_text, reading
from tests.review.making import (
    WRONG_HAND,
    case_with,
    done,
    encounter_with,
    on_case,
    requesting,
    saving,
    signing,
    typing,
    unsaved_kinds,
)

TIME = ClockTime(11, 10)
SPOKES = LISTED_FAULTS["spokes"].added(TIME)
READERS = {
    "pdf": lambda case, options: pdf_text(chart_pdf([case], options)),
    "note": lambda case, options: chart_note([case], options),
    "fhir": lambda case, options: json.dumps(observation(case, options), ensure_ascii=False),
}


@pytest.fixture(params=READERS)
def read(request):
    """A record's text, made from the case as it reopens."""
    return lambda case, **options: READERS[request.param](
        *case_file.load(case_file.dump(case)), RecordOptions(**options)
    )


def case_of(drawn):
    return replace(case_with(), machine_reading=drawn).rescored()


def without_its_first_fault(case):
    fault = case.faults[0]
    return case.with_judgement(struck_out(fault.code, fault.numerals, fault_text(fault), TIME))


def test_a_struck_fault_is_on_no_record_and_an_added_one_is_the_clinicians(read):
    case = case_with(WRONG_HAND)
    assert "points at the 10" in read(case) and "timulus-bound" in read(case)
    text = read(without_its_first_fault(case).with_judgement(SPOKES).signed(2, by="A. Nurse"))
    assert "at the 10" not in text and "timulus" not in text
    assert "Spokes were drawn to place the numerals" in text and "added by the clinician" in text.lower()
    assert "score 2 of 6" in text


def test_an_override_to_a_fail_gives_no_other_scale_and_says_why(read):
    assert "2 of 2" in read(case_with())
    text = read(case_with().signed(4, "Crowded", "A. Nurse"), headline="mini_cog")
    assert "of 2" not in text and "of 3" not in text and "The other scales are left out." in text


def test_an_override_to_a_pass_does_not_print_the_fault_that_it_denies(read):
    text = read(case_with(WRONG_HAND).with_judgement(SPOKES).signed(2, "The hand is right", "A. Nurse"))
    assert "at the 10" not in text and "timulus" not in text and "The hand is right" in text
    assert "Spokes were drawn" in text


def test_the_headline_scale_is_on_every_record_and_so_is_shulmans(read):
    text = read(case_with(), headline="ace3", scales=())
    assert "ACE-III clock" in text and "5 of 5" in text and "not its usual 5:10" in text
    assert "Shulman score 1 of 6" in text
    printed = case_with().with_circle("printed")
    assert "ACE-III cannot be scored on a printed circle." in read(printed, headline="ace3")


def test_the_headline_scale_leads_the_note():
    note = chart_note([case_with()], RecordOptions(headline="moca"))
    assert "command: MoCA clock 3 of 3 (higher is better; unofficial); pass, Shulman score 1" in note
    with pytest.raises(InputError, match='no scale "mmse"'):
        RecordOptions(headline="mmse")


def test_judgements_reopen_whole_and_the_machines_own_score_stays_apart():
    case = without_its_first_fault(case_with(WRONG_HAND)).with_judgement(in_own_words("=Tiny <b>dial</b>", 2))
    [again] = case_file.load(case_file.dump(case))
    assert again.judgements == case.judgements and again.to_dict() == case.to_dict() | {"source": "case file"}
    assert again.without_judgement(again.judgements[0]).score == 3
    assert "=Tiny <b>dial</b> (added by the clinician)." in pdf_text(chart_pdf([again]))
    stages, cells = Stages.of(again, again.to_dict()), cells_of(again.to_dict())
    assert (stages.machine["score"], stages.machine["struck_fault_codes"], stages.corrected) == (3, [], 2)
    assert (cells["added_fault_codes"], cells["struck_fault_codes"]) == ("in_own_words", "wrong_minute_hand")


@pytest.mark.parametrize(
    ("drawn", "terms"),
    [
        (reading(hands=WRONG_HAND), ["stimulus-bound response"]),
        (reading([*ALL, 13], [*ALL, 12.5]), ["perseveration (numerals beyond 12)"]),
        (reading(ALL, [value / 2 for value in ALL]), ["planning deficit", "neglect of the dial's left side"]),
        (reading(ALL, [6 + value / 2 for value in ALL]), ["neglect of the dial's right side"]),
    ],
)
def test_the_note_uses_the_fields_terms(drawn, terms):
    note = chart_note([case_of(drawn)])
    assert [term for term in terms if term not in note] == []


def test_the_note_has_the_typed_notes_and_no_term_for_a_good_clock():
    note = chart_note([case_with().with_visit(Visit(notes="Left-handed,\nwith a tremor"))])
    assert "Notes: Left-handed, with a tremor." in note and "Types of error" not in note


def editing(text):
    return lambda now: typing(edited_note=EditedNote(text, "", now.account_digest))(now)


def note_of(encounter):
    return chart_note(case_file.load(case_file.dump(*(held.case for held in encounter.cases))))


def test_an_edited_note_is_signed_and_saved_with_the_case_and_keeps_its_true_score_and_signer():
    signed = done(encounter_with(WRONG_HAND), editing("Said “ten past” aloud."), typing(reference="A-17"), signing())
    note = note_of(signed)
    assert "(A-17, 2025-03-04)" in note and "score 3 of 6" in note and "signed by A. Nurse" in note
    assert "Said “ten past” aloud." in note and "minute hand" not in note
    assert all("Said “ten past” aloud." in read(signed.cases[0].case, RecordOptions()) for read in READERS.values())
    edited_again = done(signed, saving, editing("Something else."))
    assert edited_again.cases[0].case.sign_off is None and unsaved_kinds(edited_again) == [Kind.DETAILS]


@pytest.mark.parametrize("change", [on_case(commands.Judge, SPOKES), typing(notes="Tremor")], ids=["fault", "notes"])
def test_an_edit_that_a_change_has_outdated_is_neither_lost_nor_filed(change):
    outdated = done(encounter_with(WRONG_HAND), editing("Only the minute hand is wrong."), change)
    assert [apply(outdated, step(outdated)).reason for step in (signing(), requesting())] == [Reason.OUTDATED_NOTE] * 2
    assert "Only the minute" not in note_of(outdated) and "An earlier edit" in note_of(outdated)
    assert "Only the minute" in note_of(done(outdated, editing("Only the minute hand is wrong."), signing()))


def test_signing_an_override_does_not_outdate_the_note_that_was_written_for_it():
    overriding = on_case(commands.ChooseOverride, Override(1, "The hand is right"))
    signed = done(encounter_with(WRONG_HAND), overriding, editing("A good clock."), signing(), requesting())
    assert "A good clock." in note_of(signed)


def test_a_copy_is_not_said_to_have_mended_or_kept_what_cannot_be_compared():
    def comparison(command, copy):
        return CommandAndCopy.joined(command, copy).comparison

    tiny, tremulous = (case_with().with_judgement(in_own_words(words, 2)) for words in ("Tiny", "Tremulous"))
    assert comparison(tiny, tremulous).endswith(
        "like the command clock, leaving aside the faults in the clinician's own words."
    )
    overridden = case_with(WRONG_HAND).with_visit(Visit(task="copy")).signed(1, "It is right")
    assert comparison(case_with(WRONG_HAND), overridden) == "An override set faults aside, so the two are not compared."
    assert comparison(case_with(WRONG_HAND), without_its_first_fault(case_with(WRONG_HAND))).startswith(
        "The copy mended"
    )


def test_every_font_that_the_pdf_sets_is_in_it():
    [page] = pypdf.PdfReader(io.BytesIO(RECORDS[PDF].write([case_with(WRONG_HAND)], RecordOptions()))).pages
    used = {operands[0] for operands, operator in page.get_contents().operations if operator == b"Tf"}
    assert used and used <= set(page["/Resources"]["/Font"])


def test_an_edit_is_brought_up_to_date_without_the_fault_that_has_gone():
    before = case_with(WRONG_HAND)
    account = note_parts([before]).account
    edit = EditedNote(f"Seen with her son. {account} Tired.", account, "")
    now = note_parts([without_its_first_fault(before).with_judgement(SPOKES)]).account
    assert brought_up_to_date(edit, now) == f"Seen with her son. {now} Tired."


@pytest.mark.parametrize(
    "deny", [without_its_first_fault, lambda case: case.signed(2, "Faint")], ids=["struck", "override"]
)
def test_no_criterion_goes_on_saying_that_the_hands_are_missing(read, deny):
    assert "No hour hand" in pdf_text(chart_pdf([case_with(())]))
    text = read(deny(case_with(())))
    assert "No hour hand" not in text and "no hands" not in text.lower()


@pytest.mark.parametrize(
    ("hands", "keys", "refused"),
    [
        ((11, 2), ["no_hands", "wrong_minute_hand"], True),
        ((11, 2), ["wrong_minute_hand", "no_hands"], True),
        ((), ["wrong_minute_hand"], True),
        (WRONG_HAND, ["no_hands"], False),
        ((11, 2), ["no_hands", "one_hand"], False),
    ],
)
def test_a_fault_is_not_added_beside_one_that_contradicts_it(hands, keys, refused):
    *earlier, last = (on_case(commands.Judge, LISTED_FAULTS[key].added(TIME)) for key in keys)
    encounter = done(encounter_with(hands), *earlier)
    assert (getattr(apply(encounter, last(encounter)), "reason", None) == Reason.CONTRADICTION) == refused
