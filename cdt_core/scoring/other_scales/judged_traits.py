"""A clock's traits once a clinician has judged its faults, so that no scale contradicts the list."""

from dataclasses import replace
from itertools import product
from typing import Any

from cdt_core.clock.codes import CriterionCode, FaultCode
from cdt_core.scoring.judged import OF_THE_HANDS, Judged
from cdt_core.scoring.other_scales.traits import Traits

# For each trait that the judgements bear on, the values that it could have, likeliest first.
Options = dict[str, tuple[Any, ...]]

_COUNTING = (
    FaultCode.OMITTED_NUMERALS,
    FaultCode.REPEATED_NUMERALS,
    FaultCode.NUMERALS_BEYOND_TWELVE,
    FaultCode.ILLEGIBLE_NUMERALS,
)
_ORDER = (FaultCode.COUNTER_CLOCKWISE, FaultCode.NUMERALS_OUT_OF_ORDER)
_PLACING = (FaultCode.UNEVEN_SPACING, FaultCode.TURNED_DIAL, FaultCode.EMPTY_SIDE)
_WRONG_HANDS = (FaultCode.WRONG_HOUR_HAND, FaultCode.WRONG_MINUTE_HAND, CriterionCode.HANDS)
_EITHER = (True, False)


def judged_traits(read: Traits, judged: Judged) -> list[Traits]:
    """Several, where the list of faults does not tell a trait: two hands that were not read may have any lengths."""
    options = _of_the_face(read, judged) | _of_the_numerals(read, judged)
    if judged.touches(*OF_THE_HANDS):
        options |= _of_the_hands(read, judged)
    return [replace(read, **dict(zip(options, values, strict=True))) for values in product(*options.values())]


def _of_the_face(read: Traits, judged: Judged) -> Options:
    if judged.has(FaultCode.NO_CIRCLE):
        return {"face_present": (False,), "face_printed": (False,), "closed_and_round": (False,)}
    if judged.touches(FaultCode.NO_CIRCLE) and not read.face_present:
        return {"face_present": (True,), "closed_and_round": _EITHER}
    return {}


def _of_the_numerals(read: Traits, judged: Judged) -> Options:
    options: Options = {}
    if judged.touches(*_COUNTING):
        options["each_once"] = (not judged.has(*_COUNTING),)
        if not judged.has(FaultCode.OMITTED_NUMERALS):
            options["has_numerals"] = (True,)
    if judged.touches(*_ORDER):
        options["in_order"] = (not judged.has(*_ORDER),)
        options["counter_clockwise"] = (judged.has(FaultCode.COUNTER_CLOCKWISE),)
    # If numerals were overlooked or misread, what was measured against their placing may be false too.
    struck = {fault.code for fault in judged.before} - {fault.code for fault in judged.faults}
    if not struck.isdisjoint((FaultCode.OMITTED_NUMERALS, *_ORDER)):
        if not read.anchors_in_place:
            options["anchors_in_place"] = (True,) if read.evenly_placed else _EITHER
        if not (read.evenly_placed or judged.has(*_PLACING)):
            options["evenly_placed"] = _EITHER
            options["grossly_misplaced"] = _EITHER if read.grossly_misplaced else (False,)
    if judged.touches(*_PLACING):
        is_even = not judged.has(*_PLACING)
        options["evenly_placed"] = (is_even,)
        options["grossly_misplaced"] = (any(one.code in _PLACING and not one.minor for one in judged.faults),)
        options["anchors_in_place"] = (True,) if is_even or read.anchors_in_place else _EITHER
    if judged.touches(FaultCode.NUMERALS_OUTSIDE):
        is_inside = not judged.has(FaultCode.NUMERALS_OUTSIDE)
        options |= {"all_inside": (is_inside,), "all_outside": (read.all_outside and not is_inside,)}
    return options


def _of_the_hands(read: Traits, judged: Judged) -> Options:
    missing = [int(one.number("hand_count")) for one in judged.faults if one.code == FaultCode.MISSING_HANDS]
    count = min(missing, default=3 if judged.has(FaultCode.EXTRA_HANDS) else 2)
    has_hub = not judged.has(FaultCode.NO_HUB)
    wrong_count = sum(fault.code in _WRONG_HANDS for fault in judged.faults)
    options: Options = {
        "hand_count": (count,),
        "right_hand_count": (max(min(count, 2) - wrong_count, 0) if has_hub else 0,),
        "slightly_off": (False, True) if wrong_count and has_hub else (False,),
        "far_off": _EITHER if wrong_count and has_hub else (not has_hub,),
    }
    if count < 2:
        options["hour_hand_shorter"] = (False,)
    elif read.hand_count < 2:
        options["hour_hand_shorter"] = options["hub_central"] = _EITHER
    if judged.touches(FaultCode.NO_HUB):
        options["hub_central"] = (has_hub,)
    return options
