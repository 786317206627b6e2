"""A first, coarse look at a whole page: flattened, straightened, and cleared of ruling and specks."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.clock.codes import NoteCode
from cdt_core.clock.statements import Note
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.page import ink, perspective, ruling
from cdt_core.reading.page.dark_ground import dark_panels, is_light_on_dark, with_panel_inverted
from cdt_core.reading.page.inks import with_yellow_darkened
from cdt_core.reading.page.pieces import Pieces
from cdt_core.reading.page.print import print_tilt

_LAYOUT_SIZE = 1250
# Shares of the page's long side: a wider mark is a shadow or an object, and a smaller one a speck.
_MAX_LINE, _MAX_SPECK, _SOLID_PATCH = 1 / 30, 1 / 300, 1 / 100
# Shares of a typical line's darkness: enough to be marked, and what a piece needs somewhere to be more than a smudge.
_FAINTEST_MARK, _FAINTEST_CORE = 0.07, 0.1


@dataclass(frozen=True, eq=False)
class Layout:
    """`marked` is 1 on ink, and `darkness` is how dark that ink is, to 255. `pieces` are those of `marked`.

    `to_page` (3, 3) maps their pixels to those of `page`, which has dark ink on light.
    """

    page: Pixels
    marked: Pixels
    darkness: Pixels
    pieces: Pieces
    to_page: Floats
    notes: tuple[Note, ...]

    @property
    def ruled(self) -> bool:
        return Note(NoteCode.RULING_REMOVED) in self.notes

    @property
    def photographed(self) -> bool:
        return Note(NoteCode.SQUARED_UP) in self.notes


def scaling(factor: float, x: float = 0, y: float = 0) -> Floats:
    """The homography that scales pixel centres by `factor`, then shifts them."""
    return np.array([[factor, 0, (factor - 1) / 2 + x], [0, factor, (factor - 1) / 2 + y], [0, 0, 1]])


def warp(image: Pixels, to_source: Floats, size: tuple[int, int], outside: int | None = None) -> Pixels:
    """`size` is (width, height). Beyond the image is `outside`, or else its nearest pixel."""
    border = cv2.BORDER_REPLICATE if outside is None else cv2.BORDER_CONSTANT
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    if (to_source[2] == [0, 0, 1]).all():
        return cv2.warpAffine(image, to_source[:2], size, None, flags, border, outside or 0)
    return cv2.warpPerspective(image, to_source, size, None, flags, border, outside or 0)


def lay_out(page: Pixels, colours: Pixels | None = None) -> Layout:
    """`colours` is the same page in RGB, at any size."""
    page, small, notes = _as_dark_on_light(page, colours)
    to_page = scaling(ink.shrink_factor(page, _LAYOUT_SIZE))
    if (corners := perspective.sheet_corners(small)) is not None:
        flatten, size = perspective.squaring(corners, _LAYOUT_SIZE)
        small, to_page = warp(small, np.linalg.inv(flatten), size), to_page @ np.linalg.inv(flatten)
        notes.append(Note(NoteCode.SQUARED_UP))

    dark = ink.darkness(small, max(11, _MAX_LINE * max(small.shape)))
    values = dark.values
    if (tilt_deg := ruling.ruling_tilt(dark)) is not None:
        values, turn = _straightened(values, tilt_deg)
        values, to_page = ruling.without_ruling(values, min(small.shape) // 4), to_page @ turn
        notes.append(Note(NoteCode.RULING_REMOVED))
    pieces = _marks(values, dark.noise)
    if tilt_deg is None and (tilt_deg := print_tilt(pieces)) is not None:
        values, turn = _straightened(values * pieces.mask(), tilt_deg)
        pieces, to_page = _marks(values, dark.noise), to_page @ turn
        notes.append(Note(NoteCode.STRAIGHTENED, {"tilt_deg": abs(tilt_deg)}))
    marked = pieces.mask()
    return Layout(page, marked, values * marked, pieces, to_page, tuple(notes))


def _as_dark_on_light(page: Pixels, colours: Pixels | None) -> tuple[Pixels, Pixels, list[Note]]:
    """The page, the same at the layout's size, and what was done to it."""
    notes = []
    small = ink.shrink(page, _LAYOUT_SIZE)
    if is_light_on_dark(small):
        page, small = 255 - page, 255 - small
        notes.append(Note(NoteCode.INVERTED))
    changed = page
    if panels := dark_panels(small):
        for outline in panels:
            changed = with_panel_inverted(changed, outline * ink.shrink_factor(page, _LAYOUT_SIZE))
        notes.append(Note(NoteCode.PANEL_INVERTED))
    if colours is not None and not notes:
        changed = with_yellow_darkened(page, colours)
    return changed, small if changed is page else ink.shrink(changed, _LAYOUT_SIZE), notes


def _straightened(values: Pixels, tilt_deg: float) -> tuple[Pixels, Floats]:
    """Turned anticlockwise on a canvas that holds it all, and the homography back."""
    height, width = values.shape
    _, _, *size = cv2.boundingRect(cv2.boxPoints(((0, 0), (width, height), tilt_deg)))
    turn = np.vstack([cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), -tilt_deg, 1), [0, 0, 1]])
    turn[:2, 2] += (np.array([width, height]) - size) / 2
    return warp(values, turn, (size[0], size[1]), 0), turn


def _marks(values: Pixels, noise: float) -> Pieces:
    """Threshold low enough for pencil beside print, then drop what is only a speck or a smudge."""
    strength, side = ink.strength(values, noise), max(values.shape)
    halo = cv2.dilate(values, ink.square(5)) // 3
    marked = ((values > int(max(noise, _FAINTEST_MARK * strength))) & (values > halo)).view(np.uint8)
    pieces = Pieces.of(marked)
    has_a_dark_core = pieces.sums(pieces.under(values) > max(1.4 * noise, _FAINTEST_CORE * strength)) > 0
    kept = (pieces.extents > _MAX_SPECK * side) & has_a_dark_core
    # Where the table or the scanner's lid shows, it is a solid patch at the border.
    corners, sizes = pieces.boxes[:, :2], pieces.boxes[:, 2:]
    on_border = ((corners == 0) | (corners + sizes == marked.shape[::-1])).any(axis=1)
    if on_border.any():
        solid = pieces.sums(pieces.under(cv2.erode(marked, ink.square(max(9, _SOLID_PATCH * side)))))
        kept &= ~on_border | (solid < 0.1 * pieces.areas)
    return pieces.only(kept)
