"""The ten points of Rouleau et al. 1992."""

from cdt_core.clock.assessment import ScaleItem
from cdt_core.scoring.other_scales.traits import Traits


def items(clock: Traits) -> list[ScaleItem]:
    of_numerals = ("each_once", "in_order", "all_inside", "evenly_placed", "grossly_misplaced")
    return [
        clock.face_item("rouleau_face", _face(clock), 2),
        clock.item("rouleau_numerals", _numerals(clock), 4, *of_numerals),
        clock.item("rouleau_hands", _hands(clock), 4, "time_right", "slightly_off", "hour_hand_shorter"),
    ]


def _face(clock: Traits) -> int:
    return 2 if clock.closed_and_round else int(clock.face_present)


def _numerals(clock: Traits) -> int:
    if not clock.has_numerals:
        return 0
    if not clock.each_once:
        return 1 if clock.grossly_misplaced else 2
    if clock.grossly_misplaced or not clock.in_order or not clock.all_inside:
        return 2
    return 4 if clock.evenly_placed else 3


def _hands(clock: Traits) -> int:
    if clock.hand_count != 2:
        # Three or more count as perseveration.
        return int(clock.hand_count == 1)
    if clock.time_right:
        return 4 if clock.hour_hand_shorter else 3
    return 3 if clock.slightly_off else 2
