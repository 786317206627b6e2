"""One generated person's way of writing numbers."""

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.polyline import rotation
from cdt_core.synth.glyphs import Glyph, GlyphSource
from cdt_core.synth.marks import line
from cdt_core.synth.plan import TIDY_MESS

# In heights of a digit.
_SPACE, _GAP_BETWEEN_UPRIGHTS = 0.7, 0.1


class Handwriting:
    """A slant, a width, a gap and a habitual shape for each character, drawn once and then kept to."""

    def __init__(self, source: GlyphSource, mess: float, rng: np.random.Generator) -> None:
        self._source, self._mess, self._rng = source, mess, rng
        self._habits: dict[str, Glyph] = {}
        self._slant = rng.normal(0.08, 0.16) * mess
        self._width = np.exp(rng.normal(-0.3 * mess, 0.04 + 0.22 * mess))
        self._gap = rng.uniform(0.16, 0.26) if mess < TIDY_MESS else rng.uniform(0.06, 0.36) * self._width**0.5
        self._small_zero = rng.random() < 0.45 * mess
        self._hooks = rng.random() < 0.7 * mess

    def write(self, text: str) -> Glyph:
        """The text about one unit tall, centred on the origin."""
        rng, mess = self._rng, self._mess
        strokes: Glyph = []
        cursor = 0.0
        for position, character in enumerate(text):
            if character == " ":
                cursor += _SPACE
                continue
            glyph = self._character(character)
            scale, lift = np.exp(rng.normal(0, 0.18 * mess)), rng.normal(0, 0.13 * mess)
            if character == "0" and position and self._small_zero:
                scale, lift = rng.uniform(0.45, 0.8), rng.uniform(-0.25, 0.15)
            xs = np.concatenate(glyph)[:, 0] * scale
            placed = [stroke * scale + [cursor - xs.min(), lift] for stroke in glyph]
            if strokes and self._hooks and rng.random() < 0.12:
                strokes.append(line(strokes[-1][-1], placed[0][0], rng, 0.1))
            strokes += placed
            cursor += np.ptp(xs) + self._gap * (1 + rng.normal(0, 0.5 * mess))
            if text[position : position + 2] in ("11", "II"):
                cursor += _GAP_BETWEEN_UPRIGHTS
        points = np.concatenate(strokes)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        lean = np.array([[1, 0], [-self._slant - rng.normal(0, 0.08 * mess), 1]])
        return [(stroke - middle) @ lean for stroke in strokes]

    def _character(self, character: str) -> Glyph:
        rng, mess = self._rng, self._mess
        if character not in self._habits or rng.random() < 0.3:
            self._habits[character] = self._source(character, rng)
        waves, phases = rng.normal(0, 3.5, (2, 2)), rng.uniform(0, 7, 2)
        shape = np.diag([self._width * np.exp(rng.normal(0, 0.12 * mess)), 1]) @ rotation(rng.normal(0, 6 * mess))
        if character == "1" and rng.random() < 0.12 * mess:
            shape = shape @ rotation(rng.uniform(-45, 20))
        # Writers differ in where a digit's middle falls: a 9 may be all stem.
        waist = rng.normal(0, 0.4 * mess)
        glyph = []
        for stroke in self._habits[character]:
            bent = stroke + (0.015 + 0.075 * mess) * np.sin(stroke @ waves + phases)
            bent[:, 1] += waist * (0.25 - bent[:, 1] ** 2)
            bent = bent @ shape
            glyph.append(self._finish(bent + rng.normal(0, 0.025 * mess, 2)))
        return glyph

    def _finish(self, stroke: Floats) -> Floats:
        """Add the long tail or the hook that a pen leaves as it lands and lifts."""
        rng = self._rng
        if len(stroke) > 3 and rng.random() < 0.15 * self._mess:
            onward = stroke[-1] - stroke[-3]
            stroke = np.vstack([stroke, stroke[-1] + onward / (np.hypot(*onward) + 1e-6) * rng.uniform(0.1, 0.4)])
        if self._hooks and rng.random() < 0.3:
            stroke = np.vstack([stroke[0] + rng.normal(0, 0.08, 2), stroke, stroke[-1] + rng.normal(0, 0.1, 2)])
        return stroke
