"""Turning and cropping a page by hand, before the clock is sought."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from cdt_core.drawing.drawing import Drawing
from cdt_core.drawing.polyline import rotation


@dataclass(frozen=True)
class Adjustment:
    """`turn_deg` is clockwise; None lets the reader turn the page. The crop is in percent of the turned page."""

    turn_deg: int | None = None
    across: tuple[int, int] = (0, 100)
    down: tuple[int, int] = (0, 100)

    def apply(self, drawing: Drawing) -> Drawing:
        """Strokes are turned, and never cropped."""
        if drawing.image is None:
            return self._turn_strokes(drawing) if self.turn_deg else drawing
        page = drawing.image
        if self.turn_deg:
            paper = int(np.median(page[::7, ::7]))
            page = np.asarray(
                Image.fromarray(page).rotate(-self.turn_deg, Image.Resampling.BILINEAR, True, fillcolor=paper)
            )
        (top, bottom), (left, right) = (
            [size * percent // 100 for percent in span]
            for size, span in zip(page.shape, (self.down, self.across), strict=True)
        )
        return replace(
            drawing, image=np.ascontiguousarray(page[top : max(bottom, top + 1), left : max(right, left + 1)])
        )

    def _turn_strokes(self, drawing: Drawing) -> Drawing:
        matrix = np.eye(3)
        matrix[:2, :2] = rotation(self.turn_deg or 0).T
        return drawing.moved(matrix)
