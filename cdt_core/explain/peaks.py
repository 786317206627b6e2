"""Where a map of a clock points."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import gaussian_filter

from cdt_core.clock.elements import SHEET_SIZE
from cdt_core.drawing.drawing import Floats
from cdt_core.scorers.fault_places import FaultPlace, lie_on

# A map is blurred by this share of its side first, so that its peak is a place and not one noisy pixel.
_BLUR_SHARE = 0.015
_INKED = 0.3


def peak_of(saliency: Floats) -> Floats | None:
    """Where a square map is most for the fail, in sheet pixels. None if nowhere is."""
    blurred = gaussian_filter(saliency, _BLUR_SHARE * len(saliency))
    return _on_the_sheet(int(blurred.argmax()), len(saliency)) if blurred.max() > 0 else None


def peaks_on(saliency: Floats, places: Sequence[FaultPlace]) -> bool:
    peak = peak_of(saliency)
    return peak is not None and bool(lie_on(peak, places))


def any_ink(ink: Floats, rng: np.random.Generator) -> Floats:
    """Where a map that knew only the ink might point."""
    return _on_the_sheet(int(rng.choice(np.flatnonzero(ink >= _INKED * ink.max()))), len(ink))


def _on_the_sheet(flat_index: int, side: int) -> Floats:
    row, column = divmod(flat_index, side)
    return (np.array([column, row]) + 0.5) * SHEET_SIZE / side - 0.5
