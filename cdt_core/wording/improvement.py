"""The smallest change that would improve a score."""

from cdt_core.scoring.counterfactual import Improvement, Mend, MendCode
from cdt_core.wording.phrases import facts_of, listed, place_in_words, with_article

_FIXED: dict[str, str] = {
    MendCode.REMOVE_EXTRA_HANDS: "no extra hand",
    MendCode.REORDER_NUMERALS: "the numerals in clockwise order",
    MendCode.RESPACE_NUMERALS: "the numerals evenly spaced inside the circle",
    MendCode.REDRAW_NUMERALS: "the numerals 1 to 12 evenly placed inside the circle",
}


def improvement_text(improvement: Improvement | None) -> str:
    if improvement is None:
        return "No one or two changes to the numerals or hands improve this score."
    return f"With {' and '.join(map(_mend_in_words, improvement.mends))}, this scores {improvement.score}."


def _mend_in_words(mend: Mend) -> str:
    facts = facts_of(mend)
    hand = "hour hand" if facts.get("is_hour_hand") else "minute hand"
    match mend.code:
        case MendCode.ADD_HAND:
            return f"{'an' if facts['is_hour_hand'] else 'a'} {hand} {place_in_words(facts['place'], 'on')}"
        case MendCode.POINT_HAND:
            return f"the {hand} {place_in_words(facts['place'], 'on')}"
        case MendCode.CENTRE_HAND:
            return f"the {hand} starting at the centre"
        case MendCode.ADD_NUMERALS:
            return f"the {listed(facts['numerals'])} written in"
        case MendCode.REMOVE_NUMERAL:
            return f"the extra {facts['extra'] or '?'} removed"
        case MendCode.REPLACE_NUMERAL:
            return f"{with_article(facts['numeral'])} in place of the extra {facts['extra'] or '?'}"
    return _FIXED[mend.code]
