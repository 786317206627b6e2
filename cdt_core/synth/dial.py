"""Writing the numerals around a generated clock."""

from dataclasses import dataclass

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import bounds, rotation
from cdt_core.synth.face import Rim
from cdt_core.synth.glyphs import Glyph
from cdt_core.synth.handwriting import Handwriting
from cdt_core.synth.marks import Mark, hatching, scribble
from cdt_core.synth.plan import ClockPlan

_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]


@dataclass(frozen=True, eq=False)
class Dial:
    """`turns` gives each numeral's rotation in degrees. `reach` is their distance as a share of the rim's."""

    marks: list[Mark]
    turns: list[float]
    reach: float


def write_dial(plan: ClockPlan, rim: Rim, hand: Handwriting, rng: np.random.Generator) -> Dial:
    mess = plan.mess
    height = rng.uniform(0.17, 0.22) if mess < 0.1 else rng.triangular(0.1, 0.25, 0.42)
    height *= 0.65 if plan.roman else 1
    inset = rng.uniform(0.06, 0.1) if mess < 0.1 else rng.triangular(-0.04, 0.02, 0.2)
    inset = max(inset + 0.12 * (plan.ticks and rng.random() < 0.7) + 0.2 * (rng.random() < 0.04 * mess), -0.03)
    follow_rim = 1.0 if plan.turned_with_rim else rng.uniform(0, 0.3) * (rng.random() < 0.25 * mess)
    marks: list[Mark] = []
    turns, reaches = [], []
    taken: list[tuple[Floats, Floats]] = []
    for index, (value, place) in enumerate(zip(plan.values, plan.places, strict=True)):
        turn = follow_rim * ((place * 30 + 180) % 360 - 180) + rng.normal(0, 1 + 7 * mess)
        size = height * np.exp(rng.normal(0, 0.18 * mess)) * (0.9 if (value or 0) > 9 else 1)
        glyph = [stroke @ rotation(turn) * size for stroke in numeral_glyph(value, plan, hand, rng)]
        low, high = bounds(glyph)
        edge, gap = rim.at(place), inset + rng.normal(0, 0.005 + 0.035 * mess)
        half, outward = (high - low) / 2, edge / np.hypot(*edge)
        shrink = 1.0
        for attempt in range(7):
            depth = gap + 0.85 * shrink * half @ np.abs(outward) + 0.015 * attempt
            centre = edge + outward * (depth if plan.outside else -depth)
            clearance = 0.035 - 0.05 * mess
            if not any((np.abs(centre - c) < h + half * shrink + clearance).all() for c, h in taken):
                break
            shrink *= 0.9
        glyph = [(stroke - (low + high) / 2) * shrink + centre for stroke in glyph]
        taken.append((centre, half * shrink))
        turns.append(turn)
        reaches.append(np.hypot(*centre) / np.hypot(*edge))
        marks += [Mark(stroke, Part.NUMERAL, index) for stroke in glyph]
        if rng.random() < 0.022 * mess:
            aside = -outward @ rotation(rng.choice([0, 80, -80]))
            marks += crossed_out(centre + aside * size * rng.uniform(0.9, 1.3), size * rng.uniform(0.6, 1), hand, rng)
    return Dial(marks, turns, float(np.median(reaches)) if reaches else 0.8)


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
    strokes = [stroke * size + centre for stroke in hand.write(str(rng.integers(1, 13)))]
    half = np.array([0, size / 2]) @ rotation(rng.normal(0, 40))
    return [
        Mark(stroke, Part.OTHER)
        for stroke in [*strokes, hatching(centre - half, centre + half, size * rng.uniform(0.12, 0.35), rng)]
    ]
