"""Saliency over a sketch, on a symmetric scale, and the sheets of tiles that every saliency figure is."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from cdt_core.clock.elements import Point
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.raster import draw_lines
from cdt_core.drawing.stages import STAGE_SIZE, segments
from cdt_core.explain.catalogue import title_of
from cdt_core.figures.canvas import Canvas, Colour
from cdt_core.sketch.staged import StagedSketch


class ColourKey(NamedTuple):
    """The colours of positive and of negative values, and what each means."""

    positive: Colour
    negative: Colour
    positive_means: str
    negative_means: str


# Red and blue are fail and pass on every page, so a class has another pair that colour-blind readers can tell apart.
CLASS_KEY = ColourKey((118, 42, 131), (27, 120, 55), "for", "against")
FAIL_KEY = ColourKey((208, 52, 0), (0, 99, 155), "towards a fail", "towards a pass")
TILE = STAGE_SIZE * 8
# Black ink would hide the colour on it.
_INK_STRENGTH = 0.55
_GAP, _HEADER, _LABELS, _LEGEND, _MIN_WIDTH = 8, 44, 300, 720, 900
_NOTE_LINE_PX = 28
_NOTE_LETTER_PX = 11


def scale_of(maps: Floats) -> float:
    """The magnitude shown at full colour: a high percentile, so that one outlier does not wash out the rest."""
    magnitudes = np.abs(maps[maps != 0])
    return float(np.percentile(magnitudes, 99)) if magnitudes.size else 0.0


def enlarge(values: np.ndarray, height: int = TILE) -> np.ndarray:
    return cv2.resize(values, (height * values.shape[1] // len(values), height), interpolation=cv2.INTER_NEAREST)


def as_paper(image: Floats) -> Pixels:
    """A network's input, enlarged pixel for pixel, as dark ink on white."""
    return enlarge((255 - 255 * image).astype(np.uint8))


def large_stage(sketch: StagedSketch, percent: int, side_px: int = 2 * TILE) -> Pixels:
    """The strokes so far at full detail, framed exactly as the 28 px render is."""
    cut = sketch.traces.until(percent / 100)
    points = (segments(cut)[1] + 0.5) * side_px / STAGE_SIZE - 0.5
    lines = [
        line for number, line in enumerate(np.split(points, cut.stroke_rows[0][1:])) if number not in sketch.erased
    ]
    page = np.full((side_px, side_px), 255, np.uint8)
    draw_lines(page, lines, 0, side_px / 150)
    return page


def scales_of(maps: Floats, shared: bool) -> list[float]:
    """One for each of the maps (stages, 28, 28)."""
    return [scale_of(maps if shared else one) for one in maps]


def overlay(paper: Pixels, saliency: Floats, scale: float, opacity: float = 0.85, key: ColourKey = CLASS_KEY) -> Pixels:
    signed = np.clip(saliency / (scale or 1), -1, 1).astype(np.float32)[..., None]
    strength = opacity * np.abs(signed)
    tint = 1 - strength * (1 - np.where(signed > 0, key.positive, key.negative) / 255).astype(np.float32)
    faded = cv2.convertScaleAbs(paper, alpha=_INK_STRENGTH, beta=255 * (1 - _INK_STRENGTH))
    colours = enlarge(np.rint(255 * tint).astype(np.uint8), len(paper))
    return cv2.multiply(colours, cv2.cvtColor(faded, cv2.COLOR_GRAY2RGB), scale=1 / 255)


def input_and_map(image: Floats, baseline: Floats, maps: Floats, method: str, note: str) -> Pixels:
    """The input in grey, and beside it the map over its ink, dark on white. All three are (channels, height, width)."""
    grey, ink, summed = image.mean(axis=0), np.abs(image - baseline).mean(axis=0), maps.sum(axis=0)
    as_given = enlarge((255 * (grey - grey.min()) / (np.ptp(grey) or 1)).astype(np.uint8))
    marked = overlay(as_paper(ink / (ink.max() or 1)), summed, scale_of(summed))
    return tiles_figure({"The input": cv2.cvtColor(as_given, cv2.COLOR_GRAY2RGB), title_of(method): marked}, 2, note)


def legend(scale: float | None = None, key: ColourKey = CLASS_KEY) -> Pixels:
    canvas = Canvas(np.full((_HEADER, _LEGEND), 255, np.uint8))
    ramp = np.tile(np.linspace(-1, 1, 280), (20, 1))
    canvas.pixels[12:32, 220:500] = overlay(np.full(ramp.shape, 255, np.uint8), ramp, 1, 1, key)
    canvas.text(key.negative_means + (f" -{scale:.2g}" if scale else ""), Point(110, _HEADER / 2), key.negative, 0.8)
    canvas.text(key.positive_means + (f" +{scale:.2g}" if scale else ""), Point(610, _HEADER / 2), key.positive, 0.8)
    return canvas.pixels


def grid(rows: dict[str, list[Pixels]], headers: Sequence[str], note: str, key: ColourKey = CLASS_KEY) -> Pixels:
    """Labelled rows of tiles under headers, with the legend and a note below."""
    step = TILE + _GAP
    width, height = max(_LABELS + len(headers) * step, _MIN_WIDTH), _HEADER + len(rows) * step
    canvas = Canvas(np.full((height, width), 255, np.uint8))
    for column, header in enumerate(headers):
        size = min(1.0, TILE / (1.6 * _NOTE_LETTER_PX * len(header)))
        canvas.text(header, Point(_LABELS + column * step + TILE / 2, _HEADER / 2), size=size)
    for row, (label, tiles) in enumerate(rows.items()):
        top = _HEADER + row * step
        canvas.text(label, Point(_LABELS / 2, top + TILE / 2), size=0.8)
        for column, tile in enumerate(tiles):
            _paste(canvas, tile, _LABELS + column * step, top, TILE)
    return with_footer(canvas.pixels, note, key)


def stages_figure(
    sketch: StagedSketch, maps: dict[str, Floats], target: str, source: str, opacity: float = 0.85, shared: bool = False
) -> Pixels:
    """A row for each method. `source` names the sketch. With `shared`, a method's stages have one scale."""
    papers = [large_stage(sketch, percent) for percent in sketch.percents]
    rows = {}
    for method, found in maps.items():
        tiles = zip(papers, found, scales_of(found, shared), strict=True)
        rows[title_of(method)] = [overlay(paper, one, scale, opacity) for paper, one, scale in tiles]
    scaling = "A method's stages share one scale." if shared else "Each map is on its own scale."
    return grid(
        rows,
        [f"{percent}%" for percent in sketch.percents],
        f'{source}. The logit of "{target}". {scaling} {sketch.note}',
    )


def method_tiles(sketch: StagedSketch, maps: dict[str, Floats], percent: int, opacity: float) -> dict[str, Pixels]:
    """By title: the plain input at one stage, and then each method's map of it on its own scale."""
    index, paper = sketch.percents.index(percent), large_stage(sketch, percent)
    tiles = {"The input": cv2.cvtColor(enlarge(as_paper(sketch.images[index]), len(paper)), cv2.COLOR_GRAY2RGB)}
    for method, found in maps.items():
        tiles[title_of(method)] = overlay(paper, found[index], scale_of(found[index]), opacity)
    return tiles


def tiles_figure(tiles: Mapping[str, Pixels], across: int, note: str, key: ColourKey | None = CLASS_KEY) -> Pixels:
    """Each tile under its title, with any legend and a note below."""
    side = max(_LABELS, _MIN_WIDTH // across - _GAP)
    step_across, step_down = side + _GAP, side + _HEADER + _GAP
    canvas = Canvas(np.full((math.ceil(len(tiles) / across) * step_down, across * step_across), 255, np.uint8))
    for index, (title, tile) in enumerate(tiles.items()):
        left, top = index % across * step_across + _GAP // 2, index // across * step_down + _HEADER
        canvas.text(title, Point(left + side / 2, top - _HEADER / 2), size=0.8)
        _paste(canvas, tile, left, top, side)
    return with_footer(canvas.pixels, note, key)


def _paste(canvas: Canvas, tile: Pixels, left: int, top: int, side: int) -> None:
    """As large as fits in a square, with a frame."""
    height, width = (max(1, round(length * side / max(tile.shape[:2]))) for length in tile.shape[:2])
    canvas.pixels[top - 1 : top + height + 1, left - 1 : left + width + 1] = 215
    canvas.pixels[top : top + height, left : left + width] = np.atleast_3d(
        cv2.resize(tile, (width, height), interpolation=cv2.INTER_AREA)
    )


def with_footer(figure: Pixels, note: str, key: ColourKey | None = None) -> Pixels:
    """The note, and any legend, under an RGB figure."""
    width, top = figure.shape[1], _HEADER if key else 0
    lines = textwrap.wrap(note, width // _NOTE_LETTER_PX)
    footer = Canvas(np.full((top + _NOTE_LINE_PX * len(lines) + _GAP, width), 255, np.uint8))
    if key:
        footer.pixels[:top, (width - _LEGEND) // 2 :][:, :_LEGEND] = legend(key=key)
    for number, line in enumerate(lines):
        footer.text(line, Point(width / 2, top + _NOTE_LINE_PX * (number + 0.5)), size=0.7)
    return np.vstack([figure, footer.pixels])


def decay_figure(image: Floats, maps: dict[str, Floats], layers: Sequence[str], source: str, key: ColourKey) -> Pixels:
    """A row for each method and a column for each layer randomised."""
    paper = 255 - (255 - as_paper(image)) // 4
    rows = {}
    for method, found in maps.items():
        rows[title_of(method)] = [overlay(paper, one, scale_of(one), 1, key) for one in found]
    how = "Layers are randomised from left to right. Each map is on its own scale, and has no colour if it is constant."
    return grid(rows, layers, f"{source}. {how}", key)
