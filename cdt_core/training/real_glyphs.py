"""Real people's digits as strokes, for the generator to redraw with each clock's one pen."""

from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from scipy.ndimage import uniform_filter1d

from cdt_core.drawing.drawing import Pixels
from cdt_core.drawing.polyline import arc_lengths, bounds
from cdt_core.drawing.skeleton import centre_lines
from cdt_core.synth.glyphs import Glyph, any_glyph
from cdt_core.training import digit_sets

_OWN_SHARE, _PEN_SHARE = 0.33, 0.25
_MNIST_KEPT = 24_000
# Thinning a blotted digit loses its loops, and with them its value.
_THICKEST_PEN = 0.19


class RealGlyphs:
    """A `GlyphSource` that mixes the generator's own shapes, pen trajectories and thinned images."""

    def __init__(self, data: Path) -> None:
        self._pen: dict[str, list[Glyph]] = defaultdict(list)
        for digit in digit_sets.pendigits(data):
            self._pen[str(digit.label)].append(_unit([stroke.points for stroke in digit.strokes]))
        self._images: dict[str, list[Pixels]] = defaultdict(list)
        mnist = digit_sets.mnist(data, "train")
        for found in (
            mnist.where(np.arange(len(mnist.labels)) < _MNIST_KEPT),
            digit_sets.swiss(data),
            digit_sets.bhmsds(data),
        ):
            for image, label in zip(found.images, found.labels, strict=True):
                self._images[str(label)].append(image)
        self._thinned: dict[tuple[str, int], Glyph] = {}

    def __call__(self, character: str, rng: np.random.Generator) -> Glyph:
        choice = rng.random()
        if character not in self._pen or choice < _OWN_SHARE:
            return any_glyph(character, rng)
        if choice < _OWN_SHARE + _PEN_SHARE:
            return self._pen[character][rng.integers(len(self._pen[character]))]
        index = int(rng.integers(len(self._images[character])))
        if (character, index) not in self._thinned:
            self._thinned[character, index] = _thin(self._images[character][index])
        return self._thinned[character, index] or any_glyph(character, rng)


def _thin(image: Pixels) -> Glyph:
    large = cv2.resize(image, (64, 64), interpolation=cv2.INTER_CUBIC)
    ink = large > 0.45 * large.max()
    lines = [uniform_filter1d(line, 4, axis=0, mode="nearest") for line in centre_lines(ink) if len(line) > 4]
    if not lines:
        return []
    low, high = bounds(lines)
    width, height = high - low
    pen = ink.sum() / sum(arc_lengths(line)[-1] + 4 for line in lines)
    return _unit(lines) if pen < _THICKEST_PEN * height and width < 1.4 * height else []


def _unit(lines: Glyph) -> Glyph:
    low, high = bounds(lines)
    height = max(high[1] - low[1], (high[0] - low[0]) / 1.2, 1e-6)
    return [(np.vstack([line[:-1:2], line[-1:]]) - (low + high) / 2) / height for line in lines]
