"""Words that the page, the PDF and the FHIR record share."""

from cdt_core.case.case import Case
from cdt_core.clock.corrections import Correction, PutFace, PutHand, PutNumeral, target_of
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.rule import place_in_words

OUTCOME_WORDS = {"met": "Met", "minor": "Minor fault", "failed": "Not met", "not_applicable": "Not measured"}
# Blue and vermilion stay apart for colour-blind readers, where green and red would not.
HEADLINE_COLOURS = {"Pass": "#00639b", "Fail": "#b3400a", "Needs review": "#8a6400"}


def instruction(time: ClockTime, printed_circle: bool = True) -> str:
    start = "This circle is the face of a clock." if printed_circle else "Please draw the face of a clock."
    return f"{start} Put in all the numbers, then set the hands to {time.in_words()}."


def corrections_in_words(case: Case) -> list[str]:
    return [
        _in_words(one, case.machine_reading.corrected(case.corrections[:i])) for i, one in enumerate(case.corrections)
    ]


def status_in_words(case: Case) -> str:
    if case.sign_off is None:
        return "Preliminary: not yet confirmed by a clinician"
    return f"Final: {'confirmed' if case.score == case.assessment.score else 'overridden'} by a clinician"


def _in_words(correction: Correction, before: Reading) -> str:
    numeral = next((one for one in before.numerals if one.id == target_of(correction)), None)
    hand = next((one for one in before.hands if one.id == target_of(correction)), None)
    match correction:
        case PutFace():
            return "The face was adjusted."
        case PutNumeral(numeral=new) if numeral is None:
            return f"A numeral {new.label} was added."
        case PutNumeral(numeral=new) if numeral and numeral.value != new.value:
            return f"The numeral read as {numeral.label} was changed to {new.label}."
        case PutNumeral(numeral=new):
            return (
                f"The numeral {new.label} was {'confirmed' if numeral and numeral.centre == new.centre else 'moved'}."
            )
        case PutHand(hand=moved):
            return f"A hand was {'moved' if hand else 'added'}, and points {place_in_words(before.points_at(moved))}."
    if hand:
        return f"The hand pointing {place_in_words(before.points_at(hand))} was removed."
    return f"The numeral {numeral.label} was removed." if numeral else "A mark was ruled out."
