"""A first, coarse look at a whole page: flattened, straightened, and cleared of ruling and specks."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.clock.codes import NoteCode
from cdt_core.clock.statements import Note
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.page import ink, perspective, ruling

_LAYOUT_SIZE = 1250


@dataclass(frozen=True, eq=False)
class Layout:
    """`marked` is 1 on ink. `to_page` maps its pixels to those of `page`, which has dark ink on light."""

    page: Pixels
    marked: Pixels
    to_page: Floats
    ruled: bool
    notes: tuple[Note, ...]


def scaling(factor: float, x: float = 0, y: float = 0) -> Floats:
    """The homography that scales pixel centres by `factor`, then shifts them."""
    return np.array([[factor, 0, (factor - 1) / 2 + x], [0, factor, (factor - 1) / 2 + y], [0, 0, 1]])


def warp(image: Pixels, to_source: Floats, size: tuple[int, int], outside: int | None = None) -> Pixels:
    border = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, to_source, size, None, flags, border, outside or 0)


def lay_out(page: Pixels) -> Layout:
    notes = []
    small, to_page = ink.shrink(page, _LAYOUT_SIZE), scaling(ink.shrink_factor(page, _LAYOUT_SIZE))
    if ink.is_light_on_dark(small):
        page, small = 255 - page, 255 - small
        notes.append(Note(NoteCode.INVERTED))
    if (corners := perspective.sheet_corners(small)) is not None:
        flatten, size = perspective.squaring(corners, _LAYOUT_SIZE)
        small, to_page = warp(small, np.linalg.inv(flatten), size), to_page @ np.linalg.inv(flatten)
        notes.append(Note(NoteCode.SQUARED_UP))
    dark = ink.darkness(small, max(11, max(small.shape) / 30))
    values, tilt = dark.values, ruling.ruling_tilt(dark)
    if tilt is not None:
        height, width = small.shape
        turn = np.vstack([cv2.getRotationMatrix2D((width / 2, height / 2), -tilt, 1), [0, 0, 1]])
        values, to_page = warp(values, turn, (width, height), 0), to_page @ turn
        values = ruling.without_ruling(values, min(width, height) // 4)
        notes.append(Note(NoteCode.RULING_REMOVED))
    return Layout(page, _marks(values, dark.noise), to_page, tilt is not None, tuple(notes))


def _marks(values: Pixels, noise: float) -> Pixels:
    """Threshold low enough for pencil beside print, then drop what is only a speck or a smudge."""
    strength = ink.strength(values, noise)
    halo = cv2.dilate(values, ink.square(5)) // 3
    marked = ((values > max(noise, 0.07 * strength)) & (values > halo)).astype(np.uint8)
    count, pieces, stats, _ = cv2.connectedComponentsWithStats(marked)
    dark_core = np.bincount(pieces[values > max(1.4 * noise, 0.1 * strength)], minlength=count) > 0
    kept = (stats[:, 2:4].max(axis=1) > max(values.shape) / 300) & dark_core
    # Where the table or the scanner's lid shows, it is a solid patch at the border.
    solid = np.bincount(pieces[cv2.erode(marked, ink.square(max(9, max(values.shape) / 100))) > 0], minlength=count)
    on_border = np.concatenate([pieces[0], pieces[-1], pieces[:, 0], pieces[:, -1]])
    kept[on_border] &= (solid < 0.1 * stats[:, cv2.CC_STAT_AREA])[on_border]
    kept[0] = False
    return kept.astype(np.uint8).take(pieces)
