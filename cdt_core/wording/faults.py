"""Each fault in a plain sentence with no thresholds, and as a kind of error."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from string import ascii_uppercase

from cdt_core.clock.codes import CriterionCode
from cdt_core.clock.codes import FaultCode as Code
from cdt_core.clock.elements import HOURS, nearest_hour, turn_between
from cdt_core.clock.statements import Fault
from cdt_core.wording.criteria import criterion_detail, criterion_name
from cdt_core.wording.phrases import Facts, listed, place_in_words, runs_of
from cdt_core.wording.questions import question_text

KEY_TO_THE_MARKS = (
    "A square marks a fault and a circle a minor one. Blue is what was due, and any other dashed ring a question."
)
ADDED_BY_THE_CLINICIAN = "added by the clinician"
_MAX_NUMERALS_NAMED = 6
# From a side's middle to its last numeral, as from the 9 to the 11.
_SIDE_REACH_DEG = 60
_ASKED: dict[str, str] = {
    Code.NOT_A_CLOCK: "Is this drawing a clock?",
    Code.NO_CIRCLE: "Is the circle missing?",
    Code.MISSING_HANDS: "Is a hand missing?",
    Code.WRONG_HOUR_HAND: "Does the hour hand point at the wrong place?",
    Code.WRONG_MINUTE_HAND: "Does the minute hand point at the wrong place?",
    Code.UNEVEN_SPACING: "Are the numerals unevenly spaced?",
}
_WITHOUT_DETAIL: dict[str, str] = {
    Code.NUMERALS_BEYOND_TWELVE: "The numerals go beyond 12.",
    Code.ILLEGIBLE_NUMERALS: "Some numerals are illegible.",
    Code.NUMERALS_OUT_OF_ORDER: "Some numerals are out of order.",
    Code.NUMERALS_OUTSIDE: "Some numerals are outside the circle.",
    Code.NUMERALS_INVERTED: "Some numerals are sideways or upside down.",
    Code.NO_HUB: "The hands do not meet in the middle.",
    Code.WRONG_HOUR_HAND: "The hour hand points at the wrong place.",
    Code.WRONG_MINUTE_HAND: "The minute hand points at the wrong place.",
}
_SAID_OF_NUMERALS: dict[str, str] = {
    Code.OMITTED_NUMERALS: "missing",
    Code.REPEATED_NUMERALS: "written more than once",
    Code.NUMERALS_OUT_OF_ORDER: "out of order",
}
_KINDS: dict[str, str] = {
    Code.NOT_A_CLOCK: "no likeness to a clock",
    Code.OMITTED_NUMERALS: "missing numerals",
    Code.REPEATED_NUMERALS: "repeated numerals",
    Code.NUMERALS_BEYOND_TWELVE: "numerals beyond 12",
    Code.ILLEGIBLE_NUMERALS: "illegible numerals",
    Code.COUNTER_CLOCKWISE: "counter-clockwise numerals",
    Code.NUMERALS_OUT_OF_ORDER: "numerals out of order",
    Code.UNEVEN_SPACING: "uneven spacing",
    Code.EMPTY_SIDE: "an empty side",
    Code.TURNED_DIAL: "a turned dial",
    Code.NO_CIRCLE: "no circle",
    Code.REPEATED_CIRCLE: "a repeated circle",
    Code.NUMERALS_OUTSIDE: "numerals outside the circle",
    Code.NUMERALS_INVERTED: "turned numerals",
    Code.SPOKES: "guide spokes",
    Code.MISSING_HANDS: "too few hands",
    Code.EXTRA_HANDS: "an extra hand",
    Code.NO_HUB: "hands without a hub",
    Code.WRONG_HOUR_HAND: "a wrong hour hand",
    Code.WRONG_MINUTE_HAND: "a wrong minute hand",
    Code.IN_OWN_WORDS: "a fault in the clinician's own words",
    CriterionCode.NUMERALS_IN_THEIR_BOX: "numerals outside their boxes",
    CriterionCode.VERTICAL_SYMMETRY: "a tilted vertical axis",
    CriterionCode.HORIZONTAL_SYMMETRY: "a tilted horizontal axis",
    CriterionCode.EVEN_SPACING: "uneven distances between numerals",
    CriterionCode.HANDS: "hands that are missing or off the time",
}


def fault_text(fault: Fault) -> str:
    """A statement if it is sure, and else a question."""
    if fault.stored_text:
        return fault.stored_text
    if fault.added:
        return f"{as_the_clinician_put_it(fault).removesuffix('.')} ({ADDED_BY_THE_CLINICIAN})."
    if fault.doubt:
        return question_text(fault.doubt, asked_about(fault.code, fault.numerals, fault_kind(fault)))
    if fault.code not in _SENTENCES:
        return criterion_detail(fault.criterion)
    sentence = _SENTENCES[fault.code]
    return sentence({**fault.values, "minor": fault.minor}) if callable(sentence) else sentence


def as_the_clinician_put_it(fault: Fault) -> str:
    """Of one that was added. It does not say whose it is."""
    if fault.own_words:
        return f"{fault.own_words.removesuffix('.')}."
    return added_sentence(fault.code, {**fault.values, "minor": fault.minor})


def added_sentence(code: str, facts: Facts) -> str:
    """For a fault from the list. It says no more than the clinician did, who gave no angle or place."""
    if code in _WITHOUT_DETAIL and not facts.get("numerals"):
        return _WITHOUT_DETAIL[code]
    if code == Code.TURNED_DIAL:
        return f"The dial is turned {'a little' if facts['minor'] else 'far'}, so the 12 is not at the top."
    sentence = _SENTENCES[code]
    return sentence({"numerals": (), "writing": False, **facts}) if callable(sentence) else sentence


def asked_about(code: str, numerals: tuple[int | None, ...] = (), kind: str = "") -> str:
    """Whether the clock has this fault. One that is known only by its criterion needs its `fault_kind`."""
    if code not in _SAID_OF_NUMERALS:
        return _ASKED.get(code) or f"Does the clock have {kind or _KINDS[code]}?"
    if code == Code.OMITTED_NUMERALS and len(numerals) > _MAX_NUMERALS_NAMED:
        return f"Are the numerals {listed(runs_of(filter(None, numerals)))} missing?"
    subject, _, verb = _subject(tuple(dict.fromkeys(numerals))).rpartition(" ")
    return f"{verb.capitalize()} {subject[0].lower()}{subject[1:]} {_SAID_OF_NUMERALS[code]}?"


def fault_kind(fault: Fault) -> str:
    """A phrase that holds for every fault with this code."""
    return fault_kind_of(fault.code) or f"a fault of {criterion_name(fault.criterion).lower()}"


def fault_kind_of(code: str) -> str:
    """Empty for one that is known only by its criterion."""
    return _KINDS.get(code, "")


def lettered(faults: Iterable[Fault]) -> list[tuple[str, Fault]]:
    """Letters tie the list to the marks. Numbers would be taken for the clock's own.

    One misread mark can make several faults, and is asked about once.
    """
    listed_once: dict[object, Fault] = {}
    for fault in faults:
        marks = fault.doubt.spots if fault.doubt and fault.doubt.changes else ()
        listed_once.setdefault(marks or fault_text(fault), fault)
    return list(zip(ascii_uppercase, listed_once.values(), strict=False))


def side_in_words(middle_deg: float, arc_deg: float) -> str:
    """Of an empty arc, as the page is seen. It is the left or the right, as neglect would be, if it takes that in."""
    hour = nearest_hour(middle_deg)
    if hour in (6, 12):
        return "bottom" if hour == 6 else "top"
    side, side_deg = ("right", 90) if hour < 6 else ("left", 270)
    if abs(turn_between(middle_deg, side_deg)) + _SIDE_REACH_DEG <= arc_deg / 2:
        return side
    return f"lower {side}" if 90 < middle_deg < 270 else f"upper {side}"


def _subject(numerals: tuple[int | None, ...]) -> str:
    """With its verb: "The 7 is", "The 3 and 4 are" or "9 numerals are"."""
    if len(numerals) > _MAX_NUMERALS_NAMED or None in numerals:
        return "One numeral is" if len(numerals) == 1 else f"{len(numerals)} numerals are"
    return f"The {listed(numerals)} {'is' if len(numerals) == 1 else 'are'}"


def _said_of(predicate: str, facts: Facts) -> str:
    return f"{_subject(facts['numerals'])} {predicate}."


def _omitted(facts: Facts) -> str:
    omitted = facts["numerals"]
    if len(omitted) == len(HOURS):
        return "None of the numerals 1 to 12 is there."
    if len(omitted) > _MAX_NUMERALS_NAMED:
        return f"The numerals {listed(runs_of(omitted))} are missing."
    return _said_of("missing", facts)


def _repeated(facts: Facts) -> str:
    counts: Counter[int] = Counter(facts["numerals"])
    how_often = "twice" if max(counts.values()) == 2 else "more than once"
    return f"{_subject(tuple(counts))} written {how_often}."


def _beyond_twelve(facts: Facts) -> str:
    return f"The numerals go beyond 12, with {listed(runs_of(facts['numerals']))}."


def _spacing(facts: Facts) -> str:
    spacing = f"The numerals are {'a little unevenly' if facts['minor'] else 'poorly'} spaced."
    if not facts["numerals"]:
        return spacing
    return f"{spacing} {_subject(facts['numerals'])} furthest out of place."


def _missing_hands(facts: Facts) -> str:
    hour, minute = facts.get("hour_hand_place"), facts.get("minute_hand_place")
    sentences = ["There is only one hand." if facts["hand_count"] else "There are no hands."]
    if hour and minute:
        sentences.append(f"They belong {place_in_words(hour)} and {place_in_words(minute)}.")
    elif hour or minute:
        sentences.append(f"The {'hour' if hour else 'minute'} hand belongs {place_in_words(hour or minute or 0)}.")
    if facts["writing"]:
        sentences.append("The time may be written out instead.")
    return " ".join(sentences)


def _no_hub(facts: Facts) -> str:
    if facts["one_line"]:
        return "One line joins the two numerals, where two hands should meet in the middle."
    return "The hands start out among the numerals, and not in the middle."


def _wrong_hand(hand: str, facts: Facts) -> str:
    due = place_in_words(facts["target_place"])
    if facts["shared_place"] and facts["shared_place"] != facts["target_place"]:
        return f"Both hands point {place_in_words(facts['shared_place'], 'near')}. The {hand} belongs {due}."
    return f"The {hand} points {place_in_words(facts['place'])}. It belongs {due}."


def _not_a_clock(facts: Facts) -> str:
    return "Nothing was drawn." if facts.get("no_attempt") else "The drawing does not look like a clock."


_SENTENCES: dict[str, str | Callable[[Facts], str]] = {
    Code.NOT_A_CLOCK: _not_a_clock,
    Code.OMITTED_NUMERALS: _omitted,
    Code.REPEATED_NUMERALS: _repeated,
    Code.NUMERALS_BEYOND_TWELVE: _beyond_twelve,
    Code.ILLEGIBLE_NUMERALS: partial(_said_of, "illegible"),
    Code.COUNTER_CLOCKWISE: "The numerals run counter-clockwise.",
    Code.NUMERALS_OUT_OF_ORDER: partial(_said_of, "out of order"),
    Code.UNEVEN_SPACING: _spacing,
    Code.EMPTY_SIDE: lambda facts: (
        f"The {side_in_words(facts['middle_deg'], facts['arc_deg'])} side of the dial is empty."
    ),
    Code.TURNED_DIAL: lambda facts: f"The dial is turned by {facts['turn_deg']:.0f}°, so the 12 is not at the top.",
    Code.NO_CIRCLE: "No circle was drawn.",
    Code.REPEATED_CIRCLE: "The circle is drawn again and again.",
    Code.NUMERALS_OUTSIDE: partial(_said_of, "outside the circle"),
    Code.NUMERALS_INVERTED: partial(_said_of, "sideways or upside down"),
    Code.SPOKES: "Spokes were drawn to place the numerals.",
    Code.MISSING_HANDS: _missing_hands,
    Code.EXTRA_HANDS: "There are more than two hands.",
    Code.NO_HUB: _no_hub,
    Code.WRONG_HOUR_HAND: partial(_wrong_hand, "hour hand"),
    Code.WRONG_MINUTE_HAND: partial(_wrong_hand, "minute hand"),
}
