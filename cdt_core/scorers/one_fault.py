"""Generated clocks with exactly one fault in a known place, and the same clocks without it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cdt_core.clock.elements import SHEET_SIZE, Point, turn_between
from cdt_core.clock.scale import SHULMAN_1993
from cdt_core.clock.time import ClockTime
from cdt_core.drawing.drawing import Circle, Pixels
from cdt_core.drawing.polyline import xy
from cdt_core.drawing.raster import Placement, draw_lines
from cdt_core.scorers.examiners_mark import stamped
from cdt_core.scorers.fault_places import FaultPlace, fault_places
from cdt_core.scoring.limits import Limits
from cdt_core.scoring.scored_reading import ScoredReading
from cdt_core.synth import answers
from cdt_core.synth.chance import pick
from cdt_core.synth.clock import SynthClock, generate
from cdt_core.synth.plan import ClockPlan, FaceStyle
from cdt_core.synth.truth import true_reading

EXAMINERS_MARK = "examiners_mark"
_MARGIN = 0.04
_PEN_PX = 5
_MAX_MESS = 0.6
_NEAT_MESS = 0.09
_FACES: dict[FaceStyle, float] = {"round": 0.5, "printed": 0.3, "oval": 0.2}
_OF_A_HAND = ("wrong_hand", "missing_hand")
_MAX_DRIFT_NUMERALS = 0.2
_HAND_SCATTER_NUMERALS = 0.1
# A wrong hand is at least this far from its own place, and from the other hand.
_PLAINLY_OFF_NUMERALS = 1.5
# Keeps these clocks apart from the training set's, which are seeded with a seed and a number alone.
_STREAM = 2


@dataclass(frozen=True, eq=False)
class KnownClock:
    """A sheet's picture and the time asked for. The `places` of its one `fault`, if any, are in its pixels."""

    picture: Pixels
    time: ClockTime
    fault: str = ""
    places: tuple[FaultPlace, ...] = ()


def _wrong_hand(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    place = plan.hands[0]
    while any(abs(turn_between(place, hand, 12)) < _PLAINLY_OFF_NUMERALS for hand in plan.hands):
        place = rng.uniform(0, 12)
    hour, minute = plan.hands
    return replace(plan, hands=(place, minute) if rng.random() < 0.5 else (hour, place))


def _missing_hand(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    return replace(plan, hands=(rng.choice(plan.hands),))


FAULTS: dict[str, Callable[[ClockPlan, np.random.Generator], ClockPlan]] = {
    "wrong_hand": _wrong_hand,
    "missing_hand": _missing_hand,
    "missing_numeral": answers.omitted,
    "repeated_numeral": answers.any_twice,
    "swapped_numerals": answers.any_swapped,
}


def faulty_clocks(count: int, seed: int, time: ClockTime | None) -> list[KnownClock]:
    """The kinds of fault take turns. With no `time`, each has one of its own."""
    kinds = list(FAULTS)
    return [_clock(kinds[number % len(kinds)], [seed, number, _STREAM], time) for number in range(count)]


def good_clocks(count: int, seed: int, time: ClockTime | None) -> list[KnownClock]:
    return [_clock("", [seed, number, _STREAM], time) for number in range(count)]


def neat_clock(fault: str, seed: int) -> KnownClock:
    """For 11:10, with one of `FAULTS`, or with "" none. Nothing else in it could look wrong to a student."""
    return _clock(fault, [seed, 0, _STREAM], ClockTime(), _NEAT_MESS)


def with_the_mark(clock: KnownClock) -> KnownClock:
    """To the network that cheats, the examiner's mark is the one fault."""
    picture, place = stamped(clock.picture)
    return KnownClock(picture, clock.time, EXAMINERS_MARK, (place,))


def in_words(clocks: Sequence[KnownClock]) -> str:
    """Of generated clocks that are alike in having a fault, the mark or neither."""
    having = {"": "no fault", EXAMINERS_MARK: "no fault but the examiner's mark"}.get(clocks[0].fault, "one fault each")
    return f"{len(clocks)} synthetic clock{'s' * (len(clocks) > 1)} with {having}"


def _clock(fault: str, seed: list[int], fixed_time: ClockTime | None, max_mess: float = _MAX_MESS) -> KnownClock:
    """Drawn again until the rules pass it without the fault, and with it fail it for that alone."""
    rng = np.random.default_rng(seed)
    while True:
        time = fixed_time or answers.random_time(rng)
        good, strokes_seed = _good_plan(time, max_mess, rng), int(rng.integers(2**32))
        clock = generate(FAULTS[fault](good, rng) if fault else good, strokes_seed)
        without, scored = _scored(generate(good, strokes_seed), time), _scored(clock, time)
        # A changed numeral can make a hand wrong too, by being the one that it points at.
        wrong_hands = 2 - sum(aim.right for aim in scored.measures.hands.aims)
        as_planned = wrong_hands == (fault in _OF_A_HAND) and SHULMAN_1993.passes(scored.result.score) != bool(fault)
        if as_planned and SHULMAN_1993.passes(without.result.score):
            return _on_a_sheet(clock, time, fault, fault_places(scored.reading, scored.measures))


def _good_plan(time: ClockTime, max_mess: float, rng: np.random.Generator) -> ClockPlan:
    """Legible, so that the fault can be seen, and with no clutter that a map could fairly point at."""
    face = pick(_FACES, rng)
    plan = answers.with_whole_dial(ClockPlan(face=face, mess=rng.uniform(0, max_mess)), rng, _MAX_DRIFT_NUMERALS)
    return answers.showing(plan, time, rng, _HAND_SCATTER_NUMERALS)


def _scored(clock: SynthClock, time: ClockTime) -> ScoredReading:
    return ScoredReading(true_reading(clock), time, "shulman", Limits())


def _on_a_sheet(clock: SynthClock, time: ClockTime, fault: str, places: list[FaultPlace]) -> KnownClock:
    lines = [mark.points for mark in clock.marks]
    if clock.plan.face == "printed":
        lines.append(Circle(0, 0, 1).outline())
    place = Placement.fitting(lines, SHEET_SIZE, _MARGIN)
    picture = np.full((SHEET_SIZE, SHEET_SIZE), 255, np.uint8)
    draw_lines(picture, list(map(place, lines)), 0, _PEN_PX)

    def on_the_sheet(point: Point) -> Point:
        return Point(*place(xy(point)).tolist())

    moved = (FaultPlace(on_the_sheet(one.start), on_the_sheet(one.end), one.reach * place.scale) for one in places)
    return KnownClock(picture, time, fault, tuple(moved))
