"""The rules of an encounter, one at a time. test_any_order.py tries them together."""

import datetime

import pytest

from cdt_core.case import case_file
from cdt_core.clock.corrections import Remove
from cdt_core.clock.time import ClockTime
from cdt_core.review import commands, unsaved
from cdt_core.review.apply import apply, copy_alone
from cdt_core.review.encounter import Encounter, HeldCase, Override
from cdt_core.review.refusals import Reason
from cdt_core.review.unsaved import Kind
from tests.review.making import (
    DAY,
    GOOD,
    WRONG_HAND,
    done,
    encounter_with,
    held_with,
    on_case,
    recording,
    requesting,
    saving,
    setting,
    signing,
    typing,
    unsaved_kinds,
)

FAINT = Override(2, "The second hand is faint")
overriding = on_case(commands.ChooseOverride, FAINT)
removing_the_7 = on_case(commands.Correct, Remove(6))
undoing = on_case(commands.Undo)
at_8_20 = setting(time=ClockTime(8, 20))


def refusal(encounter, step):
    return apply(encounter, step(encounter)).reason


def first(encounter):
    return encounter.cases[0].case


@pytest.mark.parametrize("index", [0, 1], ids=["on the command", "on the copy"])
def test_a_changed_detail_keeps_a_signed_override_and_asks_for_a_signature_before_any_record(index):
    encounter = done(encounter_with(WRONG_HAND, GOOD), overriding, signing(), typing(index, reference="A-17"))
    assert (encounter.cases[0].override, first(encounter).sign_off) == (FAINT, None)
    assert refusal(encounter, requesting(index)) == Reason.OVERRIDE_NOT_SIGNED
    encounter = done(encounter, signing(), requesting(index))
    assert (first(encounter).score, first(encounter).visit.patient_reference) == (2, "A-17")


@pytest.mark.parametrize(
    "changes", [[removing_the_7], [at_8_20], [setting(reader="classical")], [removing_the_7, undoing]]
)
def test_an_override_that_is_not_signed_outlasts_any_change_of_the_result(changes):
    encounter = done(encounter_with(WRONG_HAND), overriding, *changes)
    assert encounter.cases[0].standing_override == FAINT
    assert Kind.OVERRIDE in unsaved_kinds(encounter)


def test_an_override_rests_while_the_rules_agree_with_it():
    encounter = done(encounter_with(), on_case(commands.ChooseOverride, Override(4, "No 7")), removing_the_7)
    assert encounter.cases[0].standing_override is None
    assert done(encounter, undoing).cases[0].standing_override == Override(4, "No 7")


def test_withdrawing_an_override_leaves_nothing_unsaved():
    encounter = done(encounter_with(WRONG_HAND), saving, overriding)
    assert encounter.is_unsaved
    assert not done(encounter, on_case(commands.ChooseOverride, None)).is_unsaved


def test_the_rater_is_whoever_signed_last_unless_one_was_typed():
    encounter = done(encounter_with(), signing("First"), typing(reference="A-17"))
    assert first(encounter).visit.rater == ""
    assert first(done(encounter, signing("Second"))).visit.rater == "Second"
    assert first(done(encounter, typing(rater="A. Nurse"), signing("Second"))).visit.rater == "A. Nurse"


def test_a_reopened_case_keeps_its_override_and_takes_its_next_signer_as_rater():
    signed = done(encounter_with(WRONG_HAND), overriding, signing("First")).cases[0]
    [stored] = case_file.load(case_file.dump(signed.case))
    held = HeldCase.of(stored, signed.page)
    encounter = done(Encounter(cases=(held,)), typing(notes="Tremor"), signing("Second"))
    assert (first(encounter).score, first(encounter).visit.rater) == (2, "Second")


@pytest.mark.parametrize("change", [typing(reference="B"), typing(task="copy"), removing_the_7, at_8_20, overriding])
def test_a_signature_falls_with_any_change_and_one_that_is_late_for_it_is_refused(change):
    encounter = encounter_with()
    assert first(done(encounter, signing(), change)).sign_off is None
    assert apply(done(encounter, change), signing()(encounter)).reason == Reason.CHANGED_BEFORE_SIGNING


def test_a_signature_needs_a_name_a_date_and_a_reason_for_an_override():
    assert refusal(encounter_with(), signing(" ")) == Reason.NO_NAME
    without_a_reason = done(encounter_with(), on_case(commands.ChooseOverride, Override(3, " ")))
    assert refusal(without_a_reason, signing()) == Reason.NO_REASON
    undated = encounter_with(date=None)
    assert (refusal(undated, signing()), refusal(undated, requesting())) == (Reason.NO_DATE, Reason.NO_DATE)
    assert first(done(undated, typing(date_unknown=True), signing(), requesting())).visit.date is None


def test_signing_twice_is_signing_once_and_a_second_name_does_not_replace_the_first():
    command = signing()(encounter := encounter_with())
    signed = apply(encounter, command)
    assert apply(signed, command) is signed
    assert refusal(signed, signing("Another")) == Reason.ALREADY_SIGNED


def test_a_request_for_a_record_takes_in_what_was_typed_since_but_no_unseen_result():
    request = requesting()(encounter := encounter_with())
    typed = done(encounter, typing(reference="A-17"), at_8_20, signing())
    assert apply(typed, request) is typed
    assert apply(done(encounter, removing_the_7), request).reason == Reason.CHANGED_BEFORE_FILING


def test_a_command_for_another_encounter_or_case_is_refused():
    mine, other = encounter_with(), encounter_with()
    assert apply(mine, typing(reference="B")(other)).reason == Reason.LEFT
    assert apply(mine, commands.Undo(mine.id, other.cases[0].id)).reason == Reason.LEFT


def test_undo_brings_back_a_signature_but_never_an_earlier_detail():
    signed = done(encounter_with(), typing(reference="A"), signing(), at_8_20)
    assert first(done(signed, undoing)).sign_off.signed_by == "A. Nurse"
    retyped = first(done(signed, typing(reference="B"), undoing))
    assert (retyped.visit.patient_reference, retyped.sign_off, str(retyped.settings.time)) == ("B", None, "11:10")


def test_undo_does_not_change_a_clock_that_is_out_of_sight():
    encounter = done(encounter_with(GOOD, GOOD), removing_the_7)
    assert done(encounter, on_case(commands.Undo, index=1)) is encounter


def test_each_reader_keeps_its_corrections_and_signature():
    classical = done(encounter_with(), removing_the_7, signing(), setting(reader="classical"), saving)
    assert (first(classical).corrections, first(classical).sign_off) == ((), None)
    assert list(map(str, unsaved.losses_in(classical, classical.cases[0]))) == [
        "the corrections (page 1, clock 1, neural reader)",
        "the signed result (page 1, clock 1, neural reader)",
    ]
    neural = first(done(classical, setting(reader="neural")))
    assert (neural.corrections, neural.sign_off.score) == ((Remove(6),), 4)
    assert first(done(classical, typing(reference="B"), setting(reader="neural"))).sign_off is None


def test_a_pair_shares_its_settings_and_details_but_not_its_device():
    encounter = done(encounter_with(GOOD, GOOD), at_8_20, typing(1, reference="A-17", device="paper", task="command"))
    facts = [(one.case.visit, str(one.case.settings.time)) for one in encounter.cases]
    assert [(visit.patient_reference, visit.device, visit.task, time) for visit, time in facts] == [
        ("A-17", "", "command", "8:20"),
        ("A-17", "paper", "copy", "8:20"),
    ]


@pytest.mark.parametrize(
    ("theirs", "reason"),
    [({"reference": "B"}, Reason.OTHER_PATIENT), ({"date": datetime.date(2020, 1, 2)}, Reason.OTHER_DATE)],
)
def test_two_patients_or_dates_cannot_be_one_visit(theirs, reason):
    mine, other = done(encounter_with(), typing(reference="A")), done(encounter_with(), typing(**theirs))
    assert apply(mine, commands.AddCopy(mine.id, other.cases[0])).reason == reason


def test_joining_keeps_the_notes_of_both():
    mine, other = (done(encounter_with(), typing(notes=notes)) for notes in ("Tremor", "No glasses"))
    assert apply(mine, commands.AddCopy(mine.id, other.cases[0])).details.notes == "Tremor\nNo glasses"


def test_a_copy_that_leaves_its_pair_is_no_copy_and_has_nothing_of_that_patient():
    case = first(copy_alone(done(encounter_with(GOOD, GOOD), typing(reference="A-17"), signing(index=1))))
    assert (case.visit.task, case.visit.patient_reference, case.sign_off) == ("command", "", None)
    assert case.visit.date is None


def test_two_clocks_that_were_paired_by_mistake_each_get_their_own_details_back():
    mine = done(encounter_with(date=None), typing(notes="Tremor"))
    other = done(encounter_with(), typing(reference="B", notes="No glasses"))
    paired = apply(mine, commands.AddCopy(mine.id, other.cases[0]))
    parted = apply(paired, commands.RemoveCopy(mine.id))
    assert (parted.details, first(parted).visit) == (mine.details, first(mine).visit)
    assert first(copy_alone(paired)).visit == first(other).visit


@pytest.mark.parametrize(("heights", "reference"), [((100, 200), "A-17"), ((300,), ""), ((), "")])
def test_details_stay_with_their_drawing_and_do_not_pass_to_a_new_one(heights, reference):
    encounter = done(
        Encounter(),
        lambda now: commands.Draw(now.id, "command", recording(100)),
        lambda now: commands.AddCase(now.id, held_with(kind="pad")),
        typing(reference="A-17"),
        on_case(commands.RemoveCase),
        lambda now: commands.Draw(now.id, "command", recording(*heights)),
        lambda now: commands.AddCase(now.id, held_with(kind="pad")),
    )
    assert (first(encounter).visit.patient_reference, first(encounter).visit.date) == (reference, DAY)


def test_a_setting_and_a_correction_that_was_undone_are_no_unsaved_work():
    encounter = done(encounter_with(date=None), at_8_20, removing_the_7)
    assert (encounter.is_unsaved, unsaved_kinds(encounter)) == (True, [Kind.CORRECTIONS])
    assert not done(encounter, undoing).is_unsaved


def test_a_file_saves_what_it_holds_and_not_what_was_done_while_it_was_on_its_way():
    encounter = done(encounter_with(), removing_the_7)
    arrival = saving(encounter)
    assert not apply(encounter, arrival).is_unsaved
    assert unsaved_kinds(apply(done(encounter, typing(reference="B")), arrival)) == [Kind.DETAILS]


def test_a_case_file_does_not_save_a_copy_that_is_half_drawn():
    encounter = done(encounter_with(), lambda now: commands.Draw(now.id, "copy", recording(100)), saving)
    assert unsaved_kinds(encounter) == [Kind.COPY]


@pytest.mark.parametrize("taking_back", [typing(reference="A-17"), on_case(commands.Undo)], ids=["change", "undo"])
def test_a_second_signature_amends_the_first_even_after_the_case_was_saved_unsigned(taking_back):
    signed = done(encounter_with(), signing())
    assert not signed.cases[0].case.sign_off.amends
    unsigned = done(signed, taking_back)
    assert done(unsigned, signing()).cases[0].case.sign_off.amends
    [reopened] = case_file.load(case_file.dump(unsigned.cases[0].case))
    [signed_again] = case_file.load(case_file.dump(reopened.signed(1, by="A. Nurse")))
    assert signed_again.sign_off.amends
