"""A scorer's saliency over the clock: red towards a fail, and blue towards a pass."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from cdt_core.clock.elements import SHEET_SIZE, Point
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.raster import draw_lines
from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.drawing.traces import Traces
from cdt_core.explain.catalogue import title_of
from cdt_core.explain.patches import Patch
from cdt_core.explain.peaks import peak_of
from cdt_core.figures.canvas import BLACK, INDIGO, WHITE, Canvas, thumbnail
from cdt_core.figures.saliency_figures import FAIL_KEY, overlay, tiles_figure
from cdt_core.scorers.fault_places import FaultPlace, lie_on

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
_CROSS_ARM_PX = 20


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
        draw_lines(near_it, lines, 255, 2 * _NEAR_THE_INK_PX, smooth=False)
        shown = cv2.resize(near_it, saliency.shape, interpolation=cv2.INTER_AREA) / 255
        tiles[percent] = on_the_clock(so_far, saliency * shown, opacity, scale)
    return tiles | {STAGE_PERCENTS[-1]: on_the_clock(picture, saliency, opacity)}


def method_tiles(picture: Pixels, maps: Mapping[str, Floats], opacity: float = 0.85) -> dict[str, Pixels]:
    """By title: the clock, and then each method's map of it on its own scale."""
    tiles = {"The clock": cv2.cvtColor(thumbnail(picture, _SHOWN_PX), cv2.COLOR_GRAY2RGB)}
    return tiles | {title_of(method): on_the_clock(picture, found, opacity) for method, found in maps.items()}


def score_figure(tiles: Mapping[str, Pixels], note: str) -> Pixels:
    return tiles_figure(tiles, min(len(tiles), _TILES_ACROSS), note, FAIL_KEY)


def with_peak(picture: Pixels, places: Sequence[FaultPlace], saliency: Floats) -> Pixels:
    """The map over the clock, with the fault outlined and a cross on the map's peak."""
    return with_point(on_the_clock(picture, saliency), places, peak_of(saliency))


def with_point(tile: Pixels, places: Sequence[FaultPlace], point: Floats | None) -> Pixels:
    """The same on any tile of a sheet. The `point` (2,) is in sheet pixels."""
    canvas, scale = Canvas(thumbnail(tile, _SHOWN_PX)), _SHOWN_PX / SHEET_SIZE
    every_pixel = np.stack(np.meshgrid(*[np.arange(_SHOWN_PX) / scale] * 2), axis=-1)
    on_the_fault = lie_on(every_pixel, places).astype(np.uint8)
    outlines, _ = cv2.findContours(on_the_fault, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(canvas.pixels, outlines, -1, INDIGO, 3, cv2.LINE_AA)
    if point is not None:
        middle = Point(*(scale * point))
        for colour, width in ((WHITE, 11), (BLACK, 5)):
            for bearing in range(0, 360, 90):
                canvas.line(middle, middle.moved(bearing, _CROSS_ARM_PX), colour, width)
    return canvas.pixels


def with_patches(picture: Pixels, patches: Sequence[Patch]) -> Pixels:
    canvas = Canvas(picture)
    for left, top, side in patches:
        canvas.box(Point(left + side / 2, top + side / 2), side, side, INDIGO, 6)
    return thumbnail(canvas.pixels, _SHOWN_PX)
