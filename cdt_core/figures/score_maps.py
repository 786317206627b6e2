"""A scorer's saliency over the clock: red towards a fail, and blue towards a pass."""

from collections.abc import Mapping

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.raster import draw_lines
from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.drawing.traces import Traces
from cdt_core.explain.catalogue import title_of
from cdt_core.figures.canvas import thumbnail
from cdt_core.figures.saliency_figures import FAIL_KEY, overlay, tiles_figure

# A fault is a small part of a clock, so less of the map may saturate than on a sketch.
_SATURATING_PERCENTILE = 99.8
_SHOWN_PX = 576
_PEN_PX = 5
# A stage shows the map this near to the ink drawn so far, in sheet pixels.
_NEAR_THE_INK_PX = 20
# Lines are thin here, and a map that lies only on them must still show.
_INK_KEPT = 0.65
_MAX_ALPHA = 0.7
_TILES_ACROSS = 5


def full_colour(saliency: Floats) -> float:
    """The magnitude from which a map is shown at full colour."""
    magnitudes = np.abs(saliency)
    return float(np.percentile(magnitudes, _SATURATING_PERCENTILE) or magnitudes.max())


def on_the_clock(picture: Pixels, saliency: Floats, opacity: float = 0.85, scale: float | None = None) -> Pixels:
    """`picture` is a sheet's, and the map any square."""
    scale = full_colour(saliency) if scale is None else scale
    faded = cv2.convertScaleAbs(thumbnail(picture, _SHOWN_PX), alpha=_INK_KEPT, beta=255 * (1 - _INK_KEPT))
    return overlay(faded, saliency, scale, opacity, FAIL_KEY)


def towards_a_fail(saliency: Floats) -> Pixels:
    """RGBA, to lay under the rules' marks. Blue is theirs there, so what speaks for a pass is left out."""
    strength = np.clip(saliency / (full_colour(saliency) or 1), 0, 1)
    colour = np.broadcast_to(FAIL_KEY.positive, (*saliency.shape, 3))
    return np.dstack([colour, 255 * _MAX_ALPHA * strength]).astype(np.uint8)


def stage_tiles(picture: Pixels, traces: Traces, saliency: Floats, opacity: float) -> dict[int, Pixels]:
    """By percent: the finished clock's map, near the ink drawn so far. `traces` are in the picture's pixels."""
    tiles, scale = {}, full_colour(saliency)
    for percent in STAGE_PERCENTS[:-1]:
        cut = traces.until(percent / 100)
        lines = np.split(cut.points, cut.stroke_rows[0][1:])
        so_far, near_it = np.full_like(picture, 255), np.zeros_like(picture)
        draw_lines(so_far, lines, 0, _PEN_PX)
        draw_lines(near_it, lines, 255, 2 * _NEAR_THE_INK_PX)
        shown = cv2.resize(near_it, saliency.shape, interpolation=cv2.INTER_AREA) / 255
        tiles[percent] = on_the_clock(so_far, saliency * shown, opacity, scale)
    return tiles | {STAGE_PERCENTS[-1]: on_the_clock(picture, saliency, opacity)}


def method_tiles(picture: Pixels, maps: Mapping[str, Floats], opacity: float = 0.85) -> dict[str, Pixels]:
    """By title: the clock, and then each method's map of it on its own scale."""
    tiles = {"The clock": cv2.cvtColor(thumbnail(picture, _SHOWN_PX), cv2.COLOR_GRAY2RGB)}
    return tiles | {title_of(method): on_the_clock(picture, found, opacity) for method, found in maps.items()}


def score_figure(tiles: Mapping[str, Pixels], note: str) -> Pixels:
    return tiles_figure(tiles, min(len(tiles), _TILES_ACROSS), note, FAIL_KEY)
