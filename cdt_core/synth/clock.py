"""A whole generated clock with its exact truth, as timed strokes or as an image.

>>> from cdt_core.synth.plan import ClockPlan
>>> clock = generate(ClockPlan().without(7), seed=1)
>>> len(clock.numerals)
11
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Circle, Drawing, Floats, Stroke
from cdt_core.drawing.polyline import arc_lengths, bounds, heading, subdivide
from cdt_core.drawing.raster import draw_page
from cdt_core.synth.chance import sometimes
from cdt_core.synth.clutter import draw_clutter
from cdt_core.synth.dial import write_dial
from cdt_core.synth.face import Rim, draw_face, draw_guides, shape_rim
from cdt_core.synth.glyphs import Glyph, GlyphSource, any_glyph, plain_glyph
from cdt_core.synth.hands import TrueHand, draw_hands
from cdt_core.synth.handwriting import Handwriting
from cdt_core.synth.marks import Mark, line, scribble, strokes_of
from cdt_core.synth.paper_dial import write_paper_dial
from cdt_core.synth.plan import ClockPlan

_PAGE_RADIUS = 200.0


@dataclass(frozen=True, eq=False)
class TrueNumeral:
    """`low` and `high` are the corners of its box, and `turn` its rotation in degrees."""

    value: int | None
    low: Floats
    high: Floats
    turn: float


@dataclass(frozen=True, eq=False)
class SynthClock:
    """All in dial units."""

    plan: ClockPlan
    marks: list[Mark]
    numerals: list[TrueNumeral]
    hands: list[TrueHand]
    rim: Rim

    def strokes(self, seed: int = 0) -> Drawing:
        """With made-up times, at roughly the pace of a clock test."""
        printed = Circle(1.4 * _PAGE_RADIUS, 1.4 * _PAGE_RADIUS, _PAGE_RADIUS) if self.plan.face == "printed" else None
        return Drawing(timed_strokes(self.marks, seed), printed_circle=printed, device="generated")

    def image(self, size: int = 512, pen: float = 0.008) -> Drawing:
        """`pen` is the line's width as a share of `size`."""
        return Drawing(image=draw_page(self.strokes().lines(), size, pen * size))


def timed_strokes(marks: list[Mark], seed: int) -> tuple[Stroke, ...]:
    """On a page, with made-up times. The pen pauses longer between parts than within one."""
    rng = np.random.default_rng(seed)
    strokes: list[Stroke] = []
    now, part = 0.0, None
    for mark in marks:
        now += rng.lognormal(np.log(280 if mark.part == part else 1500), 0.6) if strokes else 0
        speed = (2.4 if mark.part == Part.FACE else 1.0) * rng.lognormal(0, 0.3)
        times = now + 1000 * arc_lengths(mark.points) / speed
        strokes.append(Stroke((mark.points + 1.4) * _PAGE_RADIUS, times))
        now, part = times[-1], mark.part
    return tuple(strokes)


def generate(
    plan: ClockPlan, seed: int | np.random.Generator, glyphs: GlyphSource | None = None, doodles: Sequence[Glyph] = ()
) -> SynthClock:
    """Draw the plan. `doodles` are sketches one unit across, for the clutter of that name."""
    rng = np.random.default_rng(seed)
    hand = Handwriting(glyphs or (plain_glyph if plan.tidy else any_glyph), plan.mess, rng)
    rim = shape_rim(plan, rng)
    dial = write_paper_dial(plan, plan.paper, rim, hand, rng) if plan.paper else write_dial(plan, rim, hand, rng)
    hand_marks, hands = draw_hands(plan, rim, dial.reach, rng)
    marks = draw_face(plan, rim, rng) + draw_guides(plan, rim, rng) + dial.marks + hand_marks + _extras(plan, hand, rng)
    if plan.paper:
        marks += draw_clutter(plan.paper, rim, dial, hand, doodles, rng)
        marks = _tremble(marks, rng.uniform(0, 0.012) * plan.paper.numeral_height, rng)
        if plan.paper.tremor:
            marks = _with_tremor(marks, plan.paper.tremor, rng)
    else:
        marks = _tremble(marks, rng.uniform(0, 0.003) + sometimes(rng.uniform(0, 0.009), 0.3 * plan.mess, rng), rng)
    western = plan.paper is None or plan.paper.script == "western"
    numerals = [
        TrueNumeral(value if western else None, *bounds(strokes_of(marks, index)), dial.turns[index])
        for index, value in enumerate(plan.values)
    ]
    return SynthClock(plan, marks, numerals, hands, rim)


def _extras(plan: ClockPlan, hand: Handwriting, rng: np.random.Generator) -> list[Mark]:
    marks = []
    if plan.writing:
        if rng.random() < 0.4 * plan.mess:  # under the face
            where = np.array([rng.normal(0, 0.4), 1.3])
        elif plan.hands:  # under the hub
            where = rng.normal([0, 0.28], 0.08)
        else:
            where = rng.normal([0, 0], 0.08)
        size = rng.uniform(0.15, 0.26)
        marks += [Mark(stroke * size + where, Part.WRITING) for stroke in hand.write(plan.writing)]
    for _ in range(plan.scribbles):
        size = rng.uniform(0.1, 0.3 if plan.values else 0.9)
        marks.append(Mark(scribble(rng.normal(0, 0.3, 2), size, rng), Part.OTHER))
    for _ in range(rng.poisson(0.9 * plan.mess**2)):
        spot = heading(rng.uniform(0, 360)) * rng.uniform(0.1, 1.1)
        marks.append(Mark(line(spot, spot + rng.normal(0, 0.02, 2), rng, 0.2), Part.OTHER))
    return marks


def _tremble(marks: list[Mark], amount: float, rng: np.random.Generator) -> list[Mark]:
    """The slight, irregular shake of any pen. `amount` is its deviation in radii."""
    ends = np.cumsum([0] + [len(mark.points) for mark in marks])
    noise = rng.normal(0, amount, (ends[-1] + 2, 2))
    shake = (noise[:-2] + noise[1:-1] + noise[2:]) / 2
    return [replace(mark, points=mark.points + shake[a:b]) for mark, a, b in zip(marks, ends, ends[1:], strict=False)]


def _with_tremor(marks: list[Mark], amplitude: float, rng: np.random.Generator) -> list[Mark]:
    """A regular oscillation along every stroke, as essential or parkinsonian tremor leaves."""
    wavelength = rng.uniform(0.04, 0.14)
    shaken = []
    for mark in marks:
        points = subdivide(mark.points, wavelength / 7)
        phase = 2 * np.pi * arc_lengths(points)[:, None] / (wavelength * rng.uniform(0.85, 1.2, 2))
        swing = amplitude * rng.uniform(0.5, 1, 2) * np.sin(phase + rng.uniform(0, 2 * np.pi, 2))
        shaken.append(replace(mark, points=points + swing))
    return shaken
