"""One clock, cut out of its page as clean dark ink on a white square."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.elements import SHEET_SIZE, Point
from cdt_core.clock.statements import Doubt, Note
from cdt_core.drawing.drawing import Drawing, Floats, Pixels
from cdt_core.drawing.polyline import rotation
from cdt_core.reading.page.pieces import Pieces

INK_LEVEL = 150


def half_size_ink(picture: Pixels) -> Pixels:
    """(384, 384), 1 on the ink of a sheet's picture."""
    return (picture[::2, ::2] < INK_LEVEL).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Scan:
    """A sheet before it was cleaned: the page's `grey`, and its `colours` in RGB if it had any, at (768, 768).

    `darkness`, to 255, is the ink's before its inks were made alike. One pixel of the page spans `pixel_px` of these.
    Beyond the page's edge, where `on_the_page` is 0, its last pixels are drawn out.
    """

    grey: Pixels
    on_the_page: Pixels
    darkness: Pixels
    colours: Pixels | None
    pixel_px: float


@dataclass(frozen=True, eq=False)
class Sheet:
    """`picture` is 768 px square, and `pen` holds any strokes in its pixels.

    `print_turns` is how many quarter turns clockwise the page's print lies, if it has any. A sheet without a `scan`,
    as from a recording or a case file, says itself whether its circle was printed, and where any `other_ink` lies.
    """

    picture: Pixels
    pen: Drawing | None = None
    print_turns: int | None = None
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    mm_per_pixel: float | None = None
    scan: Scan | None = None
    printed_circle: bool = False
    other_ink: tuple[Point, ...] = ()

    @cached_property
    def pieces(self) -> Pieces:
        """Those of the picture's ink."""
        return Pieces.of((self.picture < INK_LEVEL).view(np.uint8))

    def doubting(self, *doubts: Doubt) -> "Sheet":
        return replace(self, doubts=self.doubts + doubts)

    def noting(self, *notes: Note) -> "Sheet":
        return replace(self, notes=self.notes + notes)

    def turned_back(self, turns: int) -> "Sheet":
        """Turned anticlockwise by this many quarters."""
        return self._moved(lambda image: np.rot90(image, turns), rotation(-90 * turns).T)

    def mirrored(self) -> "Sheet":
        """Left for right."""
        return self._moved(np.fliplr, np.diag([-1.0, 1.0]))

    def made_upright(self, turns: int) -> "Sheet":
        """Turned back with a note, and with a doubt unless the page's print bears the turn out."""
        if not turns:
            return self
        values = {"quarter_turns": turns}
        turned = self.turned_back(turns).noting(Note(NoteCode.TURNED_UPRIGHT, values))
        return turned if turns == self.print_turns else turned.doubting(Doubt(DoubtCode.TURNED_BY_NUMERALS, values))

    def _moved(self, move: Callable[[Pixels], Pixels], linear: Floats) -> "Sheet":
        """`linear` (2, 2) is what `move` does to an image, about its middle."""
        middle = np.full(2, (SHEET_SIZE - 1) / 2)
        matrix = np.vstack([np.column_stack([linear, middle - linear @ middle]), [0, 0, 1]])
        scan = self.scan
        if scan:
            colours = None if scan.colours is None else move(scan.colours)
            scan = Scan(move(scan.grey), move(scan.on_the_page), move(scan.darkness), colours, scan.pixel_px)
        other_ink = tuple(Point(*(matrix @ [spot.x, spot.y, 1])[:2].tolist()) for spot in self.other_ink)
        pen = self.pen.moved(matrix) if self.pen else None
        return replace(self, picture=np.ascontiguousarray(move(self.picture)), pen=pen, scan=scan, other_ink=other_ink)
