"""Writing numerals wherever a paper clock's plan puts them: small, deep, across the rim or touching."""

import numpy as np

from cdt_core.clock.elements import NUMERAL_RING
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import bounds, rotation
from cdt_core.synth.chance import sometimes
from cdt_core.synth.dial import Dial, numeral_glyph
from cdt_core.synth.face import Rim
from cdt_core.synth.glyphs import Glyph
from cdt_core.synth.handwriting import Handwriting
from cdt_core.synth.marks import Mark
from cdt_core.synth.plan import ClockPlan, PaperStyle

_ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
_CHINESE_NUMERALS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]
_PLACING_ATTEMPTS = 10
_MIN_HEIGHT = 0.05
_TOUCHING_SHARE = 0.4
_SQUASHED_SHARE = 0.25


def write_paper_dial(plan: ClockPlan, style: PaperStyle, rim: Rim, hand: Handwriting, rng: np.random.Generator) -> Dial:
    """Numerals may touch, but one that would lie on another is made smaller and moved aside."""
    follow_rim = rng.uniform(0.6, 1.05) if plan.turned_with_rim else sometimes(rng.uniform(0, 0.3), 0.2, rng)
    touching = rng.random() < _TOUCHING_SHARE
    clearance = style.numeral_height * (rng.uniform(-0.08, 0.1) if touching else rng.uniform(0.1, 0.35))
    # A writer who runs out of room flattens the numerals.
    squash = np.array([1, 1 - sometimes(rng.uniform(0.1, 0.45), _SQUASHED_SHARE * plan.mess, rng)])
    marks: list[Mark] = []
    turns, reaches = [], []
    centres, halves = np.zeros((2, len(plan.values), 2))
    for index, (value, place, reach) in enumerate(zip(plan.values, plan.places, style.reaches, strict=True)):
        turn = follow_rim * ((place * 30 + 180) % 360 - 180) + rng.normal(0, 2 + 7 * plan.mess)
        height = max(style.numeral_height * rng.lognormal(0, 0.05 + 0.16 * plan.mess), _MIN_HEIGHT)
        glyph = [stroke * squash @ rotation(turn) * height for stroke in _glyph(value, plan, style, hand, rng)]
        low, high = bounds(glyph)
        half, edge = (high - low) / 2, rim.at(place)
        if reach is None:
            outward = edge / np.hypot(*edge)
            inset = style.inset + rng.normal(0, 0.005 + 0.025 * plan.mess)
            centre = edge - outward * (inset + 0.85 * half @ np.abs(outward))
        else:
            centre = edge * reach
        centre, shrink = _make_room(centre, half, centres[:index], halves[:index] + clearance, _MIN_HEIGHT / height)
        centres[index], halves[index] = centre, half * shrink
        turns.append(turn)
        reaches.append(np.hypot(*centre) / np.hypot(*edge))
        marks += [Mark((stroke - (low + high) / 2) * shrink + centre, Part.NUMERAL, index) for stroke in glyph]
    return Dial(marks, turns, float(np.median(reaches)) if reaches else NUMERAL_RING)


def _make_room(
    centre: Floats, half: Floats, others: Floats, other_halves: Floats, floor: float
) -> tuple[Floats, float]:
    """A centre and a scale, no less than `floor`, at which a box of half-size `half` clears the others (n, 2)."""
    shrink = 1.0
    for _ in range(_PLACING_ATTEMPTS):
        clashes = (np.abs(centre - others) < other_halves + half * shrink).all(axis=1)
        if not clashes.any():
            break
        away = centre - others[clashes][0]
        centre = centre + away / (np.hypot(*away) + 1e-6) * 0.2 * half.max()
        shrink = max(shrink * 0.94, floor)
    return centre, shrink


def _glyph(value: int | None, plan: ClockPlan, style: PaperStyle, hand: Handwriting, rng: np.random.Generator) -> Glyph:
    if value and style.script == "arabic":
        return hand.write(str(value).translate(_ARABIC_DIGITS))
    if value and style.script == "chinese":
        return [0.8 * stroke for stroke in hand.write(_CHINESE_NUMERALS[(value - 1) % 12])]
    return numeral_glyph(value, plan, hand, rng)
