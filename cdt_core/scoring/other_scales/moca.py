"""The three points of the MoCA's clock."""

from cdt_core.clock.assessment import ScaleItem
from cdt_core.scoring.other_scales.traits import Traits


def items(clock: Traits) -> list[ScaleItem]:
    on_one_side_of_the_rim = clock.all_inside or clock.all_outside
    numerals = clock.each_once and clock.in_order and not clock.grossly_misplaced and on_one_side_of_the_rim
    hands = clock.has_numerals and clock.time_right and clock.hour_hand_shorter and clock.hub_central
    return [
        clock.face_item("moca_contour", int(clock.closed_and_round), 1),
        clock.item("moca_numerals", int(numerals), 1, "each_once", "in_order", "grossly_misplaced", "all_inside"),
        clock.item("moca_hands", int(hands), 1, "has_numerals", "time_right", "hour_hand_shorter", "hub_central"),
    ]
