"""The verdict, the score and the main reason."""

from collections.abc import Mapping, Sequence

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.codes import CriterionCode
from cdt_core.clock.scale import SHULMAN_1993, Scale, Verdict
from cdt_core.clock.visit import SignOff
from cdt_core.wording.criteria import criterion_detail
from cdt_core.wording.faults import fault_text
from cdt_core.wording.phrases import listed, range_in_words

INTENDED_USE = "A research and teaching aid, not a medical device or a diagnosis."
VERDICT_WORDS = {Verdict.PASS: "Pass", Verdict.FAIL: "Fail", Verdict.NEEDS_REVIEW: "Needs review"}
LEVEL_WORDS = {
    1: "Flawless",
    2: "Minor visuospatial faults",
    3: "Layout good, time wrong",
    4: "Moderate disorganisation",
    5: "Severe disorganisation",
    6: "Not a clock",
}
INCOMPLETE_READING = "Some ink was not read, or is in doubt, so the list of numerals may be wrong."
NO_ATTEMPT = "No attempt was made."
_MAX_FAULTS_IN_A_REASON = 3
_OF_THE_HANDS = {
    CriterionCode.TWO_HANDS,
    CriterionCode.HANDS_START_AT_A_HUB,
    CriterionCode.HOUR_HAND,
    CriterionCode.MINUTE_HAND,
    CriterionCode.HANDS,
}


def direction(scale: Scale = SHULMAN_1993) -> str:
    return f"{scale.best} is best, {scale.worst} is worst"


def describe_score(score: int, score_range: Sequence[int] = ()) -> str:
    """A score is never shown without its direction, because the 2000 scale runs the other way.

    >>> describe_score(4, (4, 5))
    'Shulman score 4 or 5 of 6 (1 is best, 6 is worst)'
    """
    return f"Shulman score {range_in_words(*(score_range or (score, score)))} of {SHULMAN_1993.worst} ({direction()})"


def level_in_words(score: int, score_range: Sequence[int]) -> str:
    """The rubric's name for the score, which is only the likeliest one if there is a range."""
    best, worst = score_range
    return LEVEL_WORDS[score] if best == worst else f"As read, {score}: {LEVEL_WORDS[score].lower()}"


def other_time_question(time: object) -> str:
    return f"The hands show {time}. Was that the time you asked for?"


def own_limits_in_words(changes: Mapping[str, object]) -> str:
    """From `Limits.changes()`. Empty under the defaults."""
    return f"Scored with limits that are not the defaults: {limits_in_a_row(changes)}." if changes else ""


def limits_in_a_row(changes: Mapping[str, object]) -> str:
    values = {name: "/".join(map(str, one.values())) if isinstance(one, dict) else one for name, one in changes.items()}
    return ", ".join(f"{name} {value}" for name, value in values.items())


def meaning(score: int, needs_review: bool) -> str:
    if SHULMAN_1993.passes(score):
        would, caveat = "pass", "A pass does not exclude impairment."
    else:
        would, caveat = "fail", "A fail is a reason to look further, not a diagnosis."
    return f"As read, it would {would}: check the reading first. {caveat}" if needs_review else caveat


def main_reason(assessment: Assessment, sign_off: SignOff | None = None) -> str:
    """The clinician's reason if there is one, and else the sure faults that set the score."""
    if sign_off and sign_off.score != assessment.score:
        return f"The clinician overrode the rules' score of {assessment.score}: “{sign_off.reason}”."
    if sign_off and sign_off.reason:
        return sign_off.reason
    if assessment.stored_main_reason:
        return assessment.stored_main_reason
    deciding = assessment.criterion(assessment.decided_by or "")
    if deciding is None and any(one.values.get("by_clinician") for one in assessment.criteria):
        return "The clinician struck out every fault that the rules found."
    if deciding is None:
        flawless = f"twelve numerals are in place, and the hands show {assessment.time}."
        return f"As read, all {flawless}" if assessment.needs_review else f"All {flawless}"
    sure = [fault for fault in assessment.faults if fault.sure]
    if decisive := [fault for fault in sure if fault.criterion.code == deciding.code]:
        return " ".join(map(fault_text, decisive))
    if deciding.code == CriterionCode.TOTAL_POINTS:
        return criterion_detail(deciding)
    sentences = [fault_text(fault) for fault in sure if assessment.passed or not fault.minor]
    return " ".join([*sentences[:_MAX_FAULTS_IN_A_REASON], *_what_was_not_read(assessment)])


def _what_was_not_read(assessment: Assessment) -> list[str]:
    """The plain truth, in place of the faults that are unsure."""
    criteria = {fault.criterion.code for fault in assessment.faults if not fault.sure}
    parts = []
    if criteria - _OF_THE_HANDS:
        parts.append("some of the dial")
    if criteria & _OF_THE_HANDS:
        parts.append("the hands")
    return [f"{listed(parts).capitalize()} could not be read for certain."] if parts else []
