"""The patient's own ink in a PDF, under any marks."""

import io
from collections.abc import Sequence

from PIL import Image
from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing, Group, Shape
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Flowable

from cdt_core.case.case import Case
from cdt_core.clock.elements import SHEET_SIZE


class ClockPicture(Flowable):  # type: ignore[misc]
    """As it was scanned, or for a recording as it was drawn. `side` is in points, and `marks` in sheet pixels."""

    def __init__(self, case: Case, side: float, marks: Sequence[Shape] = ()) -> None:
        super().__init__()
        self.width = self.height = side
        self._ink = ImageReader(io.BytesIO(case.scan_jpeg) if case.scan_jpeg else Image.fromarray(case.picture))
        self._marks = Group(*marks)
        self._marks.scale(side / SHEET_SIZE, side / SHEET_SIZE)

    def draw(self) -> None:
        """A drawing's own pictures would be written into the page's text, which some readers cannot parse."""
        self.canv.drawImage(self._ink, 0, 0, self.width, self.height)
        renderPDF.draw(Drawing(self.width, self.height, self._marks), self.canv, 0, 0)
