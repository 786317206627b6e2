"""The items of the other scales, in our own words."""

from cdt_core.clock.assessment import ScaleItem

_NAMES = {
    "mini_cog_clock": "Mini-Cog clock",
    "moca_contour": "MoCA contour",
    "moca_numerals": "MoCA numerals",
    "moca_hands": "MoCA hands",
}
_CHECKS = {
    "numerals_in_order": "1 to 12 once each, clockwise",
    "hands_on_numerals": "two hands on the right numerals",
    "closed_and_round": "A closed, roughly round outline",
    "numerals_in_place": "1 to 12 once each, in order and about in place",
    "time_right": "Right time",
    "hour_hand_shorter": "hour hand clearly shorter",
    "hub_central": "meeting near the centre",
}


def item_name(item: ScaleItem) -> str:
    return _NAMES.get(item.code, item.code)


def item_points(item: ScaleItem) -> str:
    return "not scorable" if item.points is None else f"{item.points} of {item.out_of}"


def item_detail(item: ScaleItem) -> str:
    if item.points is None:
        return "The circle was printed, not drawn."
    answers = [f"{_CHECKS.get(check, check)}: {'yes' if holds else 'no'}" for check, holds in item.checks.items()]
    return f"{'; '.join(answers)}."
