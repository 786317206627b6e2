"""What a clinician did: corrections, the signature, and the conditions of the test."""

from collections.abc import Sequence

from cdt_core.clock.assessment import Assessment
from cdt_core.clock.corrections import Correction, PutFace, PutHand, PutNumeral, Remove, target_of
from cdt_core.clock.elements import Numeral
from cdt_core.clock.reading import Reading
from cdt_core.clock.visit import Conditions, SignOff
from cdt_core.wording.phrases import counted, place_in_words
from cdt_core.wording.remarks import review_reason_text
from cdt_core.wording.verdict import INCOMPLETE_READING

READER_WORDS = {"neural": "neural", "classical": "Suermann et al."}
SCHEME_WORDS = {"shulman": "Shulman's rubric", "suermann": "the paper's points"}


def status_in_words(assessment: Assessment, sign_off: SignOff | None) -> str:
    if sign_off is None:
        return "Preliminary: not yet confirmed by a clinician"
    verb = "confirmed" if sign_off.score == assessment.score else "overridden"
    status = f"Final: {verb} by {sign_off.signed_by or 'a clinician'}"
    if sign_off.signed_at:
        status += f" on {sign_off.signed_at:%Y-%m-%d at %H:%M (UTC%z)}"
    return f"{status}, amending an earlier result" if sign_off.amends else status


def cautions_in_words(assessment: Assessment) -> list[str]:
    """What a record must say beside the score: why it was flagged, or else that some of the drawing was not read."""
    if assessment.review_reasons:
        return [f"Flagged: {review_reason_text(reason)}" for reason in assessment.review_reasons]
    return [] if assessment.reading_complete else [INCOMPLETE_READING]


def judgements_in_words(added_count: int, struck_count: int) -> list[str]:
    """A record does not repeat a fault that was struck out, since a reader in a hurry would take it for fact."""
    sentences = []
    if added_count:
        sentences.append(f"The clinician added {counted(added_count, 'fault')}.")
    if struck_count:
        sentences.append(f"The clinician struck out {counted(struck_count, 'fault')} that the rules had raised.")
    return sentences


def conditions_in_words(conditions: Conditions) -> dict[str, str]:
    return {
        "Task": conditions.task,
        "Circle": conditions.circle,
        "Device": conditions.device or "not recorded",
        "Time asked for": conditions.time,
        "Scheme": conditions.scheme,
    }


def corrections_in_words(machine_reading: Reading, corrections: Sequence[Correction]) -> list[str]:
    sentences, reading = [], machine_reading
    for correction in corrections:
        sentences.append(_correction_in_words(correction, reading))
        reading = reading.corrected([correction])
    return sentences


def _correction_in_words(correction: Correction, before: Reading) -> str:
    numeral = next((one for one in before.numerals if one.id == target_of(correction)), None)
    hand = next((one for one in before.hands if one.id == target_of(correction)), None)
    match correction:
        case PutFace() if before.face.kind not in ("absent", correction.face.kind):
            return f"The circle was recorded as {'printed' if correction.face.kind == 'printed' else 'drawn by hand'}."
        case PutFace():
            return "The face was adjusted."
        case PutNumeral():
            return _numeral_change(numeral, correction.numeral)
        case PutHand():
            place = place_in_words(before.points_at(correction.hand))
            if hand == correction.hand:
                return f"The hand pointing {place} was confirmed."
            return f"A hand was {'moved' if hand else 'added'}, and points {place}."
        case Remove() if hand:
            return f"The hand pointing {place_in_words(before.points_at(hand))} was removed."
        case Remove() if numeral:
            return f"The numeral {numeral.label} was removed."
    return "A mark was ruled out."


def _numeral_change(old: Numeral | None, new: Numeral) -> str:
    if old is None:
        return f"A numeral {new.label} was added."
    if old.value != new.value:
        return f"The numeral read as {old.label} was changed to {new.label}."
    return f"The numeral {new.label} was {'confirmed' if old.centre == new.centre else 'moved'}."
