"""Generated clocks as the reader will meet them: framed, inked with some pen, and worn by capture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Circle, Floats
from cdt_core.drawing.raster import Placement, draw_lines
from cdt_core.reading.neural.inputs import VIEW_SIZE, full_strength
from cdt_core.synth.clock import SynthClock
from cdt_core.synth.marks import Mark
from cdt_core.training.wear import wear_paper, wear_tablet

_UNIT_CIRCLE = Circle(0, 0, 1).outline()
# Paper is drawn at twice the view's size, because a hairline's width cannot be set more finely than a pixel.
_OVERSAMPLING = 2
_PEN_PX = (1.3, 11.0)
# The pen's width as a share of a numeral's height.
_PEN_SHARES = (0.05, 0.21)


@dataclass(frozen=True, eq=False)
class View:
    """`ink` is (384, 384), from 0 to 1. `place` maps the clock's dial units onto it."""

    clock: SynthClock
    marks: list[Mark]
    place: Placement
    ink: Floats


def random_view(clock: SynthClock, rng: np.random.Generator) -> View:
    marks = clock.marks
    if clock.plan.face == "printed":
        marks = [Mark(_UNIT_CIRCLE, Part.FACE), *marks]
    margin = rng.uniform(0.02, 0.06) if rng.random() < 0.8 else rng.uniform(0.06, 0.18)
    place = Placement.fitting([*(mark.points for mark in marks), 0.7 * _UNIT_CIRCLE], VIEW_SIZE, margin)
    place = replace(place, offset=place.offset + rng.uniform(-0.6, 0.6, 2) * margin * VIEW_SIZE)
    if clock.plan.paper:
        numeral_px = clock.plan.paper.numeral_height * place.scale
        ink = wear_paper(_paper_ink(marks, place, numeral_px, clock.plan.face == "printed", rng), numeral_px, rng)
    else:
        ink = wear_tablet(_tablet_ink(marks, place, rng), rng)
    return View(clock, marks, place, full_strength(ink))


def _tablet_ink(marks: list[Mark], place: Placement, rng: np.random.Generator) -> Floats:
    pen = rng.triangular(1.5, 3.2, 6.3)
    canvas = np.zeros((VIEW_SIZE, VIEW_SIZE), np.uint8)
    if rng.random() < 0.75:
        draw_lines(canvas, [place(mark.points) for mark in marks], 255, pen)
    else:
        for mark in marks:
            draw_lines(canvas, [place(mark.points)], int(rng.uniform(150, 255)), pen * rng.uniform(0.7, 1.2))
    return canvas.astype(np.float32) / 255


def _paper_ink(
    marks: list[Mark], place: Placement, numeral_px: float, printed: bool, rng: np.random.Generator
) -> Floats:
    """A printed circle may be three times as bold as the pen, and darker than pencil."""
    pen = float(np.clip(numeral_px * np.exp(rng.uniform(*np.log(_PEN_SHARES))), *_PEN_PX))
    rim_pen = min(pen * rng.uniform(0.8, 3 if printed else 1.4), _PEN_PX[1])
    pressure = rng.uniform(0.45, 1) if rng.random() < 0.4 else 1.0
    bold_hands = rng.random() < 0.3
    uneven = rng.random() < 0.4
    canvas = np.zeros((_OVERSAMPLING * VIEW_SIZE,) * 2, np.uint8)
    for mark in marks:
        line = (place(mark.points) + 0.5) * _OVERSAMPLING - 0.5
        width, level = (rim_pen, 1.0) if mark.part == Part.FACE else (pen, pressure)
        if mark.part == Part.HAND and bold_hands:
            level = 1.0
        if uneven:
            width, level = width * rng.uniform(0.75, 1.15), level * rng.uniform(0.6, 1)
        draw_lines(canvas, [line], int(255 * level), _OVERSAMPLING * width, smooth=False)
    return cv2.resize(canvas, (VIEW_SIZE, VIEW_SIZE), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
