"""Xiaolin Wu's antialiased lines, for many segments in many small images at once."""

import numpy as np

from cdt_core.drawing.drawing import Floats, Ints


def rasterise(starts: Floats, ends: Floats, image_of: Ints, images: int, size: int) -> Floats:
    """Draw segment i from `starts[i]` to `ends[i]` (x, y in 0..size-1) into image `image_of[i]`.

    Each pixel column along the major axis gets the length that the segment covers in it, split
    between the two nearest rows. Coverage adds up and stops at 1, so a line looks the same
    however finely the device sampled it. Returns (images, size, size).
    """
    steep = np.abs(ends[:, 1] - starts[:, 1]) > np.abs(ends[:, 0] - starts[:, 0])
    major0, minor0 = np.where(steep, starts[:, 1], starts[:, 0]), np.where(steep, starts[:, 0], starts[:, 1])
    major1, minor1 = np.where(steep, ends[:, 1], ends[:, 0]), np.where(steep, ends[:, 0], ends[:, 1])
    run = major1 - major0
    slope = (minor1 - minor0) / np.where(run == 0, 1, run)
    low, high = np.minimum(major0, major1), np.maximum(major0, major1)

    first = (low + 0.5).astype(np.intp)
    columns = (high + 0.5).astype(np.intp) - first + 1
    segment = np.repeat(np.arange(len(first)), columns)
    column = np.arange(len(segment)) + (first - np.cumsum(columns) + columns)[segment]
    enter, leave = np.maximum(low[segment], column - 0.5), np.minimum(high[segment], column + 0.5)
    minor = (minor0 - slope * major0)[segment] + slope[segment] * (enter + leave) / 2
    row = np.clip(minor.astype(np.intp), 0, size - 2)
    coverage = leave - enter
    to_next_row = coverage * (minor - row)

    row_stride = np.where(steep, 1, size)[segment]
    pixel = image_of[segment] * size * size + row * row_stride + column * (size + 1 - row_stride)
    total = images * size * size
    ink = np.bincount(pixel, coverage - to_next_row, total) + np.bincount(pixel + row_stride, to_next_row, total)
    return np.clip(ink, 0, 1).astype(np.float32).reshape(images, size, size)
