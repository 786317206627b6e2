"""The clocks that the reader's networks learn from: the generator, fed with real digits and doodles."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cdt_core.drawing.polyline import bounds
from cdt_core.synth.clock import SynthClock, generate
from cdt_core.synth.glyphs import Glyph, GlyphSource
from cdt_core.synth.random_paper_plan import random_paper_plan
from cdt_core.synth.random_plan import random_plan
from cdt_core.training import quickdraw_sets
from cdt_core.training.real_glyphs import RealGlyphs

PAPER_SHARE = 0.64
_DOODLE_COUNT = 6000
# These would be taught as clutter while looking just like a face, a hand or a numeral.
_LOOKALIKES = {"alarm clock", "circle", "clock", "compass", "line", "wristwatch", "zigzag", "squiggle", "hockey stick"}


@dataclass(frozen=True)
class ClockSource:
    glyphs: GlyphSource
    doodles: Sequence[Glyph] = ()

    @classmethod
    def from_folder(cls, data: Path) -> "ClockSource":
        sketches = quickdraw_sets.sample(quickdraw_sets.other_classes(data, timed=False), _DOODLE_COUNT, seed=0)
        return cls(RealGlyphs(data), [_unit(one.lines()) for one in sketches if one.label not in _LOOKALIKES])

    def clock(self, rng: np.random.Generator, scrambled: float) -> SynthClock:
        """A paper or a tablet clock. A share `scrambled` have their values at random."""
        plan = random_paper_plan(rng, scrambled) if rng.random() < PAPER_SHARE else random_plan(rng, scrambled)
        return generate(plan, rng, self.glyphs, self.doodles)


def _unit(lines: Glyph) -> Glyph:
    low, high = bounds(lines)
    return [(line - (low + high) / 2) / (high - low).max() for line in lines]
