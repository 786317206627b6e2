"""The smallest change that would improve a score, found by making changes and scoring again."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from cdt_core.clock.corrections import Correction, PutHand, PutNumeral, Remove, target_of
from cdt_core.clock.elements import Hand, Numeral, Point
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.dial import measure_dial
from cdt_core.scoring.hands import measure_hands
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.rule import listed, place_in_words
from cdt_core.scoring.schemes import SCHEMES


@dataclass(frozen=True)
class Improvement:
    sentence: str
    score: int
    changes: tuple[Correction, ...]


_Mend = tuple[str, list[Correction]]


def smallest_improvement(reading: Reading, time: ClockTime, scheme: str, limits: Limits) -> Improvement | None:
    """Of the mends and pairs of mends that lower the score, the one that changes the fewest things."""
    current = SCHEMES[scheme](reading, time, limits).score
    mends = [*_hand_mends(reading, time, limits), *_numeral_mends(reading)]
    found = []
    for chosen in [*combinations(mends, 1), *combinations(mends, 2)] if current > 1 else []:
        changes = tuple(change for _, some in chosen for change in some)
        if len(set(map(target_of, changes))) < len(changes):
            continue
        score = SCHEMES[scheme](reading.corrected(changes), time, limits).score
        if score < current:
            sentence = f"With {' and '.join(words for words, _ in chosen)}, this scores {score}."
            found.append(Improvement(sentence, score, changes))
    return min(found, key=lambda one: (len(one.changes), one.score), default=None)


def _hand_mends(reading: Reading, time: ClockTime, limits: Limits) -> Iterator[_Mend]:
    hands, hub = measure_hands(reading, time, limits), reading.face.centre
    roles = (("hour", hands.hour, time.hour), ("minute", hands.minute, time.minute_place))
    for number, (role, aim, place) in enumerate(roles):
        if aim and aim.right and hands.hub_distance <= limits.hub_distance and not hands.one_line:
            continue
        target = next((n.centre for n in reading.numerals if n.value == place), reading.face.home_of(place))
        tip = hub.towards(target, 0.7 * hub.distance_to(target))
        hand = Hand(aim.hand.id if aim else reading.unused_id() + number, hub, tip)
        where = "starting at the centre" if aim and aim.right else place_in_words(place).replace("at ", "on ")
        yield f"{'the' if aim else 'an' if role == 'hour' else 'a'} {role} hand {where}", [PutHand(hand)]
    judged = [aim.hand for _, aim, _ in roles if aim]
    if extra := [hand for hand in reading.hands if hand not in judged]:
        yield "no extra hand", [Remove(hand.id) for hand in extra]


def _numeral_mends(reading: Reading) -> Iterator[_Mend]:
    dial, size = measure_dial(reading), 0.2 * reading.face.radius
    first_id = reading.unused_id() + 2

    def added(value: int) -> Correction:
        neighbours = [n.centre for n in reading.numerals if n.value in (value % 12 + 1, (value - 2) % 12 + 1)]
        spot = reading.face.home_of(value)
        if len(neighbours) == 2:
            spot = Point((neighbours[0].x + neighbours[1].x) / 2, (neighbours[0].y + neighbours[1].y) / 2)
        return PutNumeral(Numeral(first_id + value, value, spot, size, size))

    if dial.omitted:
        yield f"the {listed(dial.omitted)} written in", [added(value) for value in dial.omitted]
    surplus = [n for n in reading.numerals if n.value is None or n.value in dial.repeated + dial.beyond_twelve]
    for numeral in surplus if len(surplus) <= 4 else []:
        yield f"the extra {numeral.label} removed", [Remove(numeral.id)]
        for value in dial.omitted[:2]:
            yield f"a {value} in place of the extra {numeral.label}", [PutNumeral(replace(numeral, value=value))]
    ring = reading.clockwise()
    if len(ring) == 12 and (dial.out_of_order or dial.counter_clockwise):
        renumberings = (
            [
                PutNumeral(replace(n, value=value))
                for i, n in enumerate(ring)
                if n.value != (value := (i + start) % 12 + 1)
            ]
            for start in (0, 11)
        )
        yield "the numerals in clockwise order", [*min(renumberings, key=len)]
    tidy = [Remove(n.id) for n in reading.numerals] + [added(value) for value in range(1, 13)]
    yield "the numerals 1 to 12 evenly placed inside the circle", tidy
