"""The five points of the clock in Addenbrooke's Cognitive Examination III."""

from cdt_core.clock.assessment import ScaleItem
from cdt_core.scoring.other_scales.traits import Traits


def items(clock: Traits) -> list[ScaleItem]:
    return [
        clock.face_item("ace3_circle", int(clock.closed_and_round), 1),
        clock.item("ace3_numerals", _numerals(clock), 2, "each_once", "all_inside", "in_order", "evenly_placed"),
        clock.item("ace3_hands", _hands(clock), 2, "time_right", "hour_hand_shorter"),
    ]


def _numerals(clock: Traits) -> int:
    if not clock.each_once:
        return 0
    return 2 if clock.all_inside and clock.in_order and clock.evenly_placed else 1


def _hands(clock: Traits) -> int:
    if clock.time_right:
        return 2 if clock.hour_hand_shorter else 1
    one_right_in_numeral_and_length = clock.hand_count == 2 and clock.right_hand_count == 1 and clock.hour_hand_shorter
    return int(one_right_in_numeral_and_length)
