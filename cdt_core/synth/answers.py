"""Plans for clocks that answer an instruction, well or badly. The score network learns from these.

The reader's own plans are nearly all faulty and show no particular time, which suits reading but not scoring.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from cdt_core.clock.elements import HOURS, NUMERAL_RING
from cdt_core.clock.time import ClockTime
from cdt_core.synth.chance import pick
from cdt_core.synth.plan import ClockPlan
from cdt_core.synth.random_paper_plan import random_paper_plan
from cdt_core.synth.random_plan import random_plan

Slip = Callable[[ClockPlan, np.random.Generator], ClockPlan]

_PAPER_SHARE = 0.5
_USUAL_TIME_SHARE = 0.35
_ODD_MINUTE_SHARE = 0.1
_DIALS = {"whole": 0.52, "one_slip": 0.26, "any": 0.19, "no_clock": 0.03}
_HANDS = {"right": 0.8, "on_the_minutes": 0.03, "one": 0.06, "none": 0.04, "any": 0.07}
# Deviations, in numerals, between which a writer's numerals stray from an even dial and their hands from their aim.
_NUMERAL_SCATTER = (0.02, 0.2)
_HAND_SCATTER = (0.05, 0.25)
_MAX_DRIFT_NUMERALS = 0.9
# Dials that are drawn or photographed askew, and the deviation of their turn.
_TURNED_SHARE = 0.08
_TURN_NUMERALS = 1.1


def random_time(rng: np.random.Generator) -> ClockTime:
    if rng.random() < _USUAL_TIME_SHARE:
        return ClockTime()
    step = 1 if rng.random() < _ODD_MINUTE_SHARE else 5
    return ClockTime(int(rng.integers(1, 13)), step * int(rng.integers(60 // step)))


def random_answer(time: ClockTime, rng: np.random.Generator) -> ClockPlan:
    """Most have a whole dial, or one slip in it, since those are the hardest to tell apart."""
    plan = _random_style(rng)
    dial = pick(_DIALS, rng)
    if dial == "no_clock":
        return _no_clock(plan, rng)
    if dial == "any":
        return _with_some_hands(plan, time, rng)
    plan = _with_some_hands(with_whole_dial(plan, rng), time, rng)
    if dial == "one_slip":
        plan = pick(_SLIPS, rng)(plan, rng)
    if rng.random() < _TURNED_SHARE:
        turn = rng.normal(0, _TURN_NUMERALS)
        plan = replace(plan, places=tuple(np.add(plan.places, turn)), hands=tuple(np.add(plan.hands, turn)))
    return plan


def _random_style(rng: np.random.Generator) -> ClockPlan:
    """A paper or a tablet clock, with any dial and hands."""
    plan_of = random_paper_plan if rng.random() < _PAPER_SHARE else random_plan
    return plan_of(rng, scrambled=0)


def with_whole_dial(plan: ClockPlan, rng: np.random.Generator, max_drift: float = _MAX_DRIFT_NUMERALS) -> ClockPlan:
    """1 to 12 in order, in the plan's style. The ring may drift from even by up to `max_drift` numerals."""
    hours = np.array(HOURS, float)
    waves = np.sin(hours * np.pi / 6 * rng.choice([1, 1, 2]) + rng.uniform(0, 2 * np.pi))
    drift = max_drift * rng.random() ** 2 * waves
    places = hours + drift + rng.normal(0, rng.uniform(*_NUMERAL_SCATTER), 12) + rng.normal(0, 0.1)
    paper = plan.paper
    if paper:
        known = [reach for reach in paper.reaches[:12] if reach is not None]
        ring = float(np.median(known)) if len(known) == 12 else None
        reaches = tuple(None if ring is None else ring + rng.normal(0, 0.02) for _ in HOURS)
        paper = replace(paper, reaches=reaches, script="western")
    return replace(plan, values=tuple(HOURS), places=tuple(places.tolist()), paper=paper)


def showing(plan: ClockPlan, time: ClockTime, rng: np.random.Generator, scatter: float) -> ClockPlan:
    """With two hands for that time on the dial as it is drawn. `scatter` is their deviation in numerals."""
    hour = time.hour + time.minute / 60 * rng.choice([0, rng.random(), 1])
    places = [_as_drawn(plan, place + rng.normal(0, scatter)) for place in (hour, time.minute_place)]
    return replace(plan, hands=tuple(places))


def _as_drawn(plan: ClockPlan, place: float) -> float:
    """Where on an even dial a place on the plan's own dial lies."""
    homes = {value: at for value, at in zip(plan.values, plan.places, strict=True) if value in HOURS}
    if not homes:
        return place
    offsets = [(at - value + 6) % 12 - 6 for value, at in homes.items() if value]
    return place + float(np.interp(place, np.array(list(homes), float), offsets, period=12))


def _with_some_hands(plan: ClockPlan, time: ClockTime, rng: np.random.Generator) -> ClockPlan:
    kind = pick(_HANDS, rng)
    if kind == "any":
        return plan
    right = showing(plan, time, rng, rng.uniform(*_HAND_SCATTER))
    hour, minute = right.hands
    hands = {
        "right": right.hands,
        "on_the_minutes": (hour, _as_drawn(plan, time.minute % 12)),  # as at the 10 for "ten past"
        "one": (rng.choice([hour, minute]),),
        "none": (),
    }
    return replace(plan, hands=hands[kind])


def _no_clock(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    paper = plan.paper and replace(plan.paper, reaches=())
    writing = str(rng.choice(["", "", "clock", "ten", "11:10"]))
    scribbles = int(rng.integers(0 if writing else 1, 5))
    return replace(plan, values=(), places=(), hands=(), writing=writing, scribbles=scribbles, paper=paper)


def omitted(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    return plan.without(int(rng.choice(HOURS)))


def neighbour_twice(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    value = int(rng.choice(HOURS))
    return plan.rewriting({value: (value + int(rng.choice([-1, 1])) - 1) % 12 + 1})


def any_twice(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    lost, repeated = rng.choice(HOURS, 2, replace=False).tolist()
    return plan.rewriting({lost: repeated})


def neighbours_swapped(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    value = int(rng.choice(HOURS))
    return plan.rewriting({value: value % 12 + 1, value % 12 + 1: value})


def any_swapped(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    one, other = rng.choice(HOURS, 2, replace=False).tolist()
    return plan.rewriting({one: other, other: one})


def _respaced(plan: ClockPlan, values: list[int]) -> ClockPlan:
    """These values, spread over the plan's twelve places from its last."""
    places = np.interp(np.linspace(0, 12, len(values) + 1)[1:], range(13), [plan.places[-1] - 12, *plan.places])
    paper = plan.paper and replace(plan.paper, reaches=plan.paper.reaches[:1] * len(values))
    return replace(plan, values=tuple(values), places=tuple(places.tolist()), paper=paper)


def _skipped(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    """The others close the gap."""
    lost = rng.choice(HOURS)
    return _respaced(plan, [value for value in HOURS if value != lost])


def _squeezed_in(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    """One is written twice running, or the count runs on to 13."""
    after = int(rng.choice([*HOURS, 12, 12]))
    extra = 13 if after == 12 and rng.random() < 0.4 else after
    return _respaced(plan, [*range(1, after + 1), extra, *range(after + 1, 13)])


def _stray(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    """One more inside the ring. Only a paper plan can say how far in."""
    if plan.paper is None:
        return any_twice(plan, rng)
    reach = rng.uniform(0.25, 0.7) * (plan.paper.reaches[0] or NUMERAL_RING)
    paper = replace(plan.paper, reaches=(*plan.paper.reaches, reach))
    values, places = (*plan.values, int(rng.choice(HOURS))), (*plan.places, rng.uniform(0, 12))
    return replace(plan, values=values, places=places, paper=paper)


def _crowded(plan: ClockPlan, rng: np.random.Generator) -> ClockPlan:
    """Short of a whole turn, from the 12, with the hands following their numerals."""
    share = rng.uniform(0.55, 0.92)
    twelve = plan.places[-1] - 12
    places = (*(share * place for place in plan.places[:-1]), twelve)
    return replace(plan, places=places, hands=tuple(share * (place % 12) for place in plan.hands))


def _reversed(plan: ClockPlan, _: np.random.Generator) -> ClockPlan:
    return replace(plan, places=tuple(-place for place in plan.places), hands=tuple(-place for place in plan.hands))


_SLIPS: dict[Slip, float] = {
    omitted: 0.16,
    _skipped: 0.07,
    neighbour_twice: 0.15,
    any_twice: 0.14,
    neighbours_swapped: 0.12,
    any_swapped: 0.1,
    _squeezed_in: 0.09,
    _stray: 0.06,
    _crowded: 0.08,
    _reversed: 0.03,
}
