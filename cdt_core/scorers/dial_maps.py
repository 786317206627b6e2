"""What the score network is given: the detector's findings as maps, and those maps unrolled round the dial."""

import math
from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from cdt_core.clock.parts import Part
from cdt_core.reading.neural.networks import CELLS, DETECTOR_VALUES

# The channels of `DetectorMaps`. Ink by `Part` comes first, and the three kinds of peak follow `BLANK`.
BLANK = len(Part)
VALUES = slice(BLANK + 4, BLANK + 4 + DETECTOR_VALUES)
TIP_DIRECTION = slice(VALUES.stop, VALUES.stop + 2)
CHANNELS = TIP_DIRECTION.stop
# The last ring also takes all that lies beyond it.
RINGS = 12
ANGLES = 48
_RING_RADII = 0.12
# Over all the cells, the detector's faint background would add up to a numeral.
_PEAK_FLOOR = 0.02
# With no rim to go by, the dial fills the picture. A drawn rim outweighs that guess about twenty times.
_USUAL_RADIUS_CELLS = 0.45 * CELLS
_USUAL_RIM_WEIGHT = 0.005


class DetectorMaps(nn.Module):
    """From ink (n, 1, 192, 192) and the detector's outputs to maps (n, 27, 48, 48), each 0 where it finds nothing.

    They are ink by part, blank paper, the three kinds of peak, each value at its numeral, and each hand's direction at
    its tip. Blank paper is among them so that an explanation can lie where something is missing.
    """

    def forward(self, ink: Tensor, heads: Mapping[str, Tensor]) -> Tensor:
        parts = functional.avg_pool2d(heads["parts"].softmax(1) * functional.avg_pool2d(ink, 2), 2)
        blank = (1 - parts.sum(1, keepdim=True)) ** 2
        peaks = (heads["peaks"].sigmoid() - _PEAK_FLOOR).clamp(min=0)
        values = heads["value"].softmax(1) * peaks[:, :1]
        towards_the_base = heads["tip"][:, 2:4] * peaks[:, 1:2]
        return torch.cat([parts, blank, peaks, values, towards_the_base], 1)


def unrolled(maps: Tensor) -> Tensor:
    """Maps (n, channels, 48, 48) whose first is the rim's ink, as (n, channels, rings, angles) clockwise from 12.

    Each cell is added to its ring, shared between the two nearest angles. Sampling would miss narrow peaks.
    """
    radius, bearing = _dial_coordinates(maps[:, Part.FACE].detach())
    count, channels = maps.shape[:2]
    ring = (radius / _RING_RADII).long().clamp(max=RINGS - 1).flatten(1)
    step = (bearing * ANGLES / (2 * math.pi)).flatten(1)
    before, past = step.floor().long(), step - step.floor()
    rings = maps.new_zeros(count, channels, RINGS * ANGLES)
    for column, share in ((before, 1 - past), (before + 1, past)):
        index = (ring * ANGLES + column % ANGLES)[:, None].expand(-1, channels, -1)
        rings = rings.scatter_add(2, index, maps.flatten(2) * share[:, None])
    return rings.unflatten(2, (RINGS, ANGLES))


def cells_a_bin(device: torch.device) -> Tensor:
    """(rings, 1): about how many cells a bin of each ring holds, on a dial of the usual size."""
    width_cells = _RING_RADII * _USUAL_RADIUS_CELLS
    return 2 * math.pi * width_cells**2 * (torch.arange(RINGS, device=device)[:, None] + 0.5) / ANGLES


def _dial_coordinates(rim: Tensor) -> tuple[Tensor, Tensor]:
    """Each cell's distance in radii and its bearing in radians, about the circle that fits the rim's ink (n, 48, 48).

    The circle is Kasa's least squares fit. It is rounded to whole cells, so that it has no gradient to leave out.
    """
    along = torch.arange(CELLS, device=rim.device) - (CELLS - 1) / 2
    y, x = torch.meshgrid(along, along, indexing="ij")
    squares = x**2 + y**2
    usual_rim = (squares.sqrt() - _USUAL_RADIUS_CELLS).abs() < 0.5
    weights = (rim**2 + _USUAL_RIM_WEIGHT * usual_rim).flatten(1)
    terms = torch.stack([2 * x, 2 * y, torch.ones_like(x)]).flatten(1)
    weighted = weights[:, None] * terms
    centre_x, centre_y, rest = torch.linalg.solve(weighted @ terms.T, weighted @ squares.flatten()).unbind(1)
    radius = (rest + centre_x**2 + centre_y**2).sqrt().round().clamp(CELLS / 6, CELLS)
    across, down = x - centre_x.round()[:, None, None], y - centre_y.round()[:, None, None]
    return torch.hypot(across, down) / radius[:, None, None], torch.atan2(across, -down)
