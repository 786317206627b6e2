"""Measurements of the hands against the time asked for."""

from dataclasses import dataclass
from itertools import permutations

from cdt_core.clock.elements import ORIGIN, Hand, Point, turn_between
from cdt_core.clock.reading import Reading
from cdt_core.clock.time import ClockTime
from cdt_core.scoring.limits import Limits


@dataclass(frozen=True)
class Window:
    """The places on the dial that are right for a hand: from `before` short of `target` to `after` past it."""

    target: float
    before: float
    after: float

    def margin(self, place: float) -> float:
        """How far inside the window, in numerals. Negative outside."""
        offset = turn_between(self.target, place, 12)
        return min(offset + self.before, self.after - offset)


@dataclass(frozen=True)
class Aim:
    hand: Hand
    place: float
    margin: float

    @property
    def right(self) -> bool:
        return self.margin >= 0


@dataclass(frozen=True)
class HandFacts:
    """`hub_distance` is how far from the centre the hands start, in radii."""

    hour_window: Window
    minute_window: Window
    hour: Aim | None
    minute: Aim | None
    hub_distance: float
    one_line: bool

    @property
    def right(self) -> bool:
        return bool(self.hour and self.hour.right and self.minute and self.minute.right)

    @property
    def length_ratio(self) -> float | None:
        """The hour hand's length over the minute hand's."""
        return self.hour.hand.length / max(self.minute.hand.length, 1e-9) if self.hour and self.minute else None


def measure_hands(reading: Reading, time: ClockTime, limits: Limits) -> HandFacts:
    """Either hand may be the longer one, so the roles go to whichever hands fit them best."""
    late = time.minute >= 30
    hour_window = Window(time.hour, limits.hour_before, limits.hour_after_late if late else limits.hour_after)
    minute_window = Window(time.minute_place, limits.minute_tolerance, limits.minute_tolerance)
    places = {hand: reading.points_at(hand) for hand in reading.hands}

    def aim(hand: Hand | None, window: Window) -> Aim | None:
        return Aim(hand, places[hand], window.margin(places[hand])) if hand else None

    def fit(pair: tuple[Aim | None, Aim | None]) -> tuple[int, float]:
        return sum(one.right for one in pair if one), sum(min(one.margin, 0) for one in pair if one)

    shortest_first: list[Hand | None] = [*sorted(reading.hands, key=lambda hand: hand.length)]
    shortest_first += [None] * (2 - len(shortest_first))
    pairs = [(aim(a, hour_window), aim(b, minute_window)) for a, b in permutations(shortest_first, 2)]
    hour, minute = max(pairs, key=fit)

    bases = [reading.face.to_round_dial(one.hand.base) for one in (hour, minute) if one] or [ORIGIN]
    hub = Point(sum(base.x for base in bases) / len(bases), sum(base.y for base in bases) / len(bases))
    hub_distance = ORIGIN.distance_to(hub)
    straight = bool(hour and minute and abs(turn_between(hour.hand.angle, minute.hand.angle)) > 160)
    opposite_targets = abs(turn_between(time.hour + time.minute / 60, time.minute_place, 12)) > 4.5
    return HandFacts(hour_window, minute_window, hour, minute, hub_distance, straight and not opposite_targets)
