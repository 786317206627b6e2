"""Turning and cropping a page by hand, before the clock is sought."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from cdt_core.drawing.drawing import Drawing, Pixels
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
        colours = None if drawing.colours is None else self._turn_and_crop(drawing.colours)
        return replace(drawing, image=self._turn_and_crop(drawing.image), colours=colours)

    def _turn_and_crop(self, page: Pixels) -> Pixels:
        """`page` is grey or RGB."""
        if self.turn_deg:
            paper = tuple(np.median(np.atleast_3d(page)[::7, ::7], axis=(0, 1)).astype(int).tolist())
            turned = Image.fromarray(page).rotate(-self.turn_deg, Image.Resampling.BILINEAR, True, fillcolor=paper)
            page = np.asarray(turned)
        top, bottom = (page.shape[0] * percent // 100 for percent in self.down)
        left, right = (page.shape[1] * percent // 100 for percent in self.across)
        return np.ascontiguousarray(page[top : max(bottom, top + 1), left : max(right, left + 1)])

    def _turn_strokes(self, drawing: Drawing) -> Drawing:
        matrix = np.eye(3)
        matrix[:2, :2] = rotation(self.turn_deg or 0).T
        return drawing.moved(matrix)
