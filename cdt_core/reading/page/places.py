"""Where the finder network says that clocks are."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Floats, Pixels

# The finder's peak from which there is surely a clock, and from which there may be one.
SURE_PEAK, POSSIBLE_PEAK = 0.5, 0.25
# A clock's region may reach this far from its centre, in halves of its box.
_MAX_REGION_REACH = 1.35


@dataclass(frozen=True, eq=False)
class FinderMaps:
    """`peak` and `typeset` (h, w) are probabilities. `centre` and `size` (h, w, 2) are shares of the page's sides.

    `mask`, at a finer grain, is the probability of lying in any clock's region.
    """

    peak: Floats
    typeset: Floats
    centre: Floats
    size: Floats
    mask: Floats


# From a page's darkness to the maps. The network is passed in as this, so that the page code needs no torch.
ClockFinder = Callable[[Pixels], FinderMaps]


@dataclass(frozen=True, eq=False)
class Place:
    """A box in layout pixels. `typeset` is the probability that it holds a printed model."""

    centre: Floats
    size: Floats
    peak: float
    typeset: float

    def reach_to(self, x: Floats, y: Floats) -> Floats:
        """How far out these points are: 1 at the box's edge."""
        return 2 * np.maximum(np.abs(x - self.centre[0]) / self.size[0], np.abs(y - self.centre[1]) / self.size[1])

    def overlaps(self, other: "Place") -> bool:
        return bool(min(self.reach_to(*other.centre), other.reach_to(*self.centre)) < 1)


def find_places(maps: FinderMaps, shape: tuple[int, ...]) -> list[Place]:
    """Likeliest first, on a layout of `shape` (height, width). Of two that overlap, the likelier is kept."""
    is_peak = (maps.peak >= cv2.dilate(maps.peak, np.ones((3, 3), np.uint8))) & (maps.peak >= POSSIBLE_PEAK)
    sides = np.array(shape[::-1])
    places: list[Place] = []
    for cell in sorted(zip(*np.nonzero(is_peak), strict=True), key=lambda cell: -maps.peak[cell]):
        place = Place(
            maps.centre[cell] * sides, maps.size[cell] * sides, float(maps.peak[cell]), float(maps.typeset[cell])
        )
        if not any(place.overlaps(other) for other in places):
            places.append(place)
    return places


def in_reading_order(places: list[Place]) -> list[Place]:
    """Row by row from the top, and each row from the left."""
    rows: list[list[Place]] = []
    for place in sorted(places, key=lambda place: place.centre[1]):
        if rows and place.centre[1] - rows[-1][0].centre[1] < rows[-1][0].size[1] / 2:
            rows[-1].append(place)
        else:
            rows.append([place])
    return [place for row in rows for place in sorted(row, key=lambda place: place.centre[0])]


def region_of(place: Place, places: list[Place], maps: FinderMaps, shape: tuple[int, ...]) -> Pixels:
    """1 within the convex outline of this clock, on a layout of `shape`. Ground between clocks goes to the nearer."""
    height, width = shape
    fine = cv2.resize(maps.mask, None, fx=4, fy=4)
    rows, columns = np.nonzero(fine > 0.5)
    x, y = (columns + 0.5) * width / fine.shape[1], (rows + 0.5) * height / fine.shape[0]
    reach = place.reach_to(x, y)
    own = (reach < _MAX_REGION_REACH) & (reach <= np.min([other.reach_to(x, y) for other in places], axis=0))
    # The oval in the box is the clock's even where the mask is unsure, as in the empty half of a faceless dial.
    oval = cv2.ellipse2Poly(place.centre.astype(int).tolist(), (0.42 * place.size).astype(int).tolist(), 0, 0, 360, 15)
    outline = cv2.convexHull(np.vstack([np.column_stack([x[own], y[own]]), oval]).astype(np.int32))
    return cv2.fillConvexPoly(np.zeros(shape, np.uint8), outline, 1)
