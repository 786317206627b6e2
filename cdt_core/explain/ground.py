"""What a caller's picture looks like with nothing drawn on it, whatever its colours and however it is normalised."""

import numpy as np

from cdt_core.drawing.drawing import Floats

# A quarter of normal noise lies this close to its middle. A quarter of a picture is ground, even under heavy ink.
_NEAREST_QUARTER_SIGMAS = 0.319
_GRAIN_SIGMAS = 4
# Grain that reaches this share of the way to the strongest mark is no grain: the picture has no plain ground.
_MAX_GRAIN_SHARE = 0.75


def ground_of(image: Floats) -> Floats:
    """The usual value of each channel of an image (channels, height, width), as (channels, 1, 1).

    It is the middle of the half of the values that lie closest together. The median of all would be ink in a small
    picture of a thick digit, and the commonest value would be the solid black on a grainy scan.
    """
    ground = []
    for channel in image:
        values = np.sort(channel, axis=None)
        half = len(values) // 2
        widths = values[half:] - values[: len(values) - half]
        ground.append(values[widths.argmin() + half // 2])
    return np.array(ground, image.dtype)[:, None, None]


def grain_of(image: Floats, ground: Floats) -> float:
    """How far a pixel of blank paper may lie from the `ground`, in the image's units. It is 0 on a clean drawing."""
    distances = np.abs(image - ground)
    sigma = np.quantile(distances, 0.25, axis=(1, 2)).max() / _NEAREST_QUARTER_SIGMAS
    grain = float(_GRAIN_SIGMAS * sigma)
    return grain if grain < _MAX_GRAIN_SHARE * distances.max() else 0.0
