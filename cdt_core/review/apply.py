"""The one door: every change to an encounter is a command that `apply` carries out or refuses."""

import datetime
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from cdt_core.case.case import Case, Settings
from cdt_core.clock.visit import EditedNote, Visit
from cdt_core.review import commands, questions, unsaved
from cdt_core.review.commands import CaseCommand, Command
from cdt_core.review.encounter import Details, Encounter, HeldCase, Pairing, Step, differing, new_id, signed_override
from cdt_core.review.refusals import Reason, Refusal
from cdt_core.scoring.judged import contradicted_by
from cdt_core.wording.faults import fault_text

Outcome = Encounter | Refusal
_UNDO_DEPTH = 200
_IN_WORDS: dict[type[Command], str] = {
    commands.Correct: "Your correction",
    commands.AnswerQuestion: "Your answer",
    commands.Judge: "Your change to the faults",
    commands.TakeBack: "Your change to the faults",
    commands.SayCircle: "Your choice of circle",
    commands.SetDetails: "What you typed",
    commands.Reword: "Your wording",
    commands.Sign: "Your signature",
    commands.RequestRecord: "Your request for a file",
}


def apply(encounter: Encounter, command: Command) -> Outcome:
    """The encounter after the command, or a refusal. A command that changes nothing gives the same object back."""
    if command.encounter_id != encounter.id:
        return too_late(command)
    if isinstance(command, CaseCommand):
        held = encounter.held(command.case_id)
        outcome = _FOR_A_CASE[type(command)](encounter, held, command) if held else too_late(command)
    else:
        outcome = _FOR_THE_ENCOUNTER[type(command)](encounter, command)
    if isinstance(outcome, Refusal) or outcome is encounter:
        return outcome
    revision = encounter.revision + 1
    saved_revision = outcome.saved_revision if unsaved.unsaved_pieces(outcome) else revision
    return replace(outcome, revision=revision, saved_revision=saved_revision)


def too_late(command: Command) -> Refusal:
    """For a command whose encounter or case is gone."""
    return Refusal(Reason.LEFT, (_IN_WORDS.get(type(command), "A change"),))


# What every change is made of.


def _with_cases(encounter: Encounter, *changed: HeldCase) -> Encounter:
    by_id = {held.id: held for held in changed}
    return replace(encounter, cases=tuple(by_id.get(held.id, held) for held in encounter.cases))


def _holding(held: HeldCase, case: Case, visit: Visit | None = None) -> HeldCase:
    """`held` with this case, under its own details or `visit`. The signature stays only if it covers all of that."""
    # Neither a new reading nor Undo makes it another clock, or calls back a signed record.
    was_signed = case.was_signed or held.case.was_signed
    if (case.id, case.was_signed) != (held.case.id, was_signed):
        case = replace(case, id=held.case.id, was_signed=was_signed)
    visit = replace(visit or held.case.visit, rater=held.rater)
    if _signature_covers(case, visit) and signed_override(case) == differing(held.override, case):
        return replace(held, case=case)
    return replace(held, case=replace(case, sign_off=None).with_visit(visit))


def _signature_covers(case: Case, visit: Visit) -> bool:
    if case.sign_off is None:
        return False
    return case.visit in (visit, replace(visit, rater=visit.rater or case.sign_off.signed_by))


def _undoable(before: Encounter, *changed: HeldCase) -> Encounter:
    step = Step(before.settings, before.cases, frozenset(held.id for held in changed))
    return replace(_with_cases(before, *changed), history=(*before.history[-_UNDO_DEPTH:], step))


def _as_a_new_result(encounter: Encounter) -> Encounter:
    """Nobody has seen it yet, so no earlier request can sign it or file it."""
    return replace(encounter, result_revision=encounter.revision + 1)


def _sharing(visit: Visit, details: Details) -> Visit:
    return replace(
        visit,
        patient_reference=details.reference,
        date=details.date,
        notes=details.notes,
        edited_note=details.edited_note,
    )


# The pad.


def _draw(encounter: Encounter, command: commands.Draw) -> Outcome:
    before = encounter.recordings.get(command.task)
    if before == command.recording:
        return encounter
    # The copy can be drawn before the command has a result, as it is when there is no connection.
    is_scored = encounter.is_paired if command.task == "copy" else bool(encounter.cases)
    if is_scored:
        return Refusal(Reason.ALREADY_SCORED)
    drawn = replace(encounter, recordings={**encounter.recordings, command.task: command.recording})
    if command.task == "copy":
        return drawn
    goes_on = before is not None and before["strokes"][:1] == command.recording["strokes"][:1]
    # A pad that was cleared may have another patient before it, so typed details stay only with their own drawing.
    details = encounter.details if goes_on else Details()
    day = datetime.date.fromisoformat(command.recording["day"])
    return replace(drawn, details=replace(details, date=day, date_unknown=False), words_given=encounter.own_words)


def _reword(encounter: Encounter, command: commands.Reword) -> Outcome:
    words = {phrase: text for phrase, text in encounter.own_words.items() if phrase != command.phrase}
    if command.words:
        words[command.phrase] = command.words
    return encounter if words == encounter.own_words else replace(encounter, own_words=words)


def _hand_over(encounter: Encounter, _: commands.HandOver) -> Outcome:
    return replace(encounter, words_given=encounter.own_words)


# Which cases there are. Undo does not reach back past these.


def _with_other_cases(encounter: Encounter, *cases: HeldCase) -> Encounter:
    return _as_a_new_result(replace(encounter, cases=cases, history=()))


def _add_case(encounter: Encounter, command: commands.AddCase) -> Outcome:
    if encounter.cases:
        return Refusal(Reason.NO_ROOM)
    held = command.held
    held = _holding(held, held.case, _sharing(held.case.visit, encounter.details))
    return _with_other_cases(replace(encounter, settings=held.case.settings), held)


def _add_copy(encounter: Encounter, command: commands.AddCopy) -> Outcome:
    if len(encounter.cases) != 1 or encounter.held(command.held.id):
        return Refusal(Reason.NO_ROOM)
    first, copy = encounter.cases[0], command.held
    if copy.case.settings.reader != encounter.settings.reader:
        return Refusal(Reason.NOT_READ)
    if copy.case.settings.time != encounter.settings.time:
        return Refusal(Reason.OTHER_TIME, (encounter.settings.time, copy.case.settings.time))
    details = _joined(encounter.details, first.case.visit, copy.case.visit)
    if isinstance(details, Refusal):
        return details
    pairing = Pairing(encounter.details_of(first), Details.of(copy.case.visit), details)
    first = _holding(first, first.case, replace(_sharing(first.case.visit, details), task="command"))
    copy_visit = replace(_sharing(copy.case.visit, details), task="copy")
    copy = _holding(copy, _scored_with(copy.case, encounter.settings), copy_visit)
    its_own = {piece: value for piece, value in command.in_files.items() if piece.case_id == copy.id}
    paired = replace(encounter, details=details, pairing=pairing, in_files={**encounter.in_files, **its_own})
    return _with_other_cases(paired, first, copy)


def _joined(details: Details, first: Visit, copy: Visit) -> Details | Refusal:
    """With what either clock has. Notes are kept from both."""
    if first.patient and copy.patient and first.patient != copy.patient:
        return Refusal(Reason.OTHER_PATIENT, (first.patient_reference, copy.patient_reference))
    if first.date and copy.date and first.date != copy.date:
        return Refusal(Reason.OTHER_DATE, (first.date, copy.date))
    date = first.date or copy.date
    notes = "\n".join(filter(None, dict.fromkeys([first.notes, copy.notes])))
    edited_note = first.edited_note or copy.edited_note
    if first.edited_note and copy.edited_note:
        text, started_from, _ = map(" ".join, zip(first.edited_note, copy.edited_note, strict=True))
        edited_note = EditedNote(text, started_from, written_for="")
    reference = first.patient_reference or copy.patient_reference
    return Details(reference, date, details.date_unknown and not date, notes, edited_note)


def _remove_copy(encounter: Encounter, _: commands.RemoveCopy) -> Outcome:
    recordings = dict(encounter.recordings)
    recordings.pop("copy", None)
    without_its_pad = replace(encounter, recordings=recordings, copy_pad_id=new_id())
    if not encounter.is_paired:
        return without_its_pad
    first, details = encounter.cases[0], _without_the_copys(encounter)
    first = _holding(first, first.case, _sharing(first.case.visit, details))
    return _with_other_cases(replace(without_its_pad, details=details, pairing=None), first)


def _without_the_copys(encounter: Encounter) -> Details:
    """What has been typed since the pairing stays with the command. What came with the copy does not."""
    details, pairing = encounter.details_of(encounter.cases[0]), encounter.pairing
    if pairing is None:
        return details
    for name, joined in asdict(pairing.joined).items():
        if getattr(details, name) == joined:
            details = replace(details, **{name: getattr(pairing.command, name)})
    return details


def copy_alone(encounter: Encounter) -> Encounter:
    """A pair's copy as an encounter of its own. It is no longer called a copy, and has only the details that it had."""
    copy = encounter.cases[1]
    details = encounter.pairing.copy if encounter.pairing else Details()
    copy = _holding(copy, copy.case, replace(copy.case.visit, task="command"))
    apart = Encounter(details=details)
    outcome = apply(apart, commands.AddCase(apart.id, copy))
    assert isinstance(outcome, Encounter)
    return outcome


def _remove_case(encounter: Encounter, _: HeldCase, __: commands.RemoveCase) -> Outcome:
    return Refusal(Reason.NO_ROOM) if encounter.is_paired else _with_other_cases(encounter)


def _replace_reading(encounter: Encounter, held: HeldCase, command: commands.ReplaceReading) -> Outcome:
    if command.case.settings.reader != held.case.settings.reader:
        return Refusal(Reason.NOT_READ)
    anew = replace(held, page=command.page, set_aside=())
    anew = _holding(anew, _scored_with(command.case, held.case.settings))
    return _with_other_cases(encounter, *_with_cases(encounter, anew).cases)


# The result.


def _scored_with(case: Case, settings: Settings) -> Case:
    return case if case.settings == settings else case.rescored(settings)


def reading_by(held: HeldCase, reader: str) -> Case | None:
    """That reader's case of this drawing, if it has read it."""
    return next((case for case in (held.case, *held.set_aside) if case.settings.reader == reader), None)


def _change_settings(encounter: Encounter, command: commands.ChangeSettings) -> Outcome:
    settings, changed = command.settings, []
    for held in encounter.cases:
        case = reading_by(held, settings.reader) or command.readings.get(held.id)
        if case is None:
            return Refusal(Reason.NOT_READ)
        if held.case.settings != settings:
            others = tuple(one for one in (held.case, *held.set_aside) if one is not case)
            changed.append(_holding(replace(held, set_aside=others), _scored_with(case, settings)))
    if not changed:
        return encounter
    after = replace(_undoable(encounter, *changed), settings=settings)
    # The time is typed, and so was on the screen before its result.
    only_the_time = settings == replace(encounter.settings, time=settings.time)
    return after if only_the_time else _as_a_new_result(after)


def _correct(encounter: Encounter, held: HeldCase, command: commands.Correct) -> Outcome:
    return _corrected(encounter, held, held.case.with_correction(command.correction))


def _answer(encounter: Encounter, held: HeldCase, command: commands.AnswerQuestion) -> Outcome:
    answer = questions.find_answer(held.case, command.question, command.answer)
    return _corrected(encounter, held, questions.answered(held.case, answer)) if answer else Refusal(Reason.NOT_ASKED)


def _judge(encounter: Encounter, held: HeldCase, command: commands.Judge) -> Outcome:
    if held.case.judgements[-1:] == (command.judgement,):
        return encounter
    if other := contradicted_by(command.judgement, held.case.assessment.faults):
        return Refusal(Reason.CONTRADICTION, (fault_text(other),))
    return _corrected(encounter, held, held.case.with_judgement(command.judgement))


def _take_back(encounter: Encounter, held: HeldCase, command: commands.TakeBack) -> Outcome:
    if command.judgement not in held.case.judgements:
        return encounter
    return _corrected(encounter, held, held.case.without_judgement(command.judgement))


def _say_circle(encounter: Encounter, held: HeldCase, command: commands.SayCircle) -> Outcome:
    if command.kind == held.case.reading.face.kind:
        return encounter
    return _corrected(encounter, held, held.case.with_circle(command.kind))


def _corrected(encounter: Encounter, held: HeldCase, case: Case) -> Encounter:
    return _as_a_new_result(_undoable(encounter, _holding(held, case, case.visit)))


def _undo(encounter: Encounter, held: HeldCase, _: commands.Undo) -> Outcome:
    if not encounter.can_undo(held):
        return encounter
    step, cases = encounter.history[-1], []
    for now, then in zip(encounter.cases, step.cases, strict=True):
        # The circle is no typed detail: it follows the reading.
        visit = replace(now.case.visit, circle=then.case.visit.circle)
        cases.append(_holding(replace(now, set_aside=then.set_aside), then.case, visit))
    undone = replace(encounter, settings=step.settings, cases=tuple(cases), history=encounter.history[:-1])
    return _as_a_new_result(undone)


# What is typed.


def _set_details(encounter: Encounter, held: HeldCase, command: commands.SetDetails) -> Outcome:
    shown, typed = asdict(encounter.details_of(held)), asdict(command.details)
    shared = {name: value for name, value in typed.items() if value != shown[name]}
    own = command.case_details
    if encounter.is_paired:
        own = replace(own, task=held.details.task)
    if not shared and own == held.details:
        return encounter
    cases = []
    for one in encounter.cases:
        visit = _sharing(one.case.visit, replace(encounter.details_of(one), **shared))
        if one is held:
            visit = replace(visit, device=own.device, language=own.language, task=own.task)
            one = replace(one, rater=own.rater)
        cases.append(_holding(one, one.case, visit))
    return replace(encounter, details=replace(encounter.details, **shared), cases=tuple(cases))


def _choose_override(encounter: Encounter, held: HeldCase, command: commands.ChooseOverride) -> Outcome:
    if differing(command.override, held.case) == held.standing_override:
        return encounter
    return _with_cases(encounter, _holding(replace(held, override=command.override), held.case))


# Signing and filing.


def _lacks_a_date(encounter: Encounter, held: HeldCase) -> bool:
    return encounter.asks_for_date(held) and not (held.case.visit.date or encounter.details.date_unknown)


def _sign(encounter: Encounter, held: HeldCase, command: commands.Sign) -> Outcome:
    case, override = held.case, held.standing_override
    seen = command.time, command.details, command.case_details, differing(command.override, case)
    now = case.settings.time, encounter.details_of(held), held.details, override
    if command.revision < encounter.result_revision or seen != now:
        return Refusal(Reason.CHANGED_BEFORE_SIGNING)
    if case.sign_off:
        signer = case.sign_off.signed_by
        return encounter if signer == command.by else Refusal(Reason.ALREADY_SIGNED, (signer or "a clinician",))
    if _lacks_a_date(encounter, held):
        return Refusal(Reason.NO_DATE)
    if not command.by.strip():
        return Refusal(Reason.NO_NAME)
    if override and not override.reason.strip():
        return Refusal(Reason.NO_REASON)
    if encounter.has_outdated_note:
        return Refusal(Reason.OUTDATED_NOTE)
    score, reason = (override.score, override.reason) if override else (case.assessment.score, "")
    case = case.with_visit(replace(case.visit, rater=held.rater or command.by)).signed(score, reason, command.by)
    return _undoable(encounter, replace(held, case=case, override=signed_override(case)))


def cases_on_record(encounter: Encounter, request: commands.RequestRecord) -> list[HeldCase]:
    """Those that the record would hold."""
    return [held for held in encounter.cases if request.whole_visit or held.id == request.case_id]


def _request_record(encounter: Encounter, held: HeldCase, command: commands.RequestRecord) -> Outcome:
    if command.revision < encounter.result_revision:
        return Refusal(Reason.CHANGED_BEFORE_FILING)
    for one in cases_on_record(encounter, command):
        if one.awaits_signature:
            return Refusal(Reason.OVERRIDE_NOT_SIGNED, ("" if one is held else f" of the {one.details.task} clock",))
    if encounter.has_outdated_note:
        return Refusal(Reason.OUTDATED_NOTE)
    return Refusal(Reason.NO_DATE) if _lacks_a_date(encounter, held) else encounter


def _mark_saved(encounter: Encounter, command: commands.MarkSaved) -> Outcome:
    in_files = {**encounter.in_files, **command.work}
    return encounter if in_files == encounter.in_files else replace(encounter, in_files=in_files)


def _mark_unsaved(encounter: Encounter, _: commands.MarkUnsaved) -> Outcome:
    return replace(encounter, in_files={}) if encounter.in_files else encounter


_FOR_THE_ENCOUNTER: dict[type[Command], Callable[[Encounter, Any], Outcome]] = {
    commands.Draw: _draw,
    commands.Reword: _reword,
    commands.HandOver: _hand_over,
    commands.AddCase: _add_case,
    commands.AddCopy: _add_copy,
    commands.RemoveCopy: _remove_copy,
    commands.ChangeSettings: _change_settings,
    commands.MarkSaved: _mark_saved,
    commands.MarkUnsaved: _mark_unsaved,
}
_FOR_A_CASE: dict[type[Command], Callable[[Encounter, HeldCase, Any], Outcome]] = {
    commands.RemoveCase: _remove_case,
    commands.ReplaceReading: _replace_reading,
    commands.Correct: _correct,
    commands.AnswerQuestion: _answer,
    commands.Judge: _judge,
    commands.TakeBack: _take_back,
    commands.SayCircle: _say_circle,
    commands.Undo: _undo,
    commands.SetDetails: _set_details,
    commands.ChooseOverride: _choose_override,
    commands.Sign: _sign,
    commands.RequestRecord: _request_record,
}
