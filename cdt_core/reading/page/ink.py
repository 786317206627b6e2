"""Telling ink from paper, whatever the lighting."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Pixels

# Darkness is how much of the paper's own light a pixel lacks, from 0 to 255.
_FAINTEST_INK = 9
_NOISE_DEVIATIONS = 4.5
# A line is taken away this many times over, since its darkness varies along it.
LINE_OVER_SUBTRACTION = 1.4
# Evenly spaced samples could all fall on the lines of squared paper.
_SCATTER = np.sort(np.random.default_rng(0).random(8000))


@dataclass(frozen=True, eq=False)
class Darkness:
    """`values` have the paper at 0. Anything up to `noise` may be grain."""

    values: Pixels
    noise: float


def square(side: float) -> Pixels:
    return np.ones((int(side) | 1,) * 2, np.uint8)


def shrink(page: Pixels, longest: int) -> Pixels:
    """Reduced by a whole factor, which is many times quicker than any other. Spare edge pixels are dropped."""
    factor = shrink_factor(page, longest)
    height, width = (max(side // factor, 1) for side in page.shape)
    if factor == 1:
        return page
    whole = page[: height * factor, : width * factor]
    if factor == 3 and min(page.shape) >= 3:  # a 300 dpi page: the same means as below, in half the time
        return np.ascontiguousarray(cv2.blur(whole, (3, 3))[1::3, 1::3])
    return cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)


def shrink_factor(page: Pixels, longest: int) -> int:
    return int(-(-max(page.shape) // longest))


def paper_of(page: Pixels, widest_line: float) -> Pixels:
    """The page with its ink removed. A closing keeps the edge of a shadow where it is."""
    lightest = cv2.dilate(cv2.blur(page, (3, 3)), square(widest_line))
    # Eroding a pixel further undoes the blur, which would leave a false line along each edge.
    return cv2.erode(lightest, square(widest_line + 2))


def darkness(page: Pixels, widest_line: float) -> Darkness:
    paper = paper_of(page, widest_line)
    # Without a floor, the grain of a dark table would be magnified into ink.
    light = cv2.max(paper, (max(int(paper.max()) // 4, 1),))
    dark = cv2.divide(cv2.subtract(paper, page), light, scale=255)
    low, middle = np.percentile(dark.ravel()[(_SCATTER * dark.size).astype(int)], [16, 50])
    noise = max(_NOISE_DEVIATIONS * (middle - low), _FAINTEST_INK)
    return Darkness(minus(dark, middle), float(noise))


def minus(values: np.ndarray, amount: float, scale: float = 1.0) -> Pixels:
    """(values - amount) * scale, held within 0 to 255."""
    if scale == 1:  # the same as below, several times sooner
        return cv2.subtract(values, (math.ceil(amount),))
    return cv2.LUT(values, np.clip((np.arange(256) - amount) * scale, 0, 255).astype(np.uint8))


def strength(values: Pixels, noise: float) -> float:
    """How dark the core of a typical line is, or 0 if there is none."""
    marked = values[values > int(noise)]
    return percentile(marked, 85) if marked.size >= 10 else 0.0


def percentile(values: Pixels, percent: float) -> float:
    """As `np.percentile` gives it for a row of bytes, several times sooner.

    >>> percentile(np.array([40, 0, 10], np.uint8), 75)
    25.0
    """
    rank = (len(values) - 1) * (percent / 100)
    below, above = np.sort(values, kind="stable")[[math.floor(rank), math.ceil(rank)]].tolist()
    return float(below + (above - below) * (rank % 1))
