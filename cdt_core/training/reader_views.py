"""Generated clocks as the reader will meet them: framed, inked with some pen, and worn by capture."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Circle, Floats
from cdt_core.drawing.raster import Placement, draw_lines
from cdt_core.reading.neural.inputs import VIEW_SIZE, full_strength
from cdt_core.synth.clock import SynthClock, generate
from cdt_core.synth.glyphs import GlyphSource
from cdt_core.synth.marks import Mark
from cdt_core.synth.random_plan import random_plan


@dataclass(frozen=True, eq=False)
class View:
    """`ink` is (384, 384); `place` maps the clock's dial units onto it."""

    clock: SynthClock
    marks: list[Mark]
    place: Placement
    pen: float
    ink: Floats


def random_view(rng: np.random.Generator, glyphs: GlyphSource, scrambled: float) -> View:
    clock = generate(random_plan(rng, scrambled), rng, glyphs)
    rim = Circle(0, 0, 1).outline()
    marks = [Mark(rim, Part.FACE)] * (clock.plan.face == "printed") + clock.marks
    lines = [mark.points for mark in marks]
    margin = rng.uniform(0.02, 0.06) if rng.random() < 0.8 else rng.uniform(0.06, 0.18)
    place = Placement.fitting([*lines, rim * 0.7], VIEW_SIZE, margin)
    place = Placement(place.scale, place.offset + rng.uniform(-0.6, 0.6, 2) * margin * VIEW_SIZE)
    pen = rng.triangular(1.5, 3.2, 6.3)
    canvas = np.zeros((VIEW_SIZE, VIEW_SIZE), np.uint8)
    if rng.random() < 0.75:
        draw_lines(canvas, [place(line) for line in lines], 255, pen)
    else:
        for line in lines:
            draw_lines(canvas, [place(line)], int(rng.uniform(150, 255)), pen * rng.uniform(0.7, 1.2))
    return View(clock, marks, place, pen, full_strength(_wear(canvas.astype(np.float32) / 255, rng)))


def _wear(ink: Floats, rng: np.random.Generator) -> Floats:
    full = (VIEW_SIZE, VIEW_SIZE)
    if rng.random() < 0.2:
        grain = int(rng.choice([12, 48, 160]))
        ink = ink * cv2.resize(rng.uniform(0.35, 1, (grain, grain)).astype(np.float32), full)
    if rng.random() < 0.06:
        spacing, strength = int(rng.integers(14, 50)), rng.uniform(0.08, 0.35)
        ruling = np.zeros_like(ink)
        ruling[rng.integers(spacing) :: spacing] = strength
        ruling[:, rng.integers(spacing) :: spacing] = strength * (rng.random() < 0.5)
        ink = np.maximum(ink, ruling)
    if rng.random() < 0.12:
        for x, y in rng.integers(VIEW_SIZE, size=(rng.integers(5, 70), 2)):
            ink[y : y + rng.integers(1, 4), x : x + rng.integers(1, 4)] = rng.uniform(0.3, 1)
    if rng.random() < 0.45:
        side = int(rng.uniform(190, 300) if rng.random() < 0.8 else rng.uniform(90, 190))
        small = cv2.resize(ink, (side, side), interpolation=cv2.INTER_LINEAR if side > 190 else cv2.INTER_AREA)
        if side > 190 and rng.random() < 0.3:
            small = (small > 0.3 * small.max()).astype(np.float32)
        ink = cv2.resize(small, full)
    return ink ** np.float32(rng.uniform(0.7, 1.4))
