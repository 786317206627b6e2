"""Beside the picture: what to check, what is wrong, and what has been changed."""

from dataclasses import dataclass
from typing import Literal

from cdt_core.case.case import Case
from cdt_core.clock.codes import FaultCode, FindingCode
from cdt_core.clock.statements import Doubt, Fault
from cdt_core.review.workspace import Workspace
from cdt_core.scoring.counterfactual import smallest_improvement
from cdt_core.ui.score import copy_task
from cdt_core.wording.faults import KEY_TO_THE_MARKS, fault_text, lettered
from cdt_core.wording.improvement import improvement_text
from cdt_core.wording.phrases import listed
from cdt_core.wording.questions import ASKED_BY_SPOT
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
    """A line of the list. Pointing at it lights the `mark` of that name on the picture."""

    text: str
    kind: Literal["warning", "failed", "minor", "question", "note"] = "note"
    letter: str = ""
    mark: str = ""


def entries(work: Workspace, case: Case) -> list[Entry]:
    """Doubts come first, because the faults below them are only as sure as the reading."""
    found = _warnings(case) + [_fault_entry(letter, fault, case) for letter, fault in lettered(case.faults)]
    if not case.faults:
        found.append(Entry("The rules find no fault." if case.overridden else case.main_reason))
    if comparison := copy_task.comparison(work):
        found.append(Entry(comparison))
    found += map(Entry, _notes(work, case))
    if any(fault.code != FaultCode.NOT_A_CLOCK for fault in case.faults):
        found.append(Entry(KEY_TO_THE_MARKS))
    return found


def _fault_entry(letter: str, fault: Fault, case: Case) -> Entry:
    if fault.sure:
        return Entry(fault_text(fault), "minor" if fault.minor else "failed", letter, mark=letter)
    is_decisive = any(_asks(fault, reason) for reason in case.assessment.review_reasons)
    text = f"{fault_text(fault)} Pass or fail may depend on it." if is_decisive else fault_text(fault)
    return Entry(text, "question", letter, mark=letter)


def _asks(fault: Fault, reason: Doubt) -> bool:
    """Whether its question is about the very marks of this reason for review."""
    return bool(fault.doubt and reason.code in ASKED_BY_SPOT and fault.doubt.changes == reason.changes)


def _warnings(case: Case) -> list[Entry]:
    reasons, found = case.assessment.review_reasons, []
    for index, reason in enumerate(reasons):
        if not any(_asks(fault, reason) for _, fault in lettered(case.faults)):
            found.append(Entry(review_reason_text(reason), "warning", mark=f"spot{index}"))
    if not case.assessment.reading_complete and not reasons:
        found.append(Entry(INCOMPLETE_READING, "warning"))
    if doubtful := [numeral.label for numeral in case.reading.clockwise() if numeral.doubtful]:
        found.append(Entry(f"Check the dashed boxes: the {listed(doubtful)} may be misread.", "warning", mark="doubts"))
    return found


def _notes(work: Workspace, case: Case) -> list[str]:
    settings = case.settings
    notes = [case.limits_caution] if case.limits_caution else []
    if case.corrections:
        changes = " ".join(corrections_in_words(case.machine_reading, case.corrections))
        notes.append(f"The machine's own reading scored {case.machine_assessment.score}. {changes}")
    # A change that mends a fault would state that fault.
    is_sure = all(fault.sure for fault in case.faults)
    if case.assessment.score > case.assessment.scale.best and is_sure and not case.reading.no_attempt:
        found = work.remember(
            ("improvement", case.reading, settings),
            lambda: smallest_improvement(case.reading, settings.time, settings.scheme, settings.limits),
        )
        notes.append(improvement_text(found))
    fault_codes = {fault.code for fault in case.faults}
    findings = [one for one in case.assessment.findings if _SAID_BY.get(one.code) not in fault_codes]
    return [*notes, *map(finding_text, findings), *map(note_text, case.reading.notes)]
