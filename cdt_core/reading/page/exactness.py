"""Whether a circle is exact enough to have been printed. A steady hand comes within a few thousandths of a radius."""

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.drawing.polyline import rotation

# How far a printed line strays from an ellipse once it is scanned, and how much a coarse scan adds, in its own pixels.
_PRINTED_WOBBLE_RADII = 0.0009
_COARSE_WOBBLE_PX = 0.2
RAY_COUNT = 180
_REACHES_RADII = np.linspace(0.94, 1.06, 90)
# A ray with this much more or less ink than most has met something else too, or a gap.
_MAX_INK_DIFFERENCE = 0.25
_MIN_CLEAN_SHARE = 0.6
# The upper quartile of a printed line's width, over the lower.
_MAX_WIDTH_RATIO = 1.35


def is_machine_exact(picture: Pixels, centre: Floats, outwards: Floats, scan_pixel_px: float = 0.0) -> bool:
    """`outwards` (RAY_COUNT, 2) lead from `centre` to about where the line is, all round, in the sheet's pixels.

    `scan_pixel_px` is how many of those one pixel of the scan spans.
    """
    darkness = cv2.remap(255 - picture, *ray_points(centre, outwards, _REACHES_RADII), cv2.INTER_LINEAR).astype(float)
    amounts = darkness.sum(axis=1)
    clean = np.abs(amounts - np.median(amounts)) < _MAX_INK_DIFFERENCE * np.median(amounts)
    if clean.mean() < _MIN_CLEAN_SHARE:
        return False
    reaches = darkness[clean] @ _REACHES_RADII / amounts[clean]
    if not _is_one_even_line(darkness[clean], reaches):
        return False
    centre_line = (outwards[clean] * reaches[:, None]).astype(np.float32)
    middle, axes, tilt_deg = cv2.fitEllipseDirect(centre_line)
    wobble_radii = np.linalg.norm((centre_line - middle) @ rotation(-tilt_deg) / axes * 2, axis=1).std()
    return bool(wobble_radii < _PRINTED_WOBBLE_RADII + _COARSE_WOBBLE_PX * scan_pixel_px / (np.mean(axes) / 2))


def ray_points(centre: Floats, outwards: Floats, reaches: Floats) -> tuple[Floats, Floats]:
    """The x and the y, each (rays, reaches), of these multiples of `outwards` (rays, 2), as `cv2.remap` takes them."""
    x, y = (centre[:, None, None] + np.multiply.outer(outwards.T, reaches)).astype(np.float32, order="C")
    return x, y


def lines_crossed(on_rays: np.ndarray) -> np.ndarray:
    """How many separate lines each ray meets. `on_rays` (rays, samples) is true on ink."""
    return np.asarray(np.count_nonzero(on_rays[:, 1:] & ~on_rays[:, :-1], axis=1))


def _is_one_even_line(darkness: Floats, reaches: Floats) -> bool:
    """Laps that cross one another may average out to an exact circle.

    `darkness` (rays, samples) is the ink along each ray, and `reaches` (rays,) its mean distance in radii.
    """
    inked = darkness > darkness.max(axis=1, keepdims=True) / 2
    offsets = _REACHES_RADII - reaches[:, None]
    widths = np.sqrt(np.average(offsets**2, axis=1, weights=darkness))
    narrow, wide = np.percentile(widths, [25, 75])
    return bool(np.median(lines_crossed(inked)) <= 1 and wide <= _MAX_WIDTH_RATIO * narrow)
