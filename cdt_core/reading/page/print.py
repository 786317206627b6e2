"""Lines of printed text: where they are, and which way up they say the page is."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Ints, Pixels

_SHORTEST_LINE = 6.0
_FEWEST_LETTERS = 5
_MAX_LETTER = 0.03  # of the page's long side
_MIN_LETTERS_FOR_TILT, _LINE_BAND_PX, _MIN_TILT_DEG = 20, 5, 3


@dataclass(frozen=True, eq=False)
class Print:
    """`mask` covers the text. `turns` is how many quarter turns clockwise it lies, if that is clear."""

    mask: Pixels
    turns: int | None


def find_print(marked: Pixels) -> Print:
    boxes = cv2.connectedComponentsWithStats(marked)[2][1:, :4]
    level = _lines(boxes, marked.shape)
    upright = _lines(boxes[:, [1, 0, 3, 2]], marked.shape[::-1])
    sideways = sum(map(len, upright)) > sum(map(len, level))
    lines = upright if sideways else level
    mask = np.zeros(marked.shape[::-1] if sideways else marked.shape, np.uint8)
    for x, y, width, height in (box for line in lines for box in line.tolist()):
        mask[y : y + height, x : x + width] = 1
    way_up = _way_up(lines, len(mask))
    # Swapping the axes mirrors the page, which exchanges the cues of the two sideways turns.
    turns = None if way_up is None else ((3 if way_up else 1) if sideways else (0 if way_up else 2))
    return Print(np.ascontiguousarray(mask.T) if sideways else mask, turns)


def print_tilt(marked: Pixels) -> float | None:
    """How many degrees clockwise the print is tilted, within 45 either way, or None if it is level or there is none."""
    _, _, stats, centres = cv2.connectedComponentsWithStats(marked)
    extent = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1)
    letters = np.rint(centres[extent < _MAX_LETTER * max(marked.shape)]).astype(np.int32)
    if len(letters) < _MIN_LETTERS_FOR_TILT:
        return None
    # In a line of print the letters' centres line up, so the tilt is the angle from which they bunch most.
    tilts_deg = np.arange(-90, 90, 0.5)
    across = np.stack([-np.sin(np.radians(tilts_deg)), np.cos(np.radians(tilts_deg))])
    rows = ((letters @ across + sum(marked.shape)) / _LINE_BAND_PX).astype(int)
    bunching = np.array([np.square(np.bincount(column)).sum() for column in rows.T])
    best = int(bunching.argmax())
    is_print = np.bincount(rows[:, best]).max() >= _MIN_LETTERS_FOR_TILT and bunching[best] > 2 * np.median(bunching)
    tilt_deg = (tilts_deg[best] + 45) % 90 - 45
    return float(tilt_deg) if is_print and abs(tilt_deg) >= _MIN_TILT_DEG else None


def _lines(boxes: Ints, shape: tuple[int, ...]) -> list[Ints]:
    """Boxes (x, y, width, height) grouped into level lines of small, close marks."""
    small = boxes[(boxes[:, 3] < 0.045 * max(shape)) & (boxes[:, 3] >= 4)]
    if len(small) < _FEWEST_LETTERS:
        return []
    joined = np.zeros(shape, np.uint8)
    for x, y, width, height in small.tolist():
        joined[y + height // 4 : y + height - height // 4, max(x - height, 0) : x + width + height] = 1
    line_of = cv2.connectedComponents(joined)[1][small[:, 1] + small[:, 3] // 2, small[:, 0]]
    lines = []
    for label in np.flatnonzero(np.bincount(line_of) >= 2):
        line = small[line_of == label]
        height, middles = np.median(line[:, 3]), line[:, 1] + line[:, 3] / 2
        length = (line[:, 0] + line[:, 2]).max() - line[:, 0].min()
        if length > _SHORTEST_LINE * height and line[:, 2].sum() > 0.5 * length:
            trend = np.polyfit(line[:, 0] + np.arange(len(line)) * 1e-3, middles, 1)
            if abs(trend[0]) < 0.12 and np.std(middles - np.polyval(trend, line[:, 0])) < 0.22 * height:
                lines.append(line)
    return lines


def _way_up(lines: list[Ints], page_height: int) -> bool | None:
    """Letters share a baseline more than a top, and a form's heading comes first."""
    if sum(map(len, lines)) < 2 * _FEWEST_LETTERS:
        return None

    def level_neighbours(edge: Ints, line: Ints) -> int:
        return int((np.abs(np.diff(edge[np.argsort(line[:, 0])])) <= 0.1 * np.median(line[:, 3])).sum())

    bottoms = sum(level_neighbours(line[:, 1] + line[:, 3], line) for line in lines)
    tops = sum(level_neighbours(line[:, 1], line) for line in lines)
    baseline = (bottoms - tops) / np.sqrt(bottoms + tops + 1)
    heading = 1 - 2 * np.concatenate(lines)[:, 1].mean() / page_height
    evidence = baseline + 2 * heading
    return None if abs(evidence) < 0.8 else bool(evidence > 0)
