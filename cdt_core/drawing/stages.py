"""A sketch at five moments in time, as the stage networks see it (Mayne et al., section 3.1)."""

from dataclasses import dataclass

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.drawing.features import stroke_features
from cdt_core.drawing.traces import Traces
from cdt_core.drawing.wu import rasterise

STAGE_PERCENTS = (20, 40, 60, 80, 100)
STAGE_SIZE = 28


@dataclass(frozen=True, eq=False)
class Stages:
    """`images` (sketches, stages, 28, 28) with ink at 1, and `features` (sketches, stages, 19)."""

    images: Floats
    features: Floats


def render_stages(traces: Traces) -> Stages:
    cuts = [traces.until(percent / 100) for percent in STAGE_PERCENTS]
    return Stages(np.stack([render(cut) for cut in cuts], 1), np.stack([stroke_features(cut) for cut in cuts], 1))


def render(traces: Traces) -> Floats:
    """(sketches, 28, 28): each sketch centred and rescaled to fit, keeping its aspect."""
    return rasterise(*segments(traces), traces.sketch, len(traces.firsts), STAGE_SIZE)


def segments(traces: Traces) -> tuple[Floats, Floats]:
    """The start and end, in stage pixels, of the segment that leads to each point."""
    centre, side = traces.box
    scale = ((STAGE_SIZE - 2) / side)[traces.sketch, None]
    ends = (traces.points - centre.take(traces.sketch, axis=0)) * scale + (STAGE_SIZE - 1) / 2
    starts = np.roll(ends, 1, axis=0)
    first, _ = traces.stroke_rows
    starts[first] = ends[first]
    # A tap has no length to cover, so it becomes a dash of one pixel.
    taps = first[np.add.reduceat(traces.steps, first) == 0]
    starts[taps, 0] -= 0.499
    ends[taps, 0] += 0.499
    return starts, ends
