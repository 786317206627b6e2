"""Each criterion's name, and a sentence with what was measured and its limit."""

from collections.abc import Callable, Iterable
from functools import partial

from cdt_core.clock.codes import CriterionCode as Code
from cdt_core.clock.elements import turn_between
from cdt_core.clock.statements import Criterion, Outcome
from cdt_core.wording.phrases import Facts, counted, facts_of, listed, place_in_words

OUTCOME_WORDS = {"met": "Met", "minor": "Minor fault", "failed": "Not met", "not_applicable": "Not measured"}
# These are in the JSON, where programs may rely on them.
CRITERION_NAMES: dict[str, str] = {
    Code.LOOKS_LIKE_A_CLOCK: "Looks like a clock",
    Code.ALL_NUMERALS_PRESENT: "All numerals present",
    Code.NO_EXTRA_NUMERALS: "No extra numerals",
    Code.CLOCKWISE_ORDER: "Clockwise order",
    Code.SPACING: "Spacing",
    Code.TWELVE_AT_THE_TOP: "12 at the top",
    Code.NUMERALS_INSIDE_AND_UPRIGHT: "Numerals inside and upright",
    Code.NO_GUIDE_SPOKES: "No guide spokes",
    Code.NO_SEVERE_DISORDER: "No severe disorder",
    Code.TWO_HANDS: "Two hands",
    Code.HANDS_START_AT_A_HUB: "Hands start at a hub",
    Code.HOUR_HAND: "Hour hand",
    Code.MINUTE_HAND: "Minute hand",
    Code.ONE_CIRCLE: "Circle not repeated",
    Code.NUMERALS_FOUND: "Numerals found",
    Code.NUMERALS_IN_THEIR_BOX: "Numerals in their box",
    Code.VERTICAL_SYMMETRY: "Vertical symmetry",
    Code.HORIZONTAL_SYMMETRY: "Horizontal symmetry",
    Code.EVEN_SPACING: "Even spacing",
    Code.TOTAL_POINTS: "Total points",
    Code.HANDS: "Hands",
    Code.NO_OTHER_FAULT: "No other fault",
}
_TOO_FEW = "There are too few numerals to measure: 0 points."


def criterion_name(criterion: Criterion) -> str:
    return CRITERION_NAMES.get(criterion.code, criterion.code)


def outcome_in_words(criterion: Criterion) -> str:
    """It is no verdict on the patient while the reading is in doubt."""
    facts = criterion.values
    in_doubt = facts.get("in_doubt") and not facts.get("by_clinician") and criterion.outcome != "not_applicable"
    return f"{OUTCOME_WORDS[criterion.outcome]}, as read" if in_doubt else OUTCOME_WORDS[criterion.outcome]


def faults_first(criteria: Iterable[Criterion]) -> list[Criterion]:
    order = ("failed", "minor", "met", "not_applicable")
    return sorted(criteria, key=lambda criterion: order.index(criterion.outcome))


def criterion_detail(criterion: Criterion) -> str:
    if criterion.stored_text:
        return criterion.stored_text
    if criterion.values.get("overridden"):
        return "What the rules measured is set aside by the clinician's override."
    if criterion.values.get("by_clinician"):
        points = f": {counted(int(criterion.number('points')), 'point')}" if "points" in criterion.values else ""
        return f"As the clinician judged it, in place of what the rules measured{points}."
    detail = _DETAILS[criterion.code](facts_of(criterion), criterion.outcome)
    return f"This rests on a reading that is in doubt. {detail}" if criterion.values.get("in_doubt") else detail


def _resemblance(facts: Facts, _: Outcome) -> str:
    face = "a face" if facts["has_face"] else "no face"
    return (
        f"Found: {face}, {counted(facts['legible_count'], 'legible numeral')} and "
        f"{counted(facts['hand_count'], 'hand')}. A clock needs {facts['fewest_numerals']} numerals, or a face with a "
        "hand."
    )


def _all_present(facts: Facts, _: Outcome) -> str:
    found = f"{facts['found_count']} of the numerals 1 to 12 were found; all 12 are needed."
    if facts["omitted"] and facts["found_count"]:
        return f"{found} Missing: the {listed(facts['omitted'])}."
    return found


def _no_extras(facts: Facts, _: Outcome) -> str:
    faults = []
    if facts["repeated"]:
        faults.append(f"Repeated: the {listed(sorted(set(facts['repeated'])))}.")
    if facts["beyond_twelve"]:
        faults.append(f"Beyond 12: the {listed(facts['beyond_twelve'])}.")
    if facts["illegible_count"]:
        faults.append(f"Illegible numerals: {facts['illegible_count']}.")
    return f"{' '.join(faults) or 'No numeral is repeated, beyond 12 or illegible.'} None is allowed."


def _order(facts: Facts, outcome: Outcome) -> str:
    if outcome == "not_applicable":
        return f"Fewer than {facts['min_numerals']} numerals were found, so they have no order."
    if facts["counter_clockwise"]:
        return "The numerals run counter-clockwise; they must run clockwise."
    if facts["out_of_order_count"]:
        return f"Numerals out of their clockwise order: {facts['out_of_order_count']}. None is allowed."
    return "The numerals run clockwise, and none is out of order."


def _spacing(facts: Facts, outcome: Outcome) -> str:
    if outcome == "not_applicable":
        return f"Spacing needs at least {facts['min_numerals']} numerals, in order."
    grade = {"met": "even", "minor": "mildly uneven", "failed": "clearly poor"}[outcome]
    return (
        f"The spacing is {grade}: numerals lie up to {facts['offset_deg']:.0f}° from their places (even up to "
        f"{facts['mild_offset_deg']:g}°), or {facts['displacement_deg']:.0f}° allowing for the dial's turn (poor "
        f"over {facts['poor_displacement_deg']:g}°), and the widest gap is "
        f"{facts['widest_gap_deg']:.0f}° (poor over {facts['poor_gap_deg']:g}°)."
    )


def _twelve_at_the_top(facts: Facts, outcome: Outcome) -> str:
    if "poor_displacement_deg" in facts:
        return "The numerals lie too far from an even dial for its turn to be told."
    if outcome == "not_applicable":
        return f"The dial's turn needs at least {facts['min_numerals']} numerals, in order."
    return (
        f"The dial is turned by {facts['turn_deg']:.0f}° (a minor fault over {facts['mild_askew_deg']:g}°, "
        f"disorganisation over {facts['poor_askew_deg']:g}°)."
    )


def _inside_and_upright(facts: Facts, _: Outcome) -> str:
    counts = (
        f"Numerals outside the circle: {facts['outside_count']} (a minor fault from {facts['fewest_outside']}). "
        f"Numerals on their side or inverted: {facts['inverted_count']} (a minor fault from "
        f"{facts['fewest_inverted']})."
    )
    return counts if facts["has_face"] else f"No circle was drawn, which is a minor fault. {counts}"


def _spokes(facts: Facts, _: Outcome) -> str:
    subject = "Spokes" if facts["spokes"] else "No spokes"
    return f"{subject} were drawn to place the numerals. Spokes are a minor fault; tick marks are none."


def _severity(facts: Facts, _: Outcome) -> str:
    faulty = f"{facts['faulty_count']} or more" if facts.get("at_least") else facts["faulty_count"]
    return (
        f"Kinds of error on the dial: {facts['kind_count']}; numerals at fault: {faulty}. "
        f"Disorganisation is severe from {facts['severe_kinds']} kinds, or from {facts['severe_numerals']} numerals "
        "with the time wrong."
    )


def _two_hands(facts: Facts, _: Outcome) -> str:
    count = facts["hand_count"]
    if count == 2:
        return "Two hands were found, as are needed."
    if count > 2:
        return f"{count} hands were found where two are needed; the best two are judged."
    missing = "Only one hand was found; two are needed." if count else "No hands were found; two are needed."
    return f"{missing} The time may be written out instead." if facts["writing"] else missing


def _hub(facts: Facts, outcome: Outcome) -> str:
    if outcome == "not_applicable":
        return "There are no hands to measure."
    if facts["one_line"]:
        return "One line joins the two numerals, where two hands should meet at a hub."
    where = "at a hub" if outcome == "met" else "out among the numerals"
    return (
        f"The hands start {where}, {facts['hub_offset_radii']:.0%} of the way from the centre to the rim (limit "
        f"{facts['hub_distance_radii']:.0%})."
    )


def _aim(hand: str, facts: Facts, outcome: Outcome) -> str:
    """In numerals from its target, since a place such as 11.35 would be read as a time."""
    target = facts["target_place"]
    before, after = (target - facts["first_place"]) % 12, (facts["last_place"] - target) % 12
    due = (
        f"It belongs {place_in_words(target)} of the dial as drawn, from {before:.2f} of a numeral before that to "
        f"{after:.2f} after."
    )
    if outcome == "not_applicable":
        return f"No {hand} was found. {due}"
    error = turn_between(target, facts["place"], 12)
    side = "before" if error < 0 else "after"
    return f"The {hand} points {place_in_words(facts['place'])}, {abs(error):.2f} numerals {side} its place. {due}"


def _one_circle(facts: Facts, outcome: Outcome) -> str:
    if outcome == "not_applicable":
        return "No hand-drawn circle was found."
    return f"The line of the circle goes round {facts['laps']:.1f} times (perseveration from {facts['most_laps']:g})."


def _point_each(verb: str, facts: Facts, _: Outcome) -> str:
    return f"{facts['points']} of the {facts['max_points']} numerals {verb}, for a point each."


def _symmetry(ends: str, facts: Facts, outcome: Outcome) -> str:
    if outcome == "not_applicable":
        return _TOO_FEW
    return (
        f"The line from the {ends} numeral tilts by {facts['tilt_deg']:.1f}° (perfect up to {facts['perfect_deg']:g}°, "
        f"okay up to {facts['okay_deg']:g}°): {facts['points']} of {facts['max_points']} points."
    )


def _even_spacing(facts: Facts, outcome: Outcome) -> str:
    if outcome == "not_applicable":
        return _TOO_FEW
    return (
        f"Distances between neighbouring numerals have a variation coefficient of {facts['variation']:.3f} (perfect "
        f"up to {facts['perfect']:g}, okay up to {facts['okay']:g}): {facts['points']} of {facts['max_points']} points."
    )


def _total(facts: Facts, _: Outcome) -> str:
    return (
        f"The dial earns {facts['points']} of {facts['max_points']} points. Scores 1 to 5 need "
        f"{listed(facts['min_points_by_score'])}."
    )


def _hand_angles(facts: Facts, outcome: Outcome) -> str:
    cap = f"so the score is {facts['best_score']} at best."
    if facts["hour_error_deg"] is None:
        return f"Hands found: {facts['hand_count']} of 2, {cap}"
    grade = {"met": "perfect", "minor": "okay", "failed": "outside the limits"}[outcome]
    return (
        f"The hands are {facts['hour_error_deg']:.0f}° and {facts['minute_error_deg']:.0f}° from "
        f"{facts['hour']}:{facts['minute']:02} (perfect up to {facts['perfect_deg']:g}°, okay up to "
        f"{facts['okay_deg']:g}°): {grade}, {cap}"
    )


_DETAILS: dict[str, Callable[[Facts, Outcome], str]] = {
    Code.LOOKS_LIKE_A_CLOCK: _resemblance,
    Code.ALL_NUMERALS_PRESENT: _all_present,
    Code.NO_EXTRA_NUMERALS: _no_extras,
    Code.CLOCKWISE_ORDER: _order,
    Code.SPACING: _spacing,
    Code.TWELVE_AT_THE_TOP: _twelve_at_the_top,
    Code.NUMERALS_INSIDE_AND_UPRIGHT: _inside_and_upright,
    Code.NO_GUIDE_SPOKES: _spokes,
    Code.NO_SEVERE_DISORDER: _severity,
    Code.TWO_HANDS: _two_hands,
    Code.HANDS_START_AT_A_HUB: _hub,
    Code.HOUR_HAND: partial(_aim, "hour hand"),
    Code.MINUTE_HAND: partial(_aim, "minute hand"),
    Code.ONE_CIRCLE: _one_circle,
    Code.NUMERALS_FOUND: partial(_point_each, "were found"),
    Code.NUMERALS_IN_THEIR_BOX: partial(_point_each, "lie in their box"),
    Code.VERTICAL_SYMMETRY: partial(_symmetry, "topmost to the bottommost"),
    Code.HORIZONTAL_SYMMETRY: partial(_symmetry, "leftmost to the rightmost"),
    Code.EVEN_SPACING: _even_spacing,
    Code.TOTAL_POINTS: _total,
    Code.HANDS: _hand_angles,
}
