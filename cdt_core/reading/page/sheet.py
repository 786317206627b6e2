"""One clock, cut out of its page as clean dark ink on a white square."""

from dataclasses import dataclass, replace

import numpy as np

from cdt_core.clock.codes import DoubtCode, NoteCode
from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.statements import Doubt, Note
from cdt_core.drawing.drawing import Drawing, Floats, Pixels
from cdt_core.drawing.polyline import rotation

_INK_LEVEL = 150


def half_size_ink(picture: Pixels) -> Pixels:
    """(384, 384), 1 on the ink of a sheet's picture."""
    return (picture[::2, ::2] < _INK_LEVEL).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Sheet:
    """`picture` is 768 px square, and `pen` holds any strokes in its pixels.

    `print_turns` is how many quarter turns clockwise the page's print lies, if it has any.
    """

    picture: Pixels
    pen: Drawing | None = None
    print_turns: int | None = None
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[Note, ...] = ()
    mm_per_pixel: float | None = None

    def doubting(self, *doubts: Doubt) -> "Sheet":
        return replace(self, doubts=self.doubts + doubts)

    def noting(self, *notes: Note) -> "Sheet":
        return replace(self, notes=self.notes + notes)

    def turned_back(self, turns: int) -> "Sheet":
        """Turned anticlockwise by this many quarters."""
        return self._moved(np.rot90(self.picture, turns), rotation(-90 * turns).T)

    def mirrored(self) -> "Sheet":
        """Left for right."""
        return self._moved(self.picture[:, ::-1], np.diag([-1.0, 1.0]))

    def made_upright(self, turns: int) -> "Sheet":
        """Turned back with a note, and with a doubt unless the page's print bears the turn out."""
        if not turns:
            return self
        values = {"quarter_turns": turns}
        turned = self.turned_back(turns).noting(Note(NoteCode.TURNED_UPRIGHT, values))
        return turned if turns == self.print_turns else turned.doubting(Doubt(DoubtCode.TURNED_BY_NUMERALS, values))

    def _moved(self, picture: Pixels, linear: Floats) -> "Sheet":
        """`linear` (2, 2) is what was done to the picture, about its middle."""
        middle = np.full(2, (SHEET_SIZE - 1) / 2)
        matrix = np.vstack([np.column_stack([linear, middle - linear @ middle]), [0, 0, 1]])
        return replace(self, picture=np.ascontiguousarray(picture), pen=self.pen.moved(matrix) if self.pen else None)
