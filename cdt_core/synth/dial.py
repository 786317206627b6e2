"""Writing the numerals around a generated clock."""

from dataclasses import dataclass

import numpy as np

from cdt_core.clock.elements import NUMERAL_RING
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import bounds, rotation
from cdt_core.synth.chance import sometimes
from cdt_core.synth.face import Rim
from cdt_core.synth.glyphs import Glyph
from cdt_core.synth.handwriting import Handwriting
from cdt_core.synth.marks import Mark, scribble
from cdt_core.synth.plan import ClockPlan
from cdt_core.synth.striking_out import striking_out

_ROMAN_SCALE, _TWO_DIGIT_SCALE = 0.65, 0.9
_PLACING_ATTEMPTS = 7
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]


@dataclass(frozen=True, eq=False)
class Dial:
    """`turns` gives each numeral's rotation in degrees. `reach` is their distance as a share of the rim's."""

    marks: list[Mark]
    turns: list[float]
    reach: float


def write_dial(plan: ClockPlan, rim: Rim, hand: Handwriting, rng: np.random.Generator) -> Dial:
    """In one ring along the rim, as on a tablet."""
    mess = plan.mess
    height, inset = _height(plan, rng), _inset(plan, rng)
    follow_rim = 1.0 if plan.turned_with_rim else sometimes(rng.uniform(0, 0.3), 0.25 * mess, rng)
    marks: list[Mark] = []
    turns, reaches = [], []
    taken: list[tuple[Floats, Floats]] = []
    for index, (value, place) in enumerate(zip(plan.values, plan.places, strict=True)):
        turn = follow_rim * ((place * 30 + 180) % 360 - 180) + rng.normal(0, 1 + 7 * mess)
        size = height * np.exp(rng.normal(0, 0.18 * mess))
        if value and value > 9:
            size *= _TWO_DIGIT_SCALE
        glyph = [stroke @ rotation(turn) * size for stroke in numeral_glyph(value, plan, hand, rng)]
        low, high = bounds(glyph)
        edge, half = rim.at(place), (high - low) / 2
        centre, shrink = _beside_the_rim(edge, half, inset + rng.normal(0, 0.005 + 0.035 * mess), taken, plan)
        taken.append((centre, half * shrink))
        turns.append(turn)
        reaches.append(np.hypot(*centre) / np.hypot(*edge))
        marks += [Mark((stroke - (low + high) / 2) * shrink + centre, Part.NUMERAL, index) for stroke in glyph]
        if rng.random() < 0.03 * mess:
            aside = -edge / np.hypot(*edge) @ rotation(rng.choice([0, 80, -80]))
            marks += crossed_out(centre + aside * size * rng.uniform(0.9, 1.3), size * rng.uniform(0.6, 1), hand, rng)
    return Dial(marks, turns, float(np.median(reaches)) if reaches else NUMERAL_RING)


def _height(plan: ClockPlan, rng: np.random.Generator) -> float:
    """Of a usual numeral, in radii."""
    height = rng.uniform(0.17, 0.22) if plan.tidy else rng.triangular(0.1, 0.25, 0.42)
    if plan.roman:
        height *= _ROMAN_SCALE
    return height


def _inset(plan: ClockPlan, rng: np.random.Generator) -> float:
    """The usual gap between a numeral and the rim, in radii."""
    inset = rng.uniform(0.06, 0.1) if plan.tidy else rng.triangular(-0.04, 0.02, 0.2)
    if plan.ticks:
        inset += sometimes(0.12, 0.7, rng)
    inset += sometimes(0.2, 0.04 * plan.mess, rng)
    return max(inset, -0.03)


def _beside_the_rim(
    edge: Floats, half: Floats, gap: float, taken: list[tuple[Floats, Floats]], plan: ClockPlan
) -> tuple[Floats, float]:
    """A centre and a scale at which a box of half-size `half` clears the centres and half-sizes that are `taken`."""
    outward = edge / np.hypot(*edge)
    side = 1 if plan.outside else -1
    clearance = 0.035 - 0.05 * plan.mess
    shrink = 1.0
    for attempt in range(_PLACING_ATTEMPTS):
        depth = gap + 0.85 * shrink * half @ np.abs(outward) + 0.015 * attempt
        centre = edge + side * outward * depth
        if not any((np.abs(centre - other) < reach + half * shrink + clearance).all() for other, reach in taken):
            break
        shrink *= 0.9
    return centre, shrink


def numeral_glyph(value: int | None, plan: ClockPlan, hand: Handwriting, rng: np.random.Generator) -> Glyph:
    """One unit tall and centred. A messy writer may go over it again."""
    if value is None:
        return [scribble(np.zeros(2), 0.75, rng)]
    text = _ROMAN[value - 1] if plan.roman and value <= 12 else str(value)
    glyph = hand.write("IIII" if text == "IV" and rng.random() < 0.2 * plan.mess else text)
    if rng.random() < 0.11 * plan.mess:
        return glyph + [stroke + rng.normal(0, 0.05, 2) for stroke in hand.write(text)]
    if rng.random() < 0.1 * plan.mess:
        return [*glyph, glyph[rng.integers(len(glyph))] * rng.uniform(0.8, 1.1) + rng.normal(0, 0.06, 2)]
    return glyph


def crossed_out(centre: Floats, size: float, hand: Handwriting, rng: np.random.Generator) -> list[Mark]:
    """A numeral that its writer thought better of. `size` is its height."""
    numeral = [stroke * size + centre for stroke in hand.write(str(rng.integers(1, 13)))]
    low, high = bounds(numeral)
    return [Mark(stroke, Part.CROSSED_OUT) for stroke in [*numeral, *striking_out(low, high, rng)]]
