"""A reader's working, kept so that its steps can be shown. It is not saved."""

from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from cdt_core.drawing.drawing import Floats, Ints, Pixels


@dataclass(frozen=True, eq=False)
class NeuralEvidence:
    """`parts` (192, 192) is each pixel's Part, or -1."""

    parts: np.ndarray


@dataclass(frozen=True, eq=False)
class RawDetection:
    """What a detector was given, (1, 1, 192, 192), and the `heads` that it gave. The score network reuses them."""

    detector: object
    ink: Floats
    heads: dict[str, Floats]


class Rejection(StrEnum):
    TOO_SMALL = auto()
    TOO_LARGE = auto()
    TOO_FLAT = auto()
    NEAR_THE_CENTRE = auto()
    NOT_A_DIGIT = auto()


@dataclass(frozen=True)
class Contour:
    """A mark's box in the classical reader's 512 px crop, with the number read in it or the reason why none was."""

    x: int
    y: int
    width: int
    height: int
    number: int = 0
    confidence: float = 0.0
    rejection: Rejection | None = None

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass(frozen=True, eq=False)
class Preprocessed:
    """All are 512 px, with the face filling them. `cropped` is for people; the others have bright ink."""

    cropped: Pixels
    thickened: Pixels
    gaps_filled: Pixels


@dataclass(frozen=True, eq=False)
class PolarView:
    """`image` has a row a degree from 12, and radius across. `lines` are rows of x0, y0, x1, y1.

    `centroids_deg` are those of the k-means clusters of the lines' angles.
    """

    image: Pixels
    lines: Ints
    centroids_deg: tuple[float, ...]


@dataclass(frozen=True, eq=False)
class ClassicalEvidence:
    """`crops` (28, 28) are what the network saw of each of `digits`. `numbers` are those with 10 to 12 joined."""

    images: Preprocessed
    digits: list[Contour]
    crops: list[Pixels]
    numbers: list[Contour]
    rejected: list[Contour]
    polar: PolarView


Evidence = NeuralEvidence | ClassicalEvidence
