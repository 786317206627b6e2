"""A few plain sentences to paste into a chart."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from cdt_core.case.case import Case
from cdt_core.case.command_and_copy import CommandAndCopy, command_first
from cdt_core.clock.scale import Verdict
from cdt_core.clock.visit import EditedNote
from cdt_core.records.dates import date_in_words
from cdt_core.records.options import RecordOptions
from cdt_core.wording.error_types import error_types
from cdt_core.wording.faults import ADDED_BY_THE_CLINICIAN, as_the_clinician_put_it, fault_text
from cdt_core.wording.other_scales import headline_in_words, points_in_words, scale_name
from cdt_core.wording.phrases import listed
from cdt_core.wording.verdict import VERDICT_WORDS, main_reason

_DRAWN = {"command": "drawn to command", "copy": "copied"}
_ASKED_FOR = {"command": "asked for, with no attempt", "copy": "to be copied, with no attempt"}
_OUTDATED_EDIT = "An earlier edit of this note is left out, since the faults or the notes have changed."
_TOLD_OF_A_FAULT = ("numerals", "place", "hand_count", "middle_deg")
_DIGEST_LENGTH = 16


@dataclass(frozen=True)
class NoteParts:
    """A clinician can edit the `account` alone, so that no note can give another score or signer than its record."""

    opening: str
    account: str
    closing: str


def chart_note(cases: Sequence[Case], options: RecordOptions = RecordOptions()) -> str:
    """Of one clock, or of a visit's two: what was done and its result, why, and who stands behind it."""
    parts, edit = note_parts(cases, options), command_first(cases)[0].visit.edited_note
    account = parts.account
    if edit:
        account = _ended(edit.text) if edit.written_for == account_digest(cases) else f"{account} {_OUTDATED_EDIT}"
    return " ".join(filter(None, [parts.opening, account, parts.closing]))


def note_parts(cases: Sequence[Case], options: RecordOptions = RecordOptions()) -> NoteParts:
    """As we would write them, whatever a clinician has edited."""
    first, *others = cases = command_first(cases)
    about = ", ".join(filter(None, [first.visit.patient_reference, date_in_words(first.visit)]))
    opening = [f"Clock Drawing Test ({about}), {_result(first, options)}"]
    opening += [f"Then {_result(case, replace(options, scales=()))}" for case in others]

    both = CommandAndCopy.among(cases)
    account = [_what_was_seen(case) for case in cases]
    if others:
        account = [f"{case.visit.task.capitalize()}: {seen}" for case, seen in zip(cases, account, strict=True) if seen]
    if both:
        account.append(both.comparison)
    account += [f"Notes: {notes.removesuffix('.')}." for notes in _typed_notes(cases)]
    return NoteParts(" ".join(opening), " ".join(filter(None, account)), _closing(cases))


def account_digest(cases: Sequence[Case]) -> str:
    """Of all that the account tells, so that an edit is known to be outdated. Rewording our sentences leaves it."""
    facts: list[object] = [_typed_notes(cases)]
    for case in command_first(cases):
        facts.append([case.visit.task, str(case.settings.time), case.passed])
        for fault in case.sure_faults:
            told = [fault.values.get(name) for name in _TOLD_OF_A_FAULT]
            facts.append([fault.code, fault.minor, fault.own_words, told])
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:_DIGEST_LENGTH]


def brought_up_to_date(edit: EditedNote, account: str) -> str:
    """The clinician's own sentences, with ours as they now are. Those of ours that they had deleted stay out.

    A sentence that holds an outdated one of ours goes whole, even if they wrote on in it.

    >>> brought_up_to_date(EditedNote("No hands, again. Tired", "No hands. No 7.", ""), "No 7. No 8.")
    'No 8. Tired.'
    """
    before, now, edited = _sentences(edit.started_from), _sentences(account), _sentences(_ended(edit.text))
    outdated = [sentence.removesuffix(".") for sentence in before if sentence not in now]
    is_kept = [not any(words in sentence for words in outdated) for sentence in edited]
    kept = list(compress(edited, is_kept))
    place = is_kept.index(False) if False in is_kept else len(kept)
    new = [sentence for sentence in now if sentence not in before and sentence not in kept]
    return " ".join([*kept[:place], *new, *kept[place:]])


def _ended(text: str) -> str:
    """So that it does not run on into the next sentence."""
    return f"{text}." if text[-1:].isalnum() else text


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.)\s+", text) if text else []


def _typed_notes(cases: Sequence[Case]) -> list[str]:
    return list(dict.fromkeys(" ".join(case.visit.notes.split()) for case in cases if case.visit.notes.strip()))


def _result(case: Case, options: RecordOptions) -> str:
    task = (_ASKED_FOR if case.reading.no_attempt else _DRAWN)[case.visit.task]
    verdict = "needs review, provisional" if case.verdict == Verdict.NEEDS_REVIEW else VERDICT_WORDS[case.verdict] + ","
    words = f"{verdict.lower()} {case.score_in_words}"
    if case.settings.scheme == "suermann":
        words += " by the points of Suermann et al."
    if case.limits_caution:
        words += " with limits that are not the defaults"
    if headline := options.headline_total(case):
        words = f"{headline_in_words(headline, case.settings.time)}; {words}"
    scored = [total for total in options.chosen_scales(case) if total.points is not None and total != headline]
    if scored:
        scales = listed(f"{scale_name(total)} {points_in_words(total)}" for total in scored)
        unusual = any(total.usual_time != case.settings.time for total in scored)
        words += f"; unofficially {scales} (higher is better{'; not the usual time' if unusual else ''})"
    sentences = [f"{case.settings.time} {task}: {words.removesuffix('.')}."]
    if case.overridden or (case.sign_off and case.sign_off.reason):
        sentences.append(case.main_reason)
    return " ".join(filter(None, [*sentences, options.why_no_headline(case)]))


def _what_was_seen(case: Case) -> str:
    """The sure faults, and the field's terms for them."""
    if case.reading.no_attempt:
        return "" if case.overridden else case.main_reason
    if not case.sure_faults:
        # An override's reason is with its score, and the rules' own would contradict it.
        return "" if case.overridden else main_reason(case.assessment)
    sentences = [fault_text(fault) for fault in case.sure_faults if not fault.added]
    if added := [as_the_clinician_put_it(fault).removesuffix(".") for fault in case.sure_faults if fault.added]:
        sentences.append(f"{ADDED_BY_THE_CLINICIAN.capitalize()}: {'; '.join(added)}.")
    if types := error_types(case.stated):
        sentences.append(f"Types of error: {'; '.join(types)}.")
    return " ".join(sentences)


def _closing(cases: Sequence[Case]) -> str:
    closing = f"{_standing(cases)}; a screening result, not a diagnosis."
    if any(map(_has_an_unsaid_doubt, cases)):
        return f"Some of the ink was not read, or is in doubt. {closing}"
    return closing


def _has_an_unsaid_doubt(case: Case) -> bool:
    """A signature settles the score, but not a fault that is still only a question."""
    if len(case.sure_faults) < len(case.faults):
        return bool(case.sure_faults)  # with none, the account has said so
    return not (case.assessment.reading_complete or case.sign_off)


def _standing(cases: Sequence[Case]) -> str:
    signatures = [case.sign_off for case in cases if case.sign_off]
    if not signatures:
        return "Scored by software and not yet confirmed by a clinician"
    signers = listed(dict.fromkeys(one.signed_by or "a clinician" for one in signatures))
    if len(signatures) == len(cases):
        return f"Scored with software and signed by {signers}"
    unsigned = next(case for case in cases if not case.sign_off)
    return f"Signed by {signers}, but the score for the {unsigned.visit.task} task is not yet confirmed"
