"""The other scales and their items, in our own words."""

from collections.abc import Iterable

from cdt_core.clock.assessment import ScaleItem
from cdt_core.clock.other_scales import SHULMAN, ScaleTotal
from cdt_core.clock.time import ClockTime
from cdt_core.wording.phrases import range_in_words

SCALE_NAMES = {
    "mini_cog": "Mini-Cog",
    "moca": "MoCA",
    "ace3": "ACE-III",
    "rouleau": "Rouleau",
    "sunderland": "Sunderland",
}
HEADLINE_NAMES = {SHULMAN: "Shulman", **SCALE_NAMES}
WHAT_THE_SCALES_ARE = (
    "The clock is one item of three screens for dementia: the Mini-Cog, the Montreal Cognitive Assessment (MoCA) and "
    "Addenbrooke's Cognitive Examination (ACE-III). Rouleau's and Sunderland's scales give it up to 10 points."
)
# What is said of each trait when it holds, and when it does not.
_TRAITS = {
    "closed_and_round": ("a closed, roughly round outline", "no closed, roughly round outline"),
    "has_numerals": ("there are numerals", "next to no numerals"),
    "each_once": ("1 to 12 once each", "numerals missing or added"),
    "in_order": ("in clockwise order", "not in clockwise order"),
    "evenly_placed": ("evenly placed", "not evenly placed"),
    "grossly_misplaced": ("grossly misplaced", "not grossly misplaced"),
    "anchors_in_place": ("12, 3, 6 and 9 in their places", "12, 3, 6 and 9 not all in their places"),
    "all_inside": ("inside the circle", "several outside the circle"),
    "time_right": ("two hands on the right numerals", "the time not rightly shown"),
    "slightly_off": ("a hand only slightly off", ""),
    "far_off": ("a hand far off", ""),
    "hour_hand_shorter": ("hour hand clearly shorter", "no clearly shorter hour hand"),
    "hub_central": ("meeting near the centre", "not meeting near the centre"),
}
_LEFT_OUT = {
    "override": "They follow the list of faults, and the clinician overrode the score without changing that.",
    "judgement": "We cannot tell which of their items the clinician's own finding bears on.",
}


def why_left_out(items: Iterable[ScaleItem]) -> str:
    """Empty if the other scales can be given."""
    cause = next((item.left_out for item in items if item.left_out), None)
    return f"The other scales are left out. {_LEFT_OUT[cause]}" if cause else ""


def scale_name(total: ScaleTotal) -> str:
    return f"{SCALE_NAMES[total.code]} clock"


def scale_points(total: ScaleTotal, time: ClockTime) -> str:
    """With its items' points if it has several, and its usual time if `time` is another."""
    words = points_in_words(total)
    if len(total.items) > 1:
        words += f" ({', '.join(f'{item_name(item)} {points_in_words(item)}' for item in total.items)})"
    if time != total.usual_time:
        words += f", at {time} and not its usual {total.usual_time}"
    return words


def headline_in_words(total: ScaleTotal, time: ClockTime) -> str:
    """With the scale's direction, since Shulman's score stands beside it and runs the other way."""
    return f"{scale_name(total)} {points_in_words(total)} ({headline_caveats(total, time)})"


def headline_caveats(total: ScaleTotal, time: ClockTime) -> str:
    unusual = f"; at {time} and not its usual {total.usual_time}" if time != total.usual_time else ""
    return f"higher is better; unofficial{unusual}"


def item_name(item: ScaleItem) -> str:
    return item.code.rpartition("_")[2]


def points_in_words(scored: ScaleItem | ScaleTotal) -> str:
    if scored.points_range is None:
        return "not scorable"
    return f"{range_in_words(*scored.points_range)} of {scored.out_of}"


def scale_grounds(total: ScaleTotal) -> str:
    return " ".join(f"{item_name(item).capitalize()}: {_grounds(item)}." for item in total.items)


def _grounds(item: ScaleItem) -> str:
    if item.points is None:
        return "the circle was printed, not drawn"
    phrases = []
    for trait, holds in item.checks.items():
        if_so, if_not = _TRAITS.get(trait, (trait, ""))
        phrases.append(if_so if holds else if_not)
    if item.other_points:
        phrases.append("the reading is in doubt")
    return "; ".join(filter(None, phrases))
