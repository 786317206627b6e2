"""Drawing the hands of a generated clock."""

from dataclasses import dataclass

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import heading, rotation
from cdt_core.synth.chance import pick, sometimes
from cdt_core.synth.face import Rim
from cdt_core.synth.marks import Mark, hatching, line, spiral, through
from cdt_core.synth.plan import ClockPlan

_HEADS = {"none": 0.18, "open": 0.32, "triangle": 0.22, "filled": 0.08, "barb": 0.05, "messy": 0.15}
_SHAFTS = {"single": 0.7, "doubled": 0.15, "thick": 0.09, "outline": 0.06}
_PAPER_HEADS = {"none": 0.42, "open": 0.33, "triangle": 0.09, "filled": 0.06, "barb": 0.04, "messy": 0.06}
_PAPER_SHAFTS = {"single": 0.76, "doubled": 0.1, "thick": 0.04, "outline": 0.04, "leaf": 0.06}
_TO_THE_RIM_SHARE = 0.2
_THROUGH_THE_NUMERALS_SHARE = 0.18
_DETACHED_SHARE = 0.05
# In radii: how far out a hand may aim, and how short it may be.
_MIN_AIM_REACH, _MAX_AIM_REACH, _MIN_LENGTH = 0.45, 0.95, 0.2


@dataclass(frozen=True, eq=False)
class TrueHand:
    base: Floats
    tip: Floats


def draw_hands(plan: ClockPlan, rim: Rim, reach: float, rng: np.random.Generator) -> tuple[list[Mark], list[TrueHand]]:
    """`reach` is how far out the numerals are, as a share of the rim's radius."""
    mess = plan.mess
    hub: Floats = rng.normal(0, 0.01 + 0.085 * mess, 2)
    head, shaft = _styles(plan, rng)
    aim_reach = min(reach, _MAX_AIM_REACH)
    if plan.paper and not plan.tidy:
        aim_reach = max(aim_reach, _MIN_AIM_REACH)
    aims = [rim.at(place) * aim_reach for place in plan.hands]
    lengths = _lengths(plan, reach, rng)
    is_chord = plan.hands_start == "chord" and len(aims) == 2
    if plan.hands_start == "numeral":
        hub, lengths = _start_at_a_numeral(plan, rim, reach, rng), [0.85] * len(aims)
    elif is_chord:
        hub, lengths = (aims[0] + aims[1]) / 2, [rng.uniform(0.7, 0.85)] * 2

    strokes, hands = [], []
    if not is_chord and (aims or rng.random() < 0.4 * mess):
        strokes += _hub(hub, plan, rng)
    not_joined = not is_chord and rng.random() < 0.22 * mess
    detached = plan.paper is not None and not is_chord and rng.random() < _DETACHED_SHARE
    for aim, length in zip(aims, lengths, strict=False):
        span = (aim - hub) * length
        if np.hypot(*span) < _MIN_LENGTH:
            span *= _MIN_LENGTH / (np.hypot(*span) + 1e-6)
        base = hub
        if not_joined:
            base = hub + span * rng.uniform(0.03, 0.25) + rng.normal(0, 0.03, 2)
        if detached:
            base = hub + span * rng.uniform(0.25, 0.55)
        hands.append(TrueHand(base, hub + span))
        strokes += _hand(hands[-1], span, head, shaft, plan, rng)
    marks = [Mark(stroke, Part.HAND) for stroke in strokes]
    if rng.random() < 0.09 * mess:
        marks += [Mark(stroke, Part.CROSSED_OUT) for stroke in _struck_out_hand(hub, mess, rng)]
    return marks, hands


def _styles(plan: ClockPlan, rng: np.random.Generator) -> tuple[str, str]:
    """The writer's usual head and shaft."""
    on_a_tablet = pick(_HEADS, rng), pick(_SHAFTS, rng)
    if plan.tidy:
        return "open", "single"
    if plan.paper:
        return pick(_PAPER_HEADS, rng), pick(_PAPER_SHAFTS, rng)
    return on_a_tablet


def _lengths(plan: ClockPlan, reach: float, rng: np.random.Generator) -> list[float]:
    """Of the hour hand, the minute hand and any others, as shares of the way to the numerals."""
    lengths = [rng.uniform(0.48, 0.56), rng.uniform(0.72, 0.8), rng.uniform(0.4, 0.9)]
    if not plan.tidy:
        lengths[:2] = rng.uniform(0.33, 0.88), rng.uniform(0.55, 1.0)
        if rng.random() < _THROUGH_THE_NUMERALS_SHARE:
            lengths[:2] = rng.uniform(0.6, 1.15), rng.uniform(0.95, 1.2)
    if plan.paper:
        return _paper_lengths(len(plan.hands), reach, rng)
    return lengths


def _start_at_a_numeral(plan: ClockPlan, rim: Rim, reach: float, rng: np.random.Generator) -> Floats:
    """Just inside the 12, or now and then another."""
    place = 0.0
    if not plan.tidy and rng.random() >= 0.6:
        place = rng.uniform(0, 12)
    return rim.at(place) * (min(reach, _MAX_AIM_REACH) - 0.14)


def _hand(
    hand: TrueHand, span: Floats, head: str, shaft: str, plan: ClockPlan, rng: np.random.Generator
) -> list[Floats]:
    """One hand, mostly in the writer's usual `head` and `shaft`. `span` runs from the hub to its tip."""
    mess = plan.mess
    tail = -span * sometimes(rng.uniform(0, 0.2), 0.12 * mess, rng)
    if rng.random() >= 0.7:
        shaft = "single"
    if rng.random() <= 0.2 * mess:
        head = str(rng.choice(list(_HEADS)))
    if shaft == "leaf":
        head = "none"
    is_chord = plan.hands_start == "chord" and len(plan.hands) == 2
    strokes = _shaft(hand.base + tail, hand.tip, shaft, 0 if is_chord else mess, rng)
    head_scale = rng.uniform(0.5, 1.1) if plan.paper else 1.0
    return strokes + _head(hand.tip, span, head, mess, rng, head_scale)


def _paper_lengths(count: int, reach: float, rng: np.random.Generator) -> list[float]:
    """Each hand's length as a share of the way to the numerals. Some run through them to the rim."""
    lengths = [rng.uniform(0.28, 0.85), *rng.uniform(0.5, 1.0, max(count - 1, 0))]
    if rng.random() < _TO_THE_RIM_SHARE:
        rim = 1 / float(np.clip(reach, _MIN_AIM_REACH, _MAX_AIM_REACH))
        return [rim * rng.uniform(0.9, 1.06) if rng.random() < 0.7 else length for length in lengths]
    return lengths


def _struck_out_hand(hub: Floats, mess: float, rng: np.random.Generator) -> list[Floats]:
    span = heading(rng.uniform(0, 360)) * rng.uniform(0.35, 0.85)
    hand = [line(hub, hub + span, rng), *_head(hub + span, span, str(rng.choice(["none", "open"])), mess, rng)]
    start, width = hub + span * rng.uniform(0.1, 0.45), rng.uniform(0.025, 0.06)
    if rng.random() < 0.6:
        return [*hand, hatching(start, hub + span, width, rng)]
    across = span / np.hypot(*span) @ rotation(rng.uniform(50, 130)) * width
    spots = np.linspace(start, hub + span, rng.integers(3, 9)) + across * rng.normal(0, 0.4)
    return hand + [line(spot - across, spot + across, rng) for spot in spots]


def _hub(centre: Floats, plan: ClockPlan, rng: np.random.Generator) -> list[Floats]:
    """None, a filled dot or a ring."""
    style, mess = rng.random(), plan.mess
    if style < 0.35 and not plan.tidy:
        return []
    if style < 0.75 or plan.tidy:
        return [spiral(centre, rng.uniform(0.012, 0.025 + 0.05 * mess), rng.uniform(2, 5), rng, inward=0.9)]
    return [spiral(centre + rng.normal(0, 0.015, 2), rng.uniform(0.03, 0.13), rng.uniform(0.9, 1.6), rng, inward=0.1)]


def _shaft(base: Floats, tip: Floats, style: str, mess: float, rng: np.random.Generator) -> list[Floats]:
    bow = 0.005 + 0.025 * mess
    if style == "leaf":
        aside = (tip - base) @ rotation(90) / np.hypot(*(tip - base)) * rng.uniform(0.025, 0.065)
        widest = base + (tip - base) * rng.uniform(0.4, 0.8)
        return [through([base, widest + aside, tip, widest - aside, base], rng, 0.05)]
    if style == "outline":
        aside = (tip - base) @ rotation(90) / np.hypot(*(tip - base)) * rng.uniform(0.015, 0.045)
        taper = rng.choice([0, 0.7])
        return [line(base + side * aside, tip + side * aside * taper, rng, bow) for side in (-1, 1)]
    extra = {"single": 0, "doubled": int(rng.integers(1, 3)), "thick": int(rng.integers(3, 12))}[style]
    spread = rng.uniform(0.006, 0.03)
    ends = [
        np.array([base, base + (tip - base) * rng.uniform(0.75, 1)]) + rng.normal(0, spread, (2, 2))
        for _ in range(extra)
    ]
    return [line(pair[0], pair[1], rng, bow) for pair in [np.array([base, tip]), *ends]]


def _head(
    tip: Floats, span: Floats, style: str, mess: float, rng: np.random.Generator, scale: float = 1.0
) -> list[Floats]:
    if style == "none":
        return []
    size = min(scale * rng.uniform(0.07, 0.11 + 0.19 * mess), 0.55 * np.hypot(*span))
    back = -span / np.hypot(*span) @ rotation(rng.normal(0, 13 * mess)) * size
    spread = rng.uniform(22, 36 + 18 * mess)
    point = tip + rng.normal(0, 0.012 * mess, 2) - back * sometimes(rng.uniform(0, 0.4), 0.25 * mess, rng)
    left, right = (point + back @ rotation(side * spread) * np.exp(rng.normal(0, 0.25 * mess)) for side in (-1, 1))
    if style == "barb":
        return [line(point, left, rng, 0.08)]
    if style == "open":
        slip = rng.normal(0, 0.012 * mess, 2)
        return [line(left, point, rng, 0.08 * mess), line(point + slip, right, rng, 0.08 * mess)]
    corners = [left, point, right, left + rng.normal(0, 0.02 * mess, 2)]
    if style == "filled":
        corners += list(rng.dirichlet([0.5] * 3, rng.integers(6, 14)) @ np.array([left, point, right]))
    if style == "messy":
        corners = [corners[i] + rng.normal(0, 0.2 * size, 2) for i in (1, 0, 1, 2, *rng.integers(3, size=3))]
    return [through(corners, rng, 0.03 + 0.1 * mess)]
