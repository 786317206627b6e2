"""Saliency over a sketch: red for the class, blue against it, on a symmetric scale."""

import cv2
import numpy as np

from cdt_core.clock.elements import Point
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.raster import draw_lines
from cdt_core.drawing.stages import STAGE_SIZE, segments
from cdt_core.drawing.traces import Traces
from cdt_core.explain.catalogue import title_of
from cdt_core.figures.canvas import Canvas

FOR, AGAINST = (202, 0, 32), (5, 113, 176)
TILE = STAGE_SIZE * 8
_GAP, _HEADER, _LABELS, _LEGEND = 8, 44, 300, 720


def scale_of(maps: Floats) -> float:
    """The magnitude shown at full colour: a high percentile, so that one outlier does not wash out the rest."""
    magnitudes = np.abs(maps[maps != 0])
    return float(np.percentile(magnitudes, 99)) if magnitudes.size else 0.0


def enlarge(values: np.ndarray, height: int = TILE) -> np.ndarray:
    return cv2.resize(values, (height * values.shape[1] // len(values), height), interpolation=cv2.INTER_NEAREST)


def as_paper(image: Floats) -> Pixels:
    """A network's input, enlarged pixel for pixel, as dark ink on white."""
    return enlarge((255 - 255 * image).astype(np.uint8))


def large_stage(traces: Traces, percent: int) -> Pixels:
    """The strokes so far at full detail, framed exactly as the 28 px render is."""
    cut = traces.until(percent / 100)
    points = (segments(cut)[1] + 0.5) * 2 * TILE / STAGE_SIZE - 0.5
    page = np.full((2 * TILE, 2 * TILE), 255, np.uint8)
    draw_lines(page, np.split(points, cut.stroke_rows[0][1:]), 0, 3)
    return page


def overlay(paper: Pixels, saliency: Floats, scale: float, opacity: float = 0.85) -> Pixels:
    signed = enlarge(np.clip(saliency / (scale or 1), -1, 1).astype(np.float32), len(paper))[..., None]
    strength = opacity * np.abs(signed)
    tint = 1 - strength * (1 - np.where(signed > 0, FOR, AGAINST) / 255).astype(np.float32)
    return (tint * (255 - 0.55 * (255 - paper[..., None].astype(np.float32)))).astype(np.uint8)


def legend(scale: float | None = None) -> Pixels:
    canvas = Canvas(np.full((_HEADER, _LEGEND), 255, np.uint8))
    canvas.pixels[12:32, 210:530] = overlay(
        np.full((20, 320), 255, np.uint8), np.tile(np.linspace(-1, 1, 320), (20, 1)), 1, 1
    )
    canvas.text("against" + (f" -{scale:.2g}" if scale else ""), Point(105, _HEADER / 2), AGAINST, 0.8)
    canvas.text("for" + (f" +{scale:.2g}" if scale else ""), Point(620, _HEADER / 2), FOR, 0.8)
    return canvas.pixels


def grid(rows: dict[str, list[Pixels]], headers: list[str], note: str) -> Pixels:
    """Labelled rows of tiles under headers, with the legend and a note below."""
    step = TILE + _GAP
    width, height = max(_LABELS + len(headers) * step, 900), _HEADER + len(rows) * step + 2 * _HEADER
    canvas = Canvas(np.full((height, width), 255, np.uint8))
    for column, header in enumerate(headers):
        canvas.text(header, Point(_LABELS + column * step + TILE / 2, _HEADER / 2))
    for row, (label, tiles) in enumerate(rows.items()):
        top = _HEADER + row * step
        lines = label.split("\n")
        for number, words in enumerate(lines):
            canvas.text(words, Point(_LABELS / 2, top + TILE / 2 + 34 * (number - (len(lines) - 1) / 2)), size=0.8)
        for column, tile in enumerate(tiles):
            left = _LABELS + column * step
            canvas.pixels[top - 1 : top + TILE + 1, left - 1 : left + TILE + 1] = 215
            canvas.pixels[top : top + TILE, left : left + TILE] = cv2.resize(
                tile, (TILE, TILE), interpolation=cv2.INTER_AREA
            )
    top, middle = height - 2 * _HEADER, width // 2
    canvas.pixels[top : top + _HEADER, middle - _LEGEND // 2 : middle + _LEGEND // 2] = legend()
    canvas.text(note, Point(middle, height - _HEADER / 2), size=0.7)
    return canvas.pixels


def stages_figure(
    traces: Traces, percents: tuple[int, ...], maps: dict[str, Floats], target: str, opacity: float = 0.85
) -> Pixels:
    """A row for each method, whose scale is shared across its stages."""
    papers = [large_stage(traces, percent) for percent in percents]
    rows = {
        f"{title_of(method)}\nscale ±{scale_of(found):.2g}": [
            overlay(paper, one, scale_of(found), opacity) for paper, one in zip(papers, found, strict=True)
        ]
        for method, found in maps.items()
    }
    return grid(rows, [f"{percent}%" for percent in percents], f'Attribution of the logit of "{target}"')


def decay_figure(image: Floats, maps: dict[str, Floats], layers: tuple[str, ...]) -> Pixels:
    """A row for each method and a column for each layer randomised."""
    paper = 255 - (255 - as_paper(image)) // 4
    rows = {
        title_of(method): [overlay(paper, one, scale_of(one), 1) for one in found] for method, found in maps.items()
    }
    return grid(rows, list(layers), "Each map is on its own scale. An empty map is constant.")
