"""A fault that a misreading could have made, as a question about the drawing."""

from cdt_core.clock.codes import DoubtCode, FaultCode
from cdt_core.clock.elements import Face, Point
from cdt_core.clock.statements import Doubt
from cdt_core.wording.phrases import Facts, facts_of, where_in_words, with_article
from cdt_core.wording.remarks import doubt_text

_MAX_MARKS_ASKED_ABOUT = 3

YES = "Yes"
NO = "No"
NO_NUMERAL = "No numeral"
ILLEGIBLE = "Illegible"
# By a listed fault's key, where "Yes" would not say which it is.
ANSWERS = {
    "not_a_clock": "Not a clock",
    "one_hand": "Only one hand",
    "no_hands": "No hands",
    "poor_spacing": "Poorly",
    "uneven_spacing": "A little",
    "empty_left": "Left",
    "empty_right": "Right",
    "empty_top": "Top",
    "empty_bottom": "Bottom",
    "far_turned": "Far",
    "turned": "A little",
    "counter_clockwise": "They run counter-clockwise",
}


def denial(code: str) -> str:
    """The answer that the clock does not have this fault."""
    return "A clock" if code == FaultCode.NOT_A_CLOCK else NO


def only(value: int | None) -> str:
    """The answer that, of several numerals, just this one is at fault."""
    return f"Only the {value}"


def what_is_the_mark(face: Face, spot: Point) -> str:
    return f"What is the mark {where_in_words(face.hour_of(spot), face.has_in_the_middle(spot))}?"


def either_way(doubt: Doubt) -> tuple[str, str, str]:
    """The question, the answer that bears the doubt out, and the answer that leaves the reading as it is."""
    match doubt.code:
        case DoubtCode.MAYBE_NO_HAND:
            return question_text(doubt, ""), NO, YES
        case DoubtCode.MAYBE_ANOTHER_HAND | DoubtCode.MAYBE_TWO_HANDS | DoubtCode.NUMERALS_RUN_TOGETHER:
            return question_text(doubt, ""), YES, NO
        case DoubtCode.TICKS_OR_ONES:
            return question_text(doubt, ""), "Each is a 1", "Ticks"
        case DoubtCode.MAYBE_ANOTHER_TIP:
            return "Does the hand point to the ringed spot?", YES, NO
        case DoubtCode.OTHER_INK:
            return f"{doubt_text(doubt)} Did someone else?", YES, NO
    return f"{doubt_text(doubt)} Is that so?", YES, NO


def question_text(doubt: Doubt, about_the_fault: str) -> str:
    """About the spot that is in doubt. Where that is no one numeral or hand, `about_the_fault`."""
    facts = facts_of(doubt)
    match doubt.code:
        case DoubtCode.OTHER_NUMERALS:
            marks = range(min(len(facts["read"]), _MAX_MARKS_ASKED_ABOUT))
            return " ".join(_which_numeral(facts, index) for index in marks)
        case DoubtCode.NUMERALS_RUN_TOGETHER:
            return f"Is the {facts['hidden']} run into the {facts['read']} near {facts['near_hour']} o'clock?"
        case DoubtCode.TICKS_OR_ONES:
            return "Are the strokes round the dial ticks, or is each a 1?"
        case DoubtCode.MAYBE_NO_HAND | DoubtCode.MAYBE_ANOTHER_HAND:
            return f"Is the line towards {facts['towards_hour']} o'clock a hand?"
        case DoubtCode.MAYBE_TWO_HANDS:
            return f"Are the lines towards {facts['towards_hour']} o'clock two hands?"
    return about_the_fault


def _which_numeral(facts: Facts, index: int) -> str:
    """A value of 0 stands for no numeral, and None for an illegible one."""
    where = where_in_words(facts["near_hours"][index], in_the_middle=index in facts.get("middle_spots", ()))
    values = [value for value in (facts["read"][index], facts["other"][index]) if value]
    if not values:
        return f"Is the mark {where} a numeral?"
    return f"Is the mark {where} {' or '.join(map(with_article, values))}?"
