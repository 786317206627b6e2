"""Running the detector, and the maps that it gives."""

from dataclasses import dataclass

import cv2
import numpy as np
import torch

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.neural.inputs import VIEW_SIZE, detector_input, full_strength
from cdt_core.reading.neural.networks import DETECTOR_SIZE, STRIDE, Detector

CELL = SHEET_SIZE / (DETECTOR_SIZE // STRIDE)
NO_INK = -1
_INKED = 0.35


@dataclass(frozen=True)
class Peak:
    row: int
    column: int
    height: float


@dataclass(frozen=True, eq=False)
class Detection:
    """`view` is the ink at 384 px. `parts` (192, 192) holds each pixel's Part, or NO_INK."""

    view: Floats
    parts: np.ndarray
    maps: dict[str, Floats]

    def peaks(self, channel: int, lowest: float, most: int) -> list[Peak]:
        heat = self.maps["peaks"][channel]
        rows, columns = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > lowest))
        found = [
            Peak(int(row), int(column), float(heat[row, column])) for row, column in zip(rows, columns, strict=True)
        ]
        return sorted(found, key=lambda peak: -peak.height)[:most]

    def at(self, head: str, peak: Peak) -> Floats:
        return self.maps[head][:, peak.row, peak.column]

    def position(self, head: str, peak: Peak) -> Floats:
        """In page pixels."""
        return (np.array([peak.column, peak.row]) + 0.5 + self.at(head, peak)[:2]) * CELL - 0.5

    def pixels_of(self, *parts: Part) -> Floats:
        """The ink of these parts, as (n, 2) page pixels."""
        return (np.argwhere(np.isin(self.parts, parts))[:, ::-1] + 0.5) * SHEET_SIZE / DETECTOR_SIZE - 0.5


def view_of(picture: Pixels) -> Floats:
    small = cv2.resize(picture, (VIEW_SIZE, VIEW_SIZE), interpolation=cv2.INTER_AREA)
    return full_strength((255 - small).astype(np.float32) / 255)


def detect(picture: Pixels, detector: Detector) -> Detection:
    view = view_of(picture)
    ink = detector_input(view)
    with torch.inference_mode():
        raw = detector(torch.from_numpy(ink)[None, None])
        raw["peaks"], raw["value"] = raw["peaks"].sigmoid(), raw["value"].softmax(dim=1)
        maps = {name: values[0].contiguous().numpy() for name, values in raw.items()}
    parts = maps.pop("parts").argmax(axis=0).repeat(2, axis=0).repeat(2, axis=1)
    return Detection(view, np.where(ink > _INKED, parts, NO_INK).astype(np.int8), maps)
