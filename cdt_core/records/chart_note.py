"""A few plain sentences to paste into a chart."""

from collections.abc import Sequence
from dataclasses import replace

from cdt_core.case.case import Case
from cdt_core.case.command_and_copy import CommandAndCopy
from cdt_core.clock.scale import Verdict
from cdt_core.records.dates import date_in_words
from cdt_core.records.options import RecordOptions
from cdt_core.wording.faults import fault_kind
from cdt_core.wording.other_scales import points_in_words, scale_name
from cdt_core.wording.phrases import listed
from cdt_core.wording.verdict import VERDICT_WORDS

_DRAWN = {"command": "drawn to command", "copy": "copied"}
_ASKED_FOR = {"command": "asked for, with no attempt", "copy": "to be copied, with no attempt"}


def chart_note(cases: Sequence[Case], options: RecordOptions = RecordOptions()) -> str:
    """Of one clock, or of a visit's two: what was done and its result, why, and who stands behind it."""
    both = CommandAndCopy.among(cases)
    first, *others = (both.command, both.copy) if both else cases
    visit = first.visit
    about = ", ".join(filter(None, [visit.patient_reference, date_in_words(visit)]))
    sentences = [f"Clock Drawing Test ({about}), {_result(first, options)}", _why(first)]
    for case in others:
        sentences.append(f"Then {_result(case, replace(options, scales=()))}")
        if not both or case.overridden:
            sentences.append(_why(case))
    if both:
        sentences.append(both.comparison)
    sentences.append(f"{_standing([first, *others])}; a screening result, not a diagnosis.")
    return " ".join(sentences)


def _result(case: Case, options: RecordOptions) -> str:
    task = (_ASKED_FOR if case.reading.no_attempt else _DRAWN)[case.visit.task]
    verdict = "needs review, provisional" if case.verdict == Verdict.NEEDS_REVIEW else VERDICT_WORDS[case.verdict] + ","
    words = f"{case.settings.time} {task}: {verdict.lower()} {case.score_in_words}"
    if case.settings.scheme == "suermann":
        words += " by the points of Suermann et al."
    if case.limits_caution:
        words += " with limits that are not the defaults"
    scored = [total for total in options.chosen_scales(case) if total.points is not None]
    # The other scales follow the reading, and would contradict a score that overrides it.
    if scored and not case.overridden:
        scales = listed(f"{scale_name(total)} {points_in_words(total)}" for total in scored)
        unusual = any(total.usual_time != case.settings.time for total in scored)
        words += f"; unofficially {scales} (higher is better{'; not the usual time' if unusual else ''})"
    return f"{words.removesuffix('.')}."


def _why(case: Case) -> str:
    kinds = list(dict.fromkeys(map(fault_kind, case.sure_faults)))
    if case.overridden or case.reading.no_attempt or len(kinds) < 2:
        why = case.main_reason
    else:
        why = f"The clock has {listed(kinds)}."
    # With no sure fault, the main reason has said so already.
    if not case.assessment.reading_complete and not case.sign_off and (kinds or not case.faults):
        why += " Some of its ink was not read, or is in doubt."
    return why


def _standing(cases: Sequence[Case]) -> str:
    signatures = [case.sign_off for case in cases if case.sign_off]
    if not signatures:
        return "Scored by software and not yet confirmed by a clinician"
    signers = listed(dict.fromkeys(one.signed_by or "a clinician" for one in signatures))
    if len(signatures) == len(cases):
        return f"Scored with software and signed by {signers}"
    unsigned = next(case for case in cases if not case.sign_off)
    return f"Signed by {signers}, but the score for the {unsigned.visit.task} task is not yet confirmed"
