"""Beside the picture: what to check, what is wrong, and what has been changed."""

from dataclasses import dataclass, field
from typing import Literal

from cdt_core.case.case import Case
from cdt_core.clock.codes import FaultCode, FindingCode
from cdt_core.clock.judgements import Judgement
from cdt_core.clock.statements import Fault
from cdt_core.review import questions
from cdt_core.review.workspace import Workspace
from cdt_core.scoring.counterfactual import smallest_improvement
from cdt_core.ui.score import copy_task, judging
from cdt_core.ui.score.judging import Action
from cdt_core.wording.faults import KEY_TO_THE_MARKS, fault_text, lettered
from cdt_core.wording.improvement import improvement_text
from cdt_core.wording.remarks import finding_text, note_text, review_reason_text
from cdt_core.wording.review import corrections_in_words
from cdt_core.wording.verdict import INCOMPLETE_READING

# These findings say no more than a fault does.
_SAID_BY: dict[str, str] = {
    FindingCode.EMPTY_HALF: FaultCode.EMPTY_SIDE,
    FindingCode.COUNTER_CLOCKWISE: FaultCode.COUNTER_CLOCKWISE,
}


@dataclass(frozen=True)
class Entry:
    """A line of the list. Choosing it shows the `mark` of that name on the picture. An `action` is a button."""

    text: str
    kind: Literal["warning", "failed", "minor", "question", "struck", "note"] = "note"
    letter: str = ""
    mark: str = ""
    action: Action | None = field(default=None, kw_only=True)


def entries(work: Workspace, case: Case, is_asking: bool) -> list[Entry]:
    """Doubts come first, because the faults below them are only as sure as the reading.

    What is being asked above the list, one question at a time, is not in it too.
    """
    found = _warnings(case, is_asking)
    for letter, fault in lettered(case.faults):
        if not (is_asking and questions.is_asked_about(fault)):
            found.append(_fault_entry(letter, fault, case))
    if not case.faults and not case.overridden:
        found.append(Entry(case.main_reason))
    elif not case.assessment.faults:
        found.append(Entry("The rules find no fault."))
    found += _set_aside(case)
    if comparison := copy_task.comparison(work):
        found.append(Entry(comparison))
    found += map(Entry, _notes(work, case))
    if any(fault.code != FaultCode.NOT_A_CLOCK for fault in case.faults):
        found.append(Entry(KEY_TO_THE_MARKS))
    return found


def _fault_entry(letter: str, fault: Fault, case: Case) -> Entry:
    action = None if case.reading.no_attempt else judging.against(fault, case)
    if fault.sure:
        return Entry(fault_text(fault), "minor" if fault.minor else "failed", letter, letter, action=action)
    return Entry(fault_text(fault), "question", letter, letter, action=action)


def _set_aside(case: Case) -> list[Entry]:
    """What the clinician has denied. It is on no record."""
    found = [Entry(one.words, "struck", action=judging.restoring(one)) for one in case.struck_out]
    found += [Entry(fault_text(fault), "struck") for _, fault in lettered(case.overridden_faults)]
    if case.overridden_faults:
        found.append(Entry("Faults that are too grave for the signed score are left off the record."))
    lapsed = [one for one in case.judgements if not one.holds_at(case.settings.time)]
    return found + [Entry(text, "warning") for text in dict.fromkeys(map(_lapsed_in_words, lapsed))]


def _lapsed_in_words(judgement: Judgement) -> str:
    return f"Your word on where the hands point was for {judgement.time}, and does not count for another time."


def _warnings(case: Case, is_asking: bool) -> list[Entry]:
    reasons, found = case.assessment.review_reasons, []
    for index, reason in enumerate(reasons):
        if not (is_asking and reason.changes):
            found.append(Entry(review_reason_text(reason), "warning", mark=f"spot{index}"))
    if not (case.assessment.reading_complete or reasons or is_asking):
        found.append(Entry(INCOMPLETE_READING, "warning"))
    return found


def _notes(work: Workspace, case: Case) -> list[str]:
    settings = case.settings
    notes = [case.limits_caution] if case.limits_caution else []
    if case.is_reviewed:
        changes = corrections_in_words(case.machine_reading, case.corrections)
        notes.append(" ".join([f"The machine's own reading scored {case.machine_assessment.score}.", *changes]))
    # A change that mends a fault would state that fault, and it is worked out from the reading alone.
    follows_the_reading = all(fault.sure for fault in case.faults) and not (case.judgements or case.overridden)
    if case.assessment.score > case.assessment.scale.best and follows_the_reading and not case.reading.no_attempt:
        found = work.remember(
            ("improvement", case.reading, settings),
            lambda: smallest_improvement(case.reading, settings.time, settings.scheme, settings.limits),
        )
        notes.append(improvement_text(found))
    fault_codes = {fault.code for fault in case.faults}
    findings = [one for one in case.stated.findings if _SAID_BY.get(one.code) not in fault_codes]
    return [*notes, *map(finding_text, findings), *map(note_text, case.reading.notes)]
