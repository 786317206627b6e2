"""The Shulman rubric's rules for the hands."""

from cdt_core.clock.codes import CriterionCode, DoubtCode
from cdt_core.clock.elements import turn_between
from cdt_core.clock.measures import Aim, HandMeasures, Measures, Window
from cdt_core.clock.statements import Doubt
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.ruling import Level, Ruling, not_measured, ruling

# Hands whose targets are within this many numerals could be drawn one upon the other.
MAX_HIDING_NUMERALS = 1


def hand_rulings(measures: Measures, limits: Limits) -> list[Ruling]:
    hands = measures.hands
    return [
        _two_hands(measures),
        _start_at_a_hub(hands, limits),
        _aim(CriterionCode.HOUR_HAND, DoubtCode.HOUR_HAND_NEAR_LIMIT, hands.hour, hands.hour_window, limits),
        _aim(CriterionCode.MINUTE_HAND, DoubtCode.MINUTE_HAND_NEAR_LIMIT, hands.minute, hands.minute_window, limits),
    ]


def _two_hands(measures: Measures) -> Ruling:
    hands, code = measures.hands, CriterionCode.TWO_HANDS
    values = {"hand_count": hands.count, "writing": measures.writing}
    if hands.extra:
        tips = tuple(hand.tip for hand in hands.extra)
        return ruling(code, Level.MINOR, values, spots=tips, close_call=Doubt(DoubtCode.EXTRA_HAND, spots=tips))
    if hands.count == 2:
        return ruling(code, Level.FLAWLESS, values)
    close_call = None
    targets_apart = abs(turn_between(hands.hour_window.target, hands.minute_window.target, 12))
    if hands.count == 1 and targets_apart <= MAX_HIDING_NUMERALS:
        close_call = Doubt(DoubtCode.HIDDEN_HAND, spots=(hands.aims[0].hand.tip,))
    return ruling(code, Level.TIME_WRONG, values, close_call=close_call)


def _start_at_a_hub(hands: HandMeasures, limits: Limits) -> Ruling:
    code, limit = CriterionCode.HANDS_START_AT_A_HUB, {"hub_distance_radii": limits.hub_distance}
    if not hands.aims:
        return not_measured(code, limit)
    hub = (hands.aims[0].hand.base,)
    joins_the_numerals = hands.one_line and hands.right
    values = {"hub_offset_radii": hands.hub_offset_radii, "one_line": joins_the_numerals}
    if joins_the_numerals:
        return ruling(code, Level.TIME_WRONG, values, limit, hub, Doubt(DoubtCode.ONE_LINE, spots=hub))
    level = Level.TIME_WRONG if hands.hub_offset_radii > limits.hub_distance else Level.FLAWLESS
    close = abs(hands.hub_offset_radii / limits.hub_distance - 1) < limits.spacing_close_call
    return ruling(code, level, values, limit, hub, Doubt(DoubtCode.HUB_NEAR_LIMIT, spots=hub) if close else None)


def _aim(code: CriterionCode, near_limit: DoubtCode, aim: Aim | None, window: Window, limits: Limits) -> Ruling:
    allowed = {
        "target_place": window.target,
        "first_place": (window.target - window.before) % 12 or 12,
        "last_place": (window.target + window.after) % 12 or 12,
    }
    if aim is None:
        return not_measured(code, allowed)
    values, tip = {"place": aim.place}, (aim.hand.tip,)
    close = abs(aim.margin_numerals) < limits.hand_close_call
    close_call = Doubt(near_limit, values, allowed, tip) if close else None
    return ruling(code, Level.FLAWLESS if aim.right else Level.TIME_WRONG, values, allowed, tip, close_call)
