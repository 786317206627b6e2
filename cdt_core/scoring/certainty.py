"""Telling the faults that the patient surely made from those that a misreading could have made."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from cdt_core.clock.codes import DoubtCode, FaultCode
from cdt_core.clock.elements import HOURS, Numeral, turn_between
from cdt_core.clock.statements import Doubt, Fault
from cdt_core.scoring.completeness import hours_of, of_the_whole_picture
from cdt_core.scoring.faults import numerals_at
from cdt_core.scoring.judged import OF_THE_HANDS
from cdt_core.scoring.listed_faults import BY_NUMERAL
from cdt_core.scoring.trust import Trust

# These hold whatever the numerals' values are.
_WHATEVER_THE_VALUES = (
    FaultCode.NOT_A_CLOCK,
    FaultCode.NO_CIRCLE,
    FaultCode.REPEATED_CIRCLE,
    FaultCode.SPOKES,
    FaultCode.EMPTY_SIDE,
    FaultCode.MISSING_HANDS,
    FaultCode.EXTRA_HANDS,
    FaultCode.NO_HUB,
)
_SAME_PLACE_NUMERALS = 0.75
_UNREAD_HAND_INK = (DoubtCode.STRAY_HAND_INK, DoubtCode.UNEXPLAINED_INK, DoubtCode.STRAY_OTHER_INK)


@dataclass(frozen=True)
class Otherwise:
    """The faults that the clock has if `doubt` is borne out."""

    doubt: Doubt
    faults: Sequence[Fault]

    def bears_out(self, fault: Fault) -> bool:
        """Whether it has that fault, with as many hands and with the hand at about the same place."""
        for one in self.faults:
            if one.code == fault.code and one.values.get("hand_count") == fault.values.get("hand_count"):
                if "place" not in fault.values:
                    return True
                return abs(turn_between(one.number("place"), fault.number("place"), 12)) <= _SAME_PLACE_NUMERALS
        return False

    def numerals_named(self, code: str) -> set[int | None]:
        return {value for fault in self.faults if fault.code == code for value in fault.numerals}


@dataclass(frozen=True)
class Grounds:
    """What a fault is held against: the other plausible readings, and the best that unread ink could make of it.

    `trusted_faults` are those that the trusted numerals show by themselves.
    """

    trust: Trust
    rivals: Sequence[Otherwise]
    best_cases: Sequence[Otherwise]
    trusted_faults: Sequence[Fault]


def with_certainty(faults: Iterable[Fault], grounds: Grounds) -> tuple[Fault, ...]:
    """The sure ones first. A fault that names several numerals is split if only some of them are sure."""
    parts = [part for fault in faults for part in _by_certainty(fault, grounds)]
    return tuple(sorted(parts, key=lambda fault: not fault.sure))


def _by_certainty(fault: Fault, grounds: Grounds) -> Iterable[Fault]:
    if fault.added:
        return [fault]
    if fault.code == FaultCode.NOT_A_CLOCK:
        return [fault]  # it says only how the drawing looks, and is always flagged
    if doubt := of_the_whole_picture(grounds.trust.reading):
        return [replace(fault, doubt=doubt)]
    if fault.code == FaultCode.OMITTED_NUMERALS:
        return _split_omitted(fault, grounds)
    if fault.code in BY_NUMERAL:
        return _split_by_numeral(fault, grounds)
    return [replace(fault, doubt=_doubt_about(fault, grounds))]


def _split_omitted(fault: Fault, grounds: Grounds) -> Iterator[Fault]:
    by_doubt: dict[Doubt | None, list[int]] = {}
    for index, value in enumerate(cast(tuple[int, ...], fault.numerals)):
        doubt = grounds.trust.illegible or _rival_without(value, fault, grounds) or grounds.trust.may_be_there(value)
        by_doubt.setdefault(doubt, []).append(index)
    for doubt, indices in by_doubt.items():
        numerals = tuple(fault.numerals[index] for index in indices)
        spots = tuple(fault.spots[index] for index in indices)
        yield replace(fault, values={**fault.values, "numerals": numerals}, spots=spots, doubt=doubt)


def _split_by_numeral(fault: Fault, grounds: Grounds) -> Iterator[Fault]:
    numerals = numerals_at(fault.spots, grounds.trust.reading)
    by_doubt: dict[Doubt | None, list[Numeral]] = {}
    for numeral in numerals:
        by_doubt.setdefault(_doubt_about_numeral(numeral, numerals, fault, grounds), []).append(numeral)
    for doubt, some in by_doubt.items():
        values = tuple(sorted((numeral.value for numeral in some), key=lambda value: value or 0))
        spots = tuple(one.centre for one in some)
        yield replace(fault, values={**fault.values, "numerals": values}, spots=spots, doubt=doubt)


def _doubt_about_numeral(numeral: Numeral, named: list[Numeral], fault: Fault, grounds: Grounds) -> Doubt | None:
    doubts = grounds.trust.doubts
    if numeral in doubts:
        return doubts[numeral]
    if not any(one.code == fault.code and numeral.centre in one.spots for one in grounds.trusted_faults):
        # It is itself sure, but is repeated or out of order only against numerals that are not.
        twins = [one for one in named if one.value == numeral.value and numeral.value in HOURS]
        return next((doubts[one] for one in (*twins, *doubts) if one in doubts), None)
    return _rival_without(numeral.value, fault, grounds)


def _rival_without(value: int | None, fault: Fault, grounds: Grounds) -> Doubt | None:
    return next((rival.doubt for rival in grounds.rivals if value not in rival.numerals_named(fault.code)), None)


def _doubt_about(fault: Fault, grounds: Grounds) -> Doubt | None:
    """For a fault of the clock as a whole, or of a hand."""
    trust = grounds.trust
    if trust.illegible and fault.code not in _WHATEVER_THE_VALUES:
        return trust.illegible
    others = [*grounds.rivals, *grounds.best_cases] if fault.code in OF_THE_HANDS else grounds.rivals
    for other in others:
        if not other.bears_out(fault):
            return other.doubt
    # Where hands with no hub point is not clear, and one such line may be no hand, or two.
    rests_on_the_hub = "place" in fault.values or (fault.code in OF_THE_HANDS and len(trust.reading.hands) == 1)
    if rests_on_the_hub and any(one.code == FaultCode.NO_HUB for one in grounds.trusted_faults):
        return Doubt(DoubtCode.NO_HUB_TO_POINT_FROM)
    if fault.code == FaultCode.COUNTER_CLOCKWISE and all(one.code != fault.code for one in grounds.trusted_faults):
        return next(iter(trust.doubts.values()), None)
    if fault.code in (FaultCode.MISSING_HANDS, FaultCode.NO_CIRCLE):
        unread = (doubt for doubt in trust.reading.doubts if doubt.code in _UNREAD_HAND_INK)
        return next((doubt for doubt in unread if hours_of(doubt, "inner_hours")), None)
    return None
