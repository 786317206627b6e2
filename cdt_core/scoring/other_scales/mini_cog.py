"""The Mini-Cog's clock: all or nothing, whatever the hands' lengths."""

from cdt_core.clock.assessment import ScaleItem
from cdt_core.scoring.other_scales.traits import Traits


def items(clock: Traits) -> list[ScaleItem]:
    dial_right = clock.each_once and clock.in_order and clock.anchors_in_place and not clock.grossly_misplaced
    points = 2 if dial_right and clock.time_right else 0
    grounds = ("each_once", "in_order", "anchors_in_place", "grossly_misplaced", "time_right")
    return [clock.item("mini_cog_clock", points, 2, *grounds)]
