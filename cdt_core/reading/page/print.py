"""Lines of printed text: where they are, and which way up they say the page is."""

import statistics
from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Ints, Pixels
from cdt_core.reading.page.pieces import Pieces

_MIN_LETTERS, _MIN_LETTER_PX = 5, 4
# Numerals written in a column look like a short line of print on its side.
_MARKS_IN_A_DIAL = 15
# Shares of the page's long side: the tallest letter of a heading, and of the body, by which a tilt is judged.
_MAX_HEADING_LETTER, _MAX_LETTER = 0.045, 0.03
# A line of print: its length and its letters' scatter in their heights, the share of it that is inked, and its slope.
_MIN_LINE_LENGTH, _MAX_SCATTER, _MIN_FILL, _MAX_SLOPE = 6.0, 0.22, 0.5, 0.12
_MIN_LETTERS_FOR_TILT, _LINE_BAND_PX, _MIN_TILT_DEG = 20, 5, 3
# Edges within this share of a letter's height are level. The evidence is in standard deviations.
_LEVEL_WITHIN, _HEADING_WEIGHT, _MIN_EVIDENCE = 0.1, 2, 0.8
# Quarter turns by (sideways, baseline below). Swapping the axes mirrors a page, which exchanges the sideways cues.
_TURNS = {(False, True): 0, (False, False): 2, (True, True): 3, (True, False): 1}


@dataclass(frozen=True, eq=False)
class Print:
    """`mask` covers the text. `turns` is how many quarter turns clockwise it lies, if that is clear."""

    mask: Pixels
    turns: int | None


def find_print(pieces: Pieces) -> Print:
    boxes, shape = pieces.boxes, pieces.shape
    lines = _lines(boxes, shape)
    swapped = _lines(boxes[:, [1, 0, 3, 2]], shape[::-1])
    sideways = _letter_count(swapped) > max(_letter_count(lines), _MARKS_IN_A_DIAL)
    if sideways:
        lines, shape = swapped, shape[::-1]
    mask = np.zeros(shape, np.uint8)
    for line in lines:
        for x, y, width, height in line.tolist():
            mask[y : y + height, x : x + width] = 1
    way_up = _way_up(lines, shape[0])
    if sideways:
        mask = np.ascontiguousarray(mask.T)
    return Print(mask, None if way_up is None else _TURNS[sideways, way_up])


def print_tilt(pieces: Pieces) -> float | None:
    """How many degrees clockwise the print is tilted, within 45 either way, or None if it is level or there is none."""
    letters = np.rint(pieces.centres[pieces.extents < _MAX_LETTER * max(pieces.shape)]).astype(np.int32)
    if len(letters) < _MIN_LETTERS_FOR_TILT:
        return None
    # In a line of print the letters' centres line up, so the tilt is the angle from which they bunch most.
    tilts_deg = np.arange(-90, 90, 0.5)
    across = np.stack([-np.sin(np.radians(tilts_deg)), np.cos(np.radians(tilts_deg))])
    rows = ((letters @ across + sum(pieces.shape)) / _LINE_BAND_PX).astype(int)
    counts = np.zeros((len(tilts_deg), rows.max() + 1), int)
    np.add.at(counts, (np.arange(len(tilts_deg)), rows), 1)
    bunching = np.square(counts).sum(axis=1)
    best = int(bunching.argmax())
    is_print = counts[best].max() >= _MIN_LETTERS_FOR_TILT and bunching[best] > 2 * np.median(bunching)
    tilt_deg = (tilts_deg[best] + 45) % 90 - 45
    return float(tilt_deg) if is_print and abs(tilt_deg) >= _MIN_TILT_DEG else None


def _letter_count(lines: list[Ints]) -> int:
    return sum(map(len, lines))


def _lines(boxes: Ints, shape: tuple[int, ...]) -> list[Ints]:
    """Boxes (n, 4) of x, y, width and height, grouped into level lines of small, close marks."""
    heights = boxes[:, 3]
    letters = boxes[(heights >= _MIN_LETTER_PX) & (heights < _MAX_HEADING_LETTER * max(shape))]
    if len(letters) < _MIN_LETTERS:
        return []
    smeared = np.zeros(shape, np.uint8)
    for x, y, width, height in letters.tolist():
        smeared[y + height // 4 : y + height - height // 4, max(x - height, 0) : x + width + height] = 1
    lefts, tops, _, heights = letters.T
    # Most rows are blank, and one is enough to keep two lines apart.
    inked = smeared.any(axis=1)
    rows = np.flatnonzero(inked | np.roll(inked, 1))
    run_of = cv2.connectedComponents(smeared[rows])[1][np.searchsorted(rows, tops + heights // 2), lefts]
    runs = [letters[run_of == label] for label in np.flatnonzero(np.bincount(run_of) >= 2)]
    return list(filter(_is_a_line, runs))


def _is_a_line(run: Ints) -> bool:
    lefts, tops, widths, heights = run.T
    height, length = statistics.median(heights.tolist()), (lefts + widths).max() - lefts.min()
    if length <= _MIN_LINE_LENGTH * height or widths.sum() <= _MIN_FILL * length:
        return False
    middles = tops + heights / 2
    # The nudge keeps the fit defined when marks share an x.
    slope, intercept = np.polyfit(lefts + np.arange(len(run)) * 1e-3, middles, 1)
    return bool(abs(slope) < _MAX_SLOPE and np.std(middles - slope * lefts - intercept) < _MAX_SCATTER * height)


def _way_up(lines: list[Ints], page_height: int) -> bool | None:
    """Letters share a baseline more than a top, and a form's heading comes first."""
    if _letter_count(lines) < 2 * _MIN_LETTERS:
        return None
    level_tops = level_bottoms = 0
    for line in lines:
        _, tops, _, heights = line[np.argsort(line[:, 0])].T
        tolerance = _LEVEL_WITHIN * np.median(heights)
        level_tops += int((np.abs(np.diff(tops)) <= tolerance).sum())
        level_bottoms += int((np.abs(np.diff(tops + heights)) <= tolerance).sum())
    by_baseline = (level_bottoms - level_tops) / np.sqrt(level_bottoms + level_tops + 1)
    by_heading = 1 - 2 * np.concatenate(lines)[:, 1].mean() / page_height
    evidence = by_baseline + _HEADING_WEIGHT * by_heading
    if abs(evidence) < _MIN_EVIDENCE:
        return None
    return bool(evidence > 0)
