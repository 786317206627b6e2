"""The smallest change that would improve a score, found by making changes and scoring again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import combinations

from cdt_core.clock.corrections import Correction, PutHand, PutNumeral, Remove, target_of
from cdt_core.clock.elements import HOURS, Hand, Numeral, Point
from cdt_core.clock.measures import HandMeasures, Measures
from cdt_core.clock.reading import Reading
from cdt_core.clock.statements import Statement
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.measure import measure
from cdt_core.scoring.measure_hands import measure_hands
from cdt_core.scoring.ruling import Level
from cdt_core.scoring.scored_reading import SCHEMES

# These keep the number of pairs to try small.
MAX_SURPLUS_TRIED, MAX_OMITTED_TRIED = 4, 2
_HAND_REACH, _NUMERAL_SIZE_RADII = 0.7, 0.2


class MendCode(StrEnum):
    ADD_HAND = auto()
    POINT_HAND = auto()
    CENTRE_HAND = auto()
    REMOVE_EXTRA_HANDS = auto()
    ADD_NUMERALS = auto()
    REMOVE_NUMERAL = auto()
    REPLACE_NUMERAL = auto()
    REORDER_NUMERALS = auto()
    RESPACE_NUMERALS = auto()
    REDRAW_NUMERALS = auto()


@dataclass(frozen=True)
class Mend(Statement):
    """One thing that the patient could have done otherwise."""

    changes: tuple[Correction, ...] = ()


@dataclass(frozen=True)
class Improvement:
    mends: tuple[Mend, ...]
    score: int

    @property
    def changes(self) -> tuple[Correction, ...]:
        return _changes_of(self.mends)


def smallest_improvement(reading: Reading, time: ClockTime, scheme: str, limits: Limits) -> Improvement | None:
    """Of the mends and pairs of mends that lower the score, the one that changes the fewest things."""
    measures = measure(reading, time, limits)
    current = SCHEMES[scheme](measures, limits).score
    if current == Level.FLAWLESS:
        return None
    found = []
    for chosen in _mends_to_try(reading, measures, limits):
        changes = _changes_of(chosen)
        score = SCHEMES[scheme](measure(reading.corrected(changes), time, limits), limits).score
        if score < current:
            found.append(Improvement(chosen, score))
    return min(found, key=lambda one: (len(one.changes), one.score), default=None)


def _mends_to_try(reading: Reading, measures: Measures, limits: Limits) -> Iterator[tuple[Mend, ...]]:
    """Hands are mended after the numerals, since they must point at the numerals as those then stand."""
    of_hands = list(_hand_mends(reading, measures.hands, limits))
    yield from combinations(of_hands, 1)
    yield from combinations(of_hands, 2)
    of_numerals = list(_numeral_mends(reading, measures))
    for mend in of_numerals:
        yield (mend,)
        mended = reading.corrected(mend.changes)
        for of_hand in _hand_mends(mended, measure_hands(mended, measures.time, limits), limits):
            yield mend, of_hand
    for first, second in combinations(of_numerals, 2):
        if set(map(target_of, first.changes)).isdisjoint(map(target_of, second.changes)):
            yield first, second


def _changes_of(mends: tuple[Mend, ...]) -> tuple[Correction, ...]:
    return tuple(change for mend in mends for change in mend.changes)


def _hand_mends(reading: Reading, hands: HandMeasures, limits: Limits) -> Iterator[Mend]:
    hub = reading.face.centre
    roles = [(hands.hour, hands.hour_window), (hands.minute, hands.minute_window)]
    for index, (aim, window) in enumerate(roles):
        if aim is None:
            code, hand_id = MendCode.ADD_HAND, reading.unused_id() + index
        elif not aim.right:
            code, hand_id = MendCode.POINT_HAND, aim.hand.id
        elif not hands.start_at_a_hub(limits.hub_distance):
            code, hand_id = MendCode.CENTRE_HAND, aim.hand.id
        else:
            continue
        drawn = (numeral.centre for numeral in reading.numerals if numeral.value == window.target)
        target = next(drawn, reading.face.home_of(window.target))
        hand = Hand(hand_id, hub, hub.towards(target, _HAND_REACH * hub.distance_to(target)))
        yield Mend(code, {"is_hour_hand": index == 0, "place": window.target}, changes=(PutHand(hand),))
    if hands.extra:
        yield Mend(MendCode.REMOVE_EXTRA_HANDS, changes=tuple(Remove(hand.id) for hand in hands.extra))


def _numeral_mends(reading: Reading, measures: Measures) -> Iterator[Mend]:
    dial = measures.dial
    if dial.omitted:
        added = tuple(_write_in(reading, value, reading.gap_for(value)) for value in dial.omitted)
        yield Mend(MendCode.ADD_NUMERALS, {"numerals": dial.omitted}, changes=added)
    if len(dial.surplus) <= MAX_SURPLUS_TRIED:
        for numeral in dial.surplus:
            yield Mend(MendCode.REMOVE_NUMERAL, {"extra": numeral.value}, changes=(Remove(numeral.id),))
            for value in dial.omitted[:MAX_OMITTED_TRIED]:
                change = PutNumeral(replace(numeral, value=value))
                yield Mend(MendCode.REPLACE_NUMERAL, {"extra": numeral.value, "numeral": value}, changes=(change,))
    if dial.count == len(HOURS) and (dial.out_of_order or dial.counter_clockwise):
        # The first numeral clockwise of the top may be the 1 or the 12.
        renumberings = [_renumbered(reading.clockwise(), first) for first in (1, 12)]
        yield Mend(MendCode.REORDER_NUMERALS, changes=min(renumberings, key=len))
    face, followed = reading.face, _hands_on_an_even_dial(reading, measures.hands)
    if reading.has_whole_dial and not dial.out_of_order and not dial.counter_clockwise:
        moved = [PutNumeral(replace(numeral, centre=face.home_of(numeral.value or 0))) for numeral in reading.numerals]
        yield Mend(MendCode.RESPACE_NUMERALS, changes=(*moved, *followed))
    erased = [Remove(numeral.id) for numeral in reading.numerals]
    rewritten = [_write_in(reading, value, face.home_of(value)) for value in HOURS]
    yield Mend(MendCode.REDRAW_NUMERALS, changes=(*erased, *rewritten, *followed))


def _hands_on_an_even_dial(reading: Reading, hands: HandMeasures) -> list[PutHand]:
    """A hand that pointed at a numeral follows it to its new place."""
    followed = []
    for aim in hands.aims:
        tip = aim.hand.base.towards(reading.face.home_of(aim.place), aim.hand.length)
        followed.append(PutHand(replace(aim.hand, tip=tip)))
    return followed


def _write_in(reading: Reading, value: int, spot: Point) -> PutNumeral:
    size = _NUMERAL_SIZE_RADII * reading.face.radius
    # The first two unused ids are for hands.
    return PutNumeral(Numeral(reading.unused_id() + 2 + value, value, spot, size, size))


def _renumbered(ring: list[Numeral], first: int) -> tuple[Correction, ...]:
    changes = []
    for index, numeral in enumerate(ring):
        value = (first + index) % 12 or 12
        if numeral.value != value:
            changes.append(PutNumeral(replace(numeral, value=value)))
    return tuple(changes)
