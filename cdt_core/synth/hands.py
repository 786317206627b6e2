"""Drawing the hands of a generated clock."""

from dataclasses import dataclass

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import heading, rotation
from cdt_core.synth.face import Rim
from cdt_core.synth.marks import Mark, hatching, line, spiral, through
from cdt_core.synth.plan import ClockPlan

_HEADS = {"none": 0.18, "open": 0.32, "triangle": 0.22, "filled": 0.08, "barb": 0.05, "messy": 0.15}
_SHAFTS = {"single": 0.7, "doubled": 0.15, "thick": 0.09, "outline": 0.06}
_PAPER_HEADS = {"none": 0.42, "open": 0.33, "triangle": 0.09, "filled": 0.06, "barb": 0.04, "messy": 0.06}
_PAPER_SHAFTS = {"single": 0.76, "doubled": 0.1, "thick": 0.04, "outline": 0.04, "leaf": 0.06}
_TO_THE_RIM_SHARE, _DETACHED_SHARE = 0.2, 0.05


@dataclass(frozen=True, eq=False)
class TrueHand:
    base: Floats
    tip: Floats


def draw_hands(plan: ClockPlan, rim: Rim, reach: float, rng: np.random.Generator) -> tuple[list[Mark], list[TrueHand]]:
    """`reach` is how far out the numerals are, as a share of the rim's radius."""
    mess = plan.mess
    hub: Floats = rng.normal(0, 0.01 + 0.085 * mess, 2)
    aims = [rim.at(place) * min(reach, 0.95) for place in plan.hands]
    head, shaft = (str(rng.choice(list(odds), p=list(odds.values()))) for odds in (_HEADS, _SHAFTS))
    if mess < 0.1:
        head, shaft = "open", "single"
    elif plan.paper:
        head, shaft = (str(rng.choice(list(odds), p=list(odds.values()))) for odds in (_PAPER_HEADS, _PAPER_SHAFTS))
        # On paper a hand is often shorter than on a tablet, beside numerals that stand further out.
        aims = [rim.at(place) * np.clip(reach, 0.45, 0.95) for place in plan.hands]
    lengths = [rng.uniform(0.48, 0.56), rng.uniform(0.72, 0.8), rng.uniform(0.4, 0.9)]
    if mess >= 0.1:
        lengths[:2] = rng.uniform(0.33, 0.88), rng.uniform(0.55, 1.0) + 0.2 * (rng.random() < 0.08)
    if plan.paper:
        lengths = _paper_lengths(len(aims), reach, rng)
    if plan.hands_start == "numeral":
        hub = rim.at(0.0 if mess < 0.1 or rng.random() < 0.6 else rng.uniform(0, 12)) * (min(reach, 0.95) - 0.14)
        lengths = [0.85] * len(aims)
    chord = plan.hands_start == "chord" and len(aims) == 2
    if chord:
        hub, lengths = (aims[0] + aims[1]) / 2, [rng.uniform(0.7, 0.85)] * 2

    strokes = [] if chord or not (aims or rng.random() < 0.4 * mess) else _hub(hub, mess, rng)
    hands = []
    apart = not chord and rng.random() < 0.22 * mess
    detached = plan.paper is not None and not chord and rng.random() < _DETACHED_SHARE
    for aim, length in zip(aims, lengths, strict=False):
        span = (aim - hub) * length
        if np.hypot(*span) < 0.2:
            span *= 0.2 / (np.hypot(*span) + 1e-6)
        base = hub + (span * rng.uniform(0.03, 0.25) + rng.normal(0, 0.03, 2) if apart else 0)
        if detached:
            base = hub + span * rng.uniform(0.25, 0.55)
        hands.append(TrueHand(base, hub + span))
        tail = -span * rng.uniform(0, 0.2) * (rng.random() < 0.12 * mess)
        own_shaft = shaft if rng.random() < 0.7 else "single"
        own_head = head if rng.random() > 0.2 * mess else str(rng.choice(list(_HEADS)))
        strokes += _shaft(base + tail, hub + span, own_shaft, 0 if chord else mess, rng)
        if own_shaft == "leaf":
            own_head = "none"
        head_scale = rng.uniform(0.5, 1.1) if plan.paper else 1.0
        strokes += _head(hub + span, span, own_head, mess, rng, head_scale)
    marks = [Mark(stroke, Part.HAND) for stroke in strokes]
    if rng.random() < 0.09 * mess:
        marks += [Mark(stroke, Part.OTHER) for stroke in _struck_out_hand(hub, mess, rng)]
    return marks, hands


def _paper_lengths(count: int, reach: float, rng: np.random.Generator) -> list[float]:
    """Each hand's length as a share of the way to the numerals. Some run through them to the rim."""
    lengths = [rng.uniform(0.28, 0.85), *rng.uniform(0.5, 1.0, max(count - 1, 0))]
    if rng.random() < _TO_THE_RIM_SHARE:
        rim = 1 / float(np.clip(reach, 0.45, 0.95))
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


def _hub(centre: Floats, mess: float, rng: np.random.Generator) -> list[Floats]:
    style = rng.random()
    if style < 0.35 and mess >= 0.1:
        return []
    if style < 0.75 or mess < 0.1:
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
    point = tip + rng.normal(0, 0.012 * mess, 2) - back * rng.uniform(0, 0.4) * (rng.random() < 0.25 * mess)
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
