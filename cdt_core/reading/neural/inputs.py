"""The networks' inputs. Training and reading both come through here, so they cannot drift apart."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.reading.neural.networks import CROP_SIZE, DETECTOR_SIZE

VIEW_SIZE = 2 * DETECTOR_SIZE
_CROP_CONTEXT, _MIN_CROP_SIDE_PX = 1.35, 10.0
# Beyond the box and a margin, ink fades over this many pixels of the crop, down to this share.
_MARGIN_PX, _FADE_PX, _DIMMED = 1.5, 4, 0.35
# Shares of the darkest ink.
_FAINTEST_MARK, _FAINTEST_CROP = 0.15, 0.2


def full_strength(ink: Floats) -> Floats:
    """Scale so that a line's core is 1, whether it is a hairline or felt pen."""
    marked = ink[ink > _FAINTEST_MARK * ink.max()]
    return np.minimum(ink / np.percentile(marked, 80), 1).astype(np.float32) if marked.size else ink


def detector_input(view: Floats) -> Floats:
    """From ink (384, 384) to (192, 192)."""
    return full_strength(cv2.resize(view, (DETECTOR_SIZE, DETECTOR_SIZE), interpolation=cv2.INTER_AREA))


def numeral_crop(view: Floats, centre: Floats, size: Floats) -> Floats:
    """The box and a little around it, at 32 px. Ink beyond the box is dimmed, to show what is asked about."""
    side = max(float(size.max()), _MIN_CROP_SIDE_PX) * _CROP_CONTEXT
    scale = 2 * CROP_SIZE / side
    shift = CROP_SIZE - 0.5 - scale * centre
    large = cv2.warpAffine(view, np.array([[scale, 0, shift[0]], [0, scale, shift[1]]]), (2 * CROP_SIZE,) * 2)
    crop = cv2.resize(large, (CROP_SIZE, CROP_SIZE), interpolation=cv2.INTER_AREA)
    from_middle = np.abs(np.arange(CROP_SIZE) - (CROP_SIZE - 1) / 2)
    beyond_the_box = from_middle - size[:, None] * scale / 4
    across, down = np.clip(1 - (beyond_the_box - _MARGIN_PX) / _FADE_PX, _DIMMED, 1)
    return (crop / max(float(crop.max()), _FAINTEST_CROP) * np.minimum(down[:, None], across)).astype(np.float32)
