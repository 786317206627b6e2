"""Ink thinned back to the lines that a pen might have followed."""

import numpy as np
from numpy.typing import NDArray
from skimage.morphology import skeletonize

from cdt_core.drawing.drawing import Floats

_AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))


def centre_lines(ink: NDArray[np.bool_]) -> list[Floats]:
    """Polylines (x, y) that cover the skeleton. Their order says nothing of how it was drawn."""
    rows, columns = np.nonzero(skeletonize(ink))
    skeleton = set(zip(columns.tolist(), rows.tolist(), strict=True))

    def neighbours(pixel: tuple[int, int], among: set[tuple[int, int]]) -> list[tuple[int, int]]:
        return [other for dx, dy in _AROUND if (other := (pixel[0] + dx, pixel[1] + dy)) in among]

    left, lines = set(skeleton), []
    for start in sorted(skeleton, key=lambda pixel: (len(neighbours(pixel, skeleton)), pixel)):
        if start not in left:
            continue
        path = [*neighbours(start, skeleton - left)[:1], start]
        left.remove(start)
        while onward := neighbours(path[-1], left):
            path.append(onward[0])
            left.remove(onward[0])
        junction = [pixel for pixel in neighbours(path[-1], skeleton) if pixel not in path[-3:]]
        lines.append(np.array(path + junction[:1], float))
    return lines
