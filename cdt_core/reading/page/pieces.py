"""The connected pieces of a page's ink. Ink is a small share of a page, so only its own pixels are kept and counted."""

from dataclasses import dataclass

import cv2
import numpy as np

from cdt_core.drawing.drawing import Ints, Pixels


@dataclass(frozen=True, eq=False)
class Pieces:
    """Each inked pixel has its flat index in `pixels` and its piece's number in `owners`.

    `boxes` (n, 4) are each piece's x, y, width and height, and `areas` (n,) its count of pixels.
    """

    shape: tuple[int, ...]
    pixels: Ints
    owners: Ints
    boxes: Ints
    areas: Ints

    @classmethod
    def of(cls, marked: Pixels) -> "Pieces":
        """`marked` is 1 on ink."""
        count_with_paper, labels = cv2.connectedComponents(marked)
        pixels, count = np.flatnonzero(marked > 0), count_with_paper - 1
        owners = labels.take(pixels).astype(int) - 1
        low, high = np.full((2, count), marked.size), np.zeros((2, count), int)
        for axis, places in enumerate(np.divmod(pixels, marked.shape[1])[::-1]):
            np.minimum.at(low[axis], owners, places)
            np.maximum.at(high[axis], owners, places)
        return cls(marked.shape, pixels, owners, np.vstack([low, high - low + 1]).T, np.bincount(owners))

    @property
    def extents(self) -> Ints:
        """(n,): the longer side of each box."""
        return self.boxes[:, 2:].max(axis=1)

    @property
    def centres(self) -> np.ndarray:
        """(n, 2): each piece's centre of mass, as x and y."""
        rows, columns = np.divmod(self.pixels, self.shape[1])
        return np.column_stack([self.sums(columns), self.sums(rows)]) / self.areas[:, None]

    def under(self, image: np.ndarray) -> np.ndarray:
        """The image's value at each inked pixel."""
        return image.take(self.pixels)

    def sums(self, values: np.ndarray) -> np.ndarray:
        """(n,): for each piece, the sum of the values of its pixels."""
        return np.bincount(self.owners, values, len(self.areas))

    def only(self, kept: np.ndarray) -> "Pieces":
        """`kept` (n,) is true for the pieces that stay."""
        stays, new_numbers = kept[self.owners], np.cumsum(kept) - 1
        return Pieces(
            self.shape, self.pixels[stays], new_numbers[self.owners[stays]], self.boxes[kept], self.areas[kept]
        )

    def mask(self) -> Pixels:
        mask = np.zeros(self.shape, np.uint8)
        mask.put(self.pixels, 1)
        return mask
