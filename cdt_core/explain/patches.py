"""Erasing square patches of a clock, where a person can see what has gone. deletion.py erases single pixels."""

from typing import NamedTuple

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats, Ints, Pixels

# A patch is then about as large as a numeral.
_PATCHES_ACROSS = 8
_MIN_INK_SHARE = 0.01


class Patch(NamedTuple):
    """In the picture's pixels."""

    left: int
    top: int
    side: int


def strongest(picture: Pixels, saliency: Floats, count: int) -> list[Patch]:
    """The inked patches of a square picture over which the map, of any size, adds up to most."""
    inked = _inked(picture)
    order = np.argsort(-_by_patch(saliency)[inked], kind="stable")
    return _patches(picture, inked[order[:count]])


def at_random(picture: Pixels, count: int, rng: np.random.Generator) -> list[Patch]:
    return _patches(picture, rng.permutation(_inked(picture))[:count])


def erased(picture: Pixels, patches: list[Patch]) -> Pixels:
    copy = picture.copy()
    for left, top, side in patches:
        copy[top : top + side, left : left + side] = 255
    return copy


def _by_patch(values: np.ndarray) -> Floats:
    """Each patch's mean, row by row."""
    size = _PATCHES_ACROSS, _PATCHES_ACROSS
    return cv2.resize(values.astype(np.float32), size, interpolation=cv2.INTER_AREA).ravel()


def _inked(picture: Pixels) -> Ints:
    return np.flatnonzero(_by_patch(255 - picture) / 255 >= _MIN_INK_SHARE)


def _patches(picture: Pixels, numbers: Ints) -> list[Patch]:
    side = len(picture) // _PATCHES_ACROSS
    return [
        Patch(side * (number % _PATCHES_ACROSS), side * (number // _PATCHES_ACROSS), side)
        for number in numbers.tolist()
    ]
