"""Running the detector, once or with test-time augmentation, and the maps that it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
import torch

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.clock.parts import Part
from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.polyline import rotation
from cdt_core.reading.evidence import RawDetection
from cdt_core.reading.neural.inputs import VIEW_SIZE, detector_input, full_strength
from cdt_core.reading.neural.networks import CELLS, DETECTOR_SIZE, Detector
from cdt_core.reading.page.ink import square

NO_INK = -1
_INKED = 0.35
_TICK_END_PX = 9  # of the detector's
_CELL = SHEET_SIZE / CELLS
_CELL_CENTRES = np.stack(np.meshgrid(np.arange(CELLS), np.arange(CELLS)), axis=-1) + 0.5

# Test-time augmentation: how the ink is squeezed and turned about its middle.
_FRAMINGS = (np.diag([1.04, 0.92]) @ rotation(3), np.diag([0.93, 1.03]) @ rotation(-3), 0.9 * np.eye(2))
_UNFRAMED = np.eye(2)
# Each kind of peak, and the maps that are read at it.
_READ_AT = {"numeral": ("centre", "size", "value"), "tip": ("tip_at", "base_guess"), "base": ("base_at",)}


@dataclass(frozen=True)
class Peak:
    row: int
    column: int
    score: float


@dataclass(frozen=True, eq=False)
class Detection:
    """`view` is the ink at 384 px. `parts` (192, 192) holds each pixel's Part, or NO_INK.

    `maps` are (48, 48, channels), with places and sizes in sheet pixels. `raw` is of the ink as it lies.
    """

    view: Floats
    parts: np.ndarray
    maps: dict[str, Floats]
    raw: RawDetection

    def peaks(self, kind: str, min_score: float, max_count: int) -> list[Peak]:
        """The local maxima of the map `kind`, highest first."""
        heat = self.maps[kind][..., 0]
        rows, columns = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > min_score))
        found = [Peak(int(r), int(c), float(heat[r, c])) for r, c in zip(rows, columns, strict=True)]
        return sorted(found, key=lambda peak: -peak.score)[:max_count]

    def at(self, name: str, peak: Peak) -> Floats:
        return np.asarray(self.maps[name][peak.row, peak.column], float)

    def pixels_of(self, *parts: Part) -> Floats:
        """The ink of these parts, as (n, 2) sheet pixels."""
        pixels, their_parts = self._ink
        is_wanted = np.zeros(len(Part), bool)
        is_wanted[list(parts)] = True
        return pixels[is_wanted[their_parts]]

    def with_ticks_at(self, boxes: list[tuple[Floats, Floats]]) -> "Detection":
        """Each box is a centre and a size in sheet pixels. A hand or the rim that runs through one stays as it is."""
        parts = self.parts.copy()
        for centre, size in boxes:
            corners = np.array([centre - size / 2, centre + size / 2]) * DETECTOR_SIZE / SHEET_SIZE + [[-1], [2]]
            (left, top), (right, bottom) = corners.clip(min=0).astype(int)
            inside = parts[top:bottom, left:right]
            inside[np.isin(inside, (Part.NUMERAL, Part.OTHER, Part.WRITING, Part.CROSSED_OUT))] = Part.TICK
        # A tick that got no box may still have an end that looks like a numeral's.
        beside_a_tick = cv2.dilate((parts == Part.TICK).view(np.uint8), square(_TICK_END_PX)) > 0
        parts[beside_a_tick & (parts == Part.NUMERAL)] = Part.TICK
        return replace(self, parts=parts)

    @cached_property
    def _ink(self) -> tuple[Floats, np.ndarray]:
        rows, columns = np.divmod(np.flatnonzero(self.parts != NO_INK), DETECTOR_SIZE)
        return (np.column_stack([columns, rows]) + 0.5) * SHEET_SIZE / DETECTOR_SIZE - 0.5, self.parts[rows, columns]

    @cached_property
    def view_without_hands(self) -> Floats:
        """Their ink is rubbed out, except where it touches a numeral's."""
        hands, numerals = self.parts == Part.HAND, self.parts == Part.NUMERAL
        rubbed = cv2.dilate(hands.astype(np.uint8), np.ones((3, 3), np.uint8)) & ~numerals
        return self.view * (1 - rubbed.repeat(2, axis=0).repeat(2, axis=1))


def view_of(picture: Pixels) -> Floats:
    small = cv2.resize(picture, (VIEW_SIZE, VIEW_SIZE), interpolation=cv2.INTER_AREA)
    return full_strength((255 - small).astype(np.float32) / 255)


@torch.inference_mode()
def detect(picture: Pixels, detector: Detector) -> Detection:
    """`picture` is a sheet's."""
    view = view_of(picture)
    ink = detector_input(view)[None, None]
    heads = detector(torch.from_numpy(ink))
    raw = RawDetection(detector, ink, {name: values.numpy() for name, values in heads.items()})
    return _detection(view, raw, _seen(heads, [_UNFRAMED]))


@torch.inference_mode()
def detect_augmented(first: Detection, detector: Detector) -> Detection:
    """The maps of `detect`, averaged with those of several other framings."""
    unframed = {name: torch.from_numpy(values) for name, values in first.raw.heads.items()}
    inks = np.stack([detector_input(_warp(first.view, framing)) for framing in _FRAMINGS])
    framed = detector(torch.from_numpy(inks)[:, None])
    return _detection(first.view, first.raw, _seen(unframed, [_UNFRAMED]) + _seen(framed, _FRAMINGS))


def _seen(heads: dict[str, torch.Tensor], framings: Sequence[Floats]) -> list[dict[str, Floats]]:
    """The maps on the sheet for each framing in a batch of the detector's outputs."""
    heads = {**heads, "peaks": heads["peaks"].sigmoid()}
    heads |= {"value": heads["value"].softmax(1), "parts": heads["parts"].softmax(1)}
    seen = []
    for index, framing in enumerate(framings):
        channels_last = {name: values[index].movedim(0, -1).numpy() for name, values in heads.items()}
        seen.append(_on_sheet(channels_last, framing))
    return seen


def _detection(view: Floats, raw: RawDetection, seen: list[dict[str, Floats]]) -> Detection:
    stacked = {name: np.stack([one[name] for one in seen]) for name in seen[0]}
    parts = stacked["parts"].sum(axis=0).argmax(axis=-1).repeat(2, axis=0).repeat(2, axis=1)
    return Detection(view, np.where(raw.ink[0, 0] > _INKED, parts, NO_INK).astype(np.int8), _averaged(stacked), raw)


def _averaged(stacked: dict[str, Floats]) -> dict[str, Floats]:
    """Over the first axis, the framings. Each one's opinion counts by how sure it is that something is there."""
    maps = {}
    for kind, names in _READ_AT.items():
        maps[kind] = stacked[kind].mean(axis=0)
        weights = stacked[kind] ** 2 + 1e-12
        for name in names:
            maps[name] = (weights * stacked[name]).sum(axis=0) / weights.sum(axis=0)
    return maps


def _on_sheet(heads: dict[str, Floats], framing: Floats) -> dict[str, Floats]:
    """One framing's outputs, with its squeeze and turn undone."""
    undo = np.linalg.inv(framing)

    def place(offsets: Floats) -> Floats:
        return ((_CELL_CENTRES + offsets - CELLS / 2) @ undo + CELLS / 2) * _CELL - 0.5

    box, tip = heads["box"], heads["tip"]
    towards_base = tip[..., 2:4] / (np.linalg.norm(tip[..., 2:4], axis=-1, keepdims=True) + 1e-9)
    maps = {kind: heads["peaks"][..., channel : channel + 1] for channel, kind in enumerate(_READ_AT)} | {
        "centre": place(box[..., :2]),
        "size": np.exp(box[..., 2:].clip(-1, 3)) * _CELL * np.diag(undo),
        "value": heads["value"],
        "tip_at": place(tip[..., :2]),
        "base_guess": place(tip[..., :2] + towards_base * np.exp(tip[..., 4:].clip(0, 4))),
        "base_at": place(heads["base"]),
        "parts": heads["parts"],
    }
    return {name: _warp(values, undo) for name, values in maps.items()}


def _warp(image: Floats, matrix: Floats) -> Floats:
    """Apply a matrix for row vectors about the middle of a square image."""
    if (matrix == _UNFRAMED).all():
        return image
    middle = np.full(2, (len(image) - 1) / 2)
    affine = np.column_stack([matrix.T, middle - middle @ matrix])
    planes = np.atleast_3d(image).astype(np.float32).transpose(2, 0, 1)
    return np.dstack([cv2.warpAffine(plane.copy(), affine, plane.shape) for plane in planes]).reshape(image.shape)
