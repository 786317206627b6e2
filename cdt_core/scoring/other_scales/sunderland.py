"""The scale of Sunderland et al. 1989: 6 to 10 by the hands if the dial is intact, and else 1 to 5."""

from cdt_core.clock.assessment import ScaleItem
from cdt_core.scoring.other_scales.traits import Traits


def items(clock: Traits) -> list[ScaleItem]:
    of_the_dial = ("each_once", "in_order", "all_inside", "grossly_misplaced")
    if clock.each_once and clock.in_order and clock.all_inside and not clock.grossly_misplaced:
        return [clock.item("sunderland_clock", _by_hands(clock), 10, *of_the_dial, "time_right", "far_off")]
    return [clock.item("sunderland_clock", _by_dial(clock), 10, *of_the_dial)]


def _by_hands(clock: Traits) -> int:
    if clock.hand_count != 2:
        return 6
    if clock.time_right:
        return 10
    if clock.slightly_off:
        return 9
    return 7 if clock.far_off else 8


def _by_dial(clock: Traits) -> int:
    if not clock.has_numerals:
        return 2 if clock.face_present else 1
    apart_from_the_face = clock.all_outside or not clock.face_present
    if apart_from_the_face and not clock.hand_count:
        return 3
    only_bunched_or_reversed = clock.each_once and clock.all_inside and (clock.in_order or clock.counter_clockwise)
    return 5 if only_bunched_or_reversed else 4
