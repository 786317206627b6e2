"""Ink in and around a generated face that is no numeral and no hand, so that the reader learns to leave it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import bounds, heading, rotation
from cdt_core.synth.dial import Dial, crossed_out
from cdt_core.synth.face import Rim
from cdt_core.synth.glyphs import Glyph
from cdt_core.synth.handwriting import Handwriting
from cdt_core.synth.marks import Mark, hatching, line, scribble, spiral, strokes_of, through
from cdt_core.synth.plan import Clutter, PaperStyle

WORDS = (
    "TIME", "time", "CLOCK", "clock", "ten past eleven", "ten", "eleven", "after", "past", "Uhr", "UHR", "hora",
    "heure", "noon", "PM", "AM", "min", "hour", "watch", "Normal", "Name", "Date", "score", "Patient", "TEN", "?",
    "minutes", "SEIKO", "half", "twelve", "HOUR", "dont know",
)  # fmt: skip
_FREE_SPOT_ATTEMPTS = 12
# Of crossings-out: those under which no numeral can be made out.
_BLOTTED_OUT_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class _Scene:
    """`centres` and `halves` (n, 2) are the numerals' boxes."""

    rim: Rim
    centres: Floats
    halves: Floats
    numeral_height: float
    hand: Handwriting
    doodles: Sequence[Glyph]
    rng: np.random.Generator

    def is_free(self, strokes: Glyph) -> bool:
        low, high = bounds(strokes)
        return not (np.abs((low + high) / 2 - self.centres) < self.halves + (high - low) / 2).all(axis=1).any()

    def somewhere_free(self, strokes: Glyph, part: Part, max_reach: float = 0.9) -> list[Mark]:
        """Strokes about the origin, moved to a spot that hides no numeral. Empty if there is no room."""
        for _ in range(_FREE_SPOT_ATTEMPTS):
            spot = self.rim.at(self.rng.uniform(0, 12)) * max_reach * np.sqrt(self.rng.random())
            moved = [stroke + spot for stroke in strokes]
            if self.is_free(moved):
                return [Mark(stroke, part) for stroke in moved]
        return []

    def some_numerals(self, count: int) -> list[int]:
        return self.rng.permutation(len(self.centres))[:count].tolist()


def draw_clutter(
    style: PaperStyle, rim: Rim, dial: Dial, hand: Handwriting, doodles: Sequence[Glyph], rng: np.random.Generator
) -> list[Mark]:
    corners = np.array([bounds(strokes_of(dial.marks, index)) for index in range(len(dial.turns))]).reshape(-1, 2, 2)
    halves = (corners[:, 1] - corners[:, 0]) / 2
    scene = _Scene(rim, corners.mean(axis=1), halves, style.numeral_height, hand, doodles, rng)
    return [mark for kind in style.clutter for mark in _DRAWERS[kind](scene)]


def _written(scene: _Scene, text: str) -> Glyph:
    height = min(scene.numeral_height * scene.rng.uniform(0.8, 1.4), 2.0 / len(text))
    return [stroke * height for stroke in scene.hand.write(text)]


def _word(scene: _Scene) -> list[Mark]:
    text = str(scene.rng.choice(WORDS))
    return scene.somewhere_free(_written(scene, text), Part.WRITING, 0.7)


def _caption(scene: _Scene) -> list[Mark]:
    """A label below or beside the face, as a figure or an examiner adds. Like a tick, it is to be ignored."""
    rng = scene.rng
    text = str(rng.choice(["Normal", "A", "C", "D", "a", "b", "Patient", "score", "Name", "Date"]))
    spot = np.array([rng.choice([-0.95, 0, 0.95]), rng.choice([1.0, 1.0, -1.0])])
    spot[1] *= 0.98 if spot[0] and len(text) == 1 else 1.22
    strokes = [stroke + spot for stroke in _written(scene, text)]
    return [Mark(stroke, Part.TICK) for stroke in strokes] if scene.is_free(strokes) else []


def _units(scene: _Scene) -> list[Mark]:
    """A unit such as PM after some numerals."""
    text = str(scene.rng.choice(["PM", "pm", "AM", "h", "min"]))
    marks = []
    for index in scene.some_numerals(int(scene.rng.integers(2, 9))):
        strokes = [0.8 * stroke for stroke in _written(scene, text)]
        gap = scene.halves[index, 0] + bounds(strokes)[1][0] + 0.3 * scene.numeral_height
        strokes = [stroke + scene.centres[index] + [gap, 0] for stroke in strokes]
        if scene.is_free(strokes):
            marks += [Mark(stroke, Part.WRITING) for stroke in strokes]
    return marks


def _crossing_out(scene: _Scene) -> list[Mark]:
    marks = []
    for _ in range(scene.rng.integers(1, 4)):
        struck = crossed_out(np.zeros(2), scene.numeral_height * scene.rng.uniform(0.8, 1.3), scene.hand, scene.rng)
        if scene.rng.random() < _BLOTTED_OUT_SHARE:
            half = heading(scene.rng.uniform(0, 180)) * scene.numeral_height * scene.rng.uniform(0.3, 0.6)
            struck = [Mark(hatching(-half, half, 0.8 * np.hypot(*half), scene.rng), Part.CROSSED_OUT)]
        marks += scene.somewhere_free([mark.points for mark in struck], Part.CROSSED_OUT)
    return marks


def _tally(scene: _Scene) -> list[Mark]:
    """A run of short strokes along the rim, as when minutes are counted out."""
    rng = scene.rng
    count, step = int(rng.integers(4, 16)), rng.uniform(0.1, 0.24)
    length, outer = rng.uniform(0.05, 0.16), rng.uniform(0.92, 1.02)
    edges = scene.rim.at(rng.uniform(0, 12) + step * np.arange(count))
    strokes = [line(edge * outer, edge * (outer - length) + rng.normal(0, 0.01, 2), rng, 0.05) for edge in edges]
    return [Mark(stroke, Part.TICK) for stroke in strokes if scene.is_free([stroke])]


def _minute_ticks(scene: _Scene) -> list[Mark]:
    rng = scene.rng
    length, outer = rng.uniform(0.03, 0.08), rng.uniform(0.99, 1.03)
    edges = scene.rim.at(np.arange(0, 12, 0.2) + rng.normal(0, 0.025, 60))
    return [
        Mark(np.array([edge * outer, edge * (outer - length * rng.uniform(0.7, 1.3))]), Part.TICK) for edge in edges
    ]


def _dashes(scene: _Scene) -> list[Mark]:
    """A dash, a dot or an underline beside some numerals."""
    rng = scene.rng
    underline, length = rng.random() < 0.4, scene.numeral_height * rng.choice([0.05, 0.4, 0.7])
    marks = []
    for index in scene.some_numerals(int(rng.integers(2, 13))):
        centre, half = scene.centres[index], scene.halves[index]
        if underline:
            start = centre + np.array([-half[0], 1.4 * half[1]])
            end = start + np.array([2 * half[0] + 0.02, 0])
        else:
            inward = -centre / (np.hypot(*centre) + 1e-6)
            start = centre + inward * 1.5 * half.max()
            end = start + inward * length
        marks.append(Mark(line(start, end, rng, 0.05), Part.TICK))
    return marks


def _smiley(scene: _Scene) -> list[Mark]:
    rng = scene.rng
    eyes = [spiral(np.array([x, -0.22]), rng.uniform(0.03, 0.09), rng.uniform(1, 3), rng, 0.5) for x in (-0.25, 0.25)]
    mouth = np.array([heading(angle) for angle in np.linspace(120, 240, 12)]) * rng.uniform(0.25, 0.45)
    nose = through([np.array([0, -0.1]), np.array([-0.07, 0.08]), np.array([0.04, 0.1])], rng)
    return [Mark(stroke, Part.OTHER) for stroke in [*eyes, mouth, nose] if scene.is_free([stroke])]


def _ringed_numerals(scene: _Scene) -> list[Mark]:
    rng = scene.rng
    marks = []
    for index in scene.some_numerals(int(rng.choice([1, 2, 2, 2, 3, 12]))):
        radius = np.hypot(*scene.halves[index]) * rng.uniform(1.15, 1.7)
        turn = np.linspace(0, 360 * rng.uniform(0.95, 1.15), 24) + rng.uniform(0, 360)
        ring = np.array([heading(angle) for angle in turn]) * radius * rng.uniform(0.92, 1.08, 2)
        marks.append(Mark(ring + scene.centres[index] + rng.normal(0, 0.08 * radius, 2), Part.OTHER))
    return marks


def _doodle(scene: _Scene) -> list[Mark]:
    rng = scene.rng
    size = rng.uniform(0.15, 0.7)
    if not scene.doodles:
        return scene.somewhere_free([scribble(np.zeros(2), size / 2, rng)], Part.OTHER)
    return scene.somewhere_free(
        [size * stroke for stroke in scene.doodles[int(rng.integers(len(scene.doodles)))]], Part.OTHER
    )


def _blob(scene: _Scene) -> list[Mark]:
    """Blots, small loops and crosses, all about the size of a numeral."""
    rng = scene.rng
    marks = []
    for _ in range(rng.integers(1, 5)):
        size = scene.numeral_height * rng.uniform(0.2, 0.6)
        arm = heading(rng.normal(45, 15)) * size
        shapes = [
            [spiral(np.zeros(2), size * 0.7, rng.uniform(4, 8), rng, inward=0.95)],
            [spiral(np.zeros(2), size, rng.uniform(1, 1.3), rng, inward=0.1)],
            [line(-arm, arm, rng), line(-arm @ rotation(90), arm @ rotation(90), rng)],
        ]
        marks += scene.somewhere_free(shapes[rng.integers(len(shapes))], Part.OTHER)
    return marks


def _inner_ring(scene: _Scene) -> list[Mark]:
    rng = scene.rng
    ring = scene.rim.at(np.linspace(0, 12.1, 100)) * rng.uniform(0.72, 0.92) + rng.normal(0, 0.015, 2)
    return [Mark(ring, Part.FACE)]


def _stray_line(scene: _Scene) -> list[Mark]:
    """A slip of the pen across the rim."""
    rng = scene.rng
    start = scene.rim.at(rng.uniform(0, 12)) * rng.uniform(0.85, 1.1)
    return [Mark(line(start, start + rng.normal(0, 0.15, 2), rng, 0.1), Part.OTHER)]


_DRAWERS: dict[Clutter, Callable[[_Scene], list[Mark]]] = {
    "word": _word,
    "caption": _caption,
    "units": _units,
    "crossing_out": _crossing_out,
    "tally": _tally,
    "minute_ticks": _minute_ticks,
    "dashes": _dashes,
    "smiley": _smiley,
    "ringed_numerals": _ringed_numerals,
    "doodle": _doodle,
    "blob": _blob,
    "inner_ring": _inner_ring,
    "stray_line": _stray_line,
}
