"""The clock items of the Mini-Cog and the MoCA, as we understand them. Neither is official."""

from cdt_core.clock.assessment import ScaleItem
from cdt_core.clock.measures import Measures
from cdt_core.scoring.dial_rules import dial_rulings
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.ruling import Level


def other_scales(measures: Measures, limits: Limits) -> tuple[ScaleItem, ...]:
    dial, hands = measures.dial, measures.hands
    in_order = dial.faulty_count == 0 and not dial.counter_clockwise
    in_place = all(one.level < Level.MODERATE for one in dial_rulings(measures, limits))
    from_a_hub = hands.hub_offset_radii <= limits.hub_distance and not hands.one_line
    time_right = hands.right and hands.count == 2 and from_a_hub
    moca_hands = {
        "time_right": time_right,
        "hour_hand_shorter": hands.length_ratio is not None and hands.length_ratio <= limits.clearly_shorter,
        "hub_central": hands.hub_offset_radii <= limits.moca_hub_distance,
    }
    return (
        _all_or_nothing("mini_cog_clock", 2, {"numerals_in_order": in_order, "hands_on_numerals": time_right}),
        _moca_contour(measures, limits),
        _all_or_nothing("moca_numerals", 1, {"numerals_in_place": in_place}),
        _all_or_nothing("moca_hands", 1, moca_hands),
    )


def _all_or_nothing(code: str, worth: int, checks: dict[str, bool]) -> ScaleItem:
    return ScaleItem(code, worth if all(checks.values()) else 0, worth, checks)


def _moca_contour(measures: Measures, limits: Limits) -> ScaleItem:
    face = measures.face
    if face.kind == "printed":
        return ScaleItem("moca_contour", None, 1)
    closed = face.kind == "drawn" and face.closure >= limits.contour_closure
    is_round = face.aspect >= limits.contour_aspect and face.wobble <= limits.contour_wobble
    return _all_or_nothing("moca_contour", 1, {"closed_and_round": closed and is_round})
