"""The score network: a head that turns the detector's maps and the time asked for into the six scores."""

import math
from typing import ClassVar

import torch
from torch import Tensor, nn

from cdt_core.clock.parts import Part
from cdt_core.clock.time import ClockTime
from cdt_core.reading.neural.networks import Detector
from cdt_core.scorers.dial_maps import (
    ANGLES,
    BLANK,
    CHANNELS,
    RINGS,
    TIP_DIRECTION,
    VALUES,
    DetectorMaps,
    cells_a_bin,
    unrolled,
)

SCORES = (1, 2, 3, 4, 5, 6)
_COMPARISONS = 15
_WIDTH = 96
# A numeral's peak spreads this many angles either way. The same value beyond that is another numeral.
_NUMERAL_REACH_ANGLES = 2


def time_input(time: ClockTime) -> tuple[float, float, float]:
    """In numerals: the hour's own, where a real clock's hour hand stands, and the minute's."""
    return time.hour, time.hour_place, time.minute_place


class _RoundConvolution(nn.Conv2d):
    """Three by three over (rings, angles), halving the rings. It wraps round the dial."""

    def __init__(self, channels_in: int, channels_out: int) -> None:
        super().__init__(channels_in, channels_out, 3, stride=(2, 1), padding=(1, 0))
        nn.init.kaiming_normal_(self.weight)

    def forward(self, rings: Tensor) -> Tensor:
        return super().forward(torch.cat([rings[..., -1:], rings, rings[..., :1]], -1))


class _RoundResidual(nn.Module):
    """Each angle of (n, angles, width) hears from those `reach` either side.

    It starts as the identity, since the head has no normalisation to keep a deep stack in hand.
    """

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.mix = nn.Sequential(nn.Linear(3 * _WIDTH, _WIDTH), nn.ReLU())
        self.out = nn.Linear(_WIDTH, _WIDTH)
        nn.init.zeros_(self.out.weight)

    def forward(self, by_angle: Tensor) -> Tensor:
        beside = [by_angle.roll(shift, 1) for shift in (-self.reach, self.reach)]
        return by_angle + self.out(self.mix(torch.cat([by_angle, *beside], 2)))


class ScoreHead(nn.Module):
    """From unrolled maps (n, 27, 12, 48) and rows of `time_input` (n, 3) to a logit for each of `SCORES`."""

    METADATA: ClassVar = {"classes": " ".join(map(str, SCORES))}

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _RoundConvolution(CHANNELS + _COMPARISONS, 56), nn.ReLU(), _RoundConvolution(56, 64), nn.ReLU()
        )
        self.across = nn.Linear(64 * RINGS // 4, _WIDTH)
        self.around = nn.Sequential(*(_RoundResidual(reach) for reach in (1, 2, 4, 8, 1)), nn.ReLU())
        self.scores = nn.Sequential(nn.Linear(2 * _WIDTH, 128), nn.ReLU(), nn.Linear(128, len(SCORES)))

    def forward(self, rings: Tensor, times: Tensor) -> Tensor:
        near = self.near(_with_comparisons(rings, times))
        by_angle = self.around(self.across(near.flatten(1, 2).transpose(1, 2)))
        return self.scores(torch.cat([by_angle.amax(1), by_angle.mean(1)], 1))


class ScoreNetwork(nn.Module):
    """From ink (n, 1, 192, 192), which is 0 on blank paper, and the times (n, 3), to a logit for each of `SCORES`."""

    def __init__(self, detector: Detector, head: ScoreHead) -> None:
        super().__init__()
        self.detector = detector
        self.maps = DetectorMaps()
        self.head = head

    def forward(self, ink: Tensor, times: Tensor) -> Tensor:
        return self.head(unrolled(self.maps(ink, self.detector(ink))), times)


def _with_comparisons(rings: Tensor, times: Tensor) -> Tensor:
    """The maps, and the comparisons between them that a small network would be slow to find for itself."""
    angles = torch.arange(ANGLES, device=rings.device) * 2 * math.pi / ANGLES
    homes = torch.arange(1, 13, device=rings.device) * math.pi / 6
    targets = times * math.pi / 6
    ink, blank, peaks = rings.split([BLANK, 1, CHANNELS - BLANK - 1], 1)
    blank = blank / cells_a_bin(rings.device)
    values, hand = rings[:, VALUES][:, :12], ink[:, Part.HAND, None]

    # A numeral's value as an arrow is set against its own place, and against the two that the hands should show.
    arrow = torch.einsum("nvra,cv->ncra", values, torch.stack([homes.sin(), homes.cos()]))
    compared = [_turned_back(arrow, by) for by in (angles, targets[:, 0, None, None], targets[:, 2, None, None])]
    base_x, base_y = rings[:, TIP_DIRECTION].unbind(1)
    compared.append(_turned_back(torch.stack([-base_x, base_y], 1), angles))

    by_angle = values.sum(2)
    far_apart = (angles - angles[:, None]).cos() < math.cos((_NUMERAL_REACH_ANGLES + 0.5) * 2 * math.pi / ANGLES)
    repeated = (values * (by_angle @ far_apart.float()).tanh()[:, :, None]).sum(1, keepdim=True)

    # Blank paper counts where a value is lacking, and along the lines where the hands belong.
    lacking = (torch.exp(-2 * by_angle.sum(2)) @ _ray(angles - homes[:, None]))[:, None, None]
    rays = _ray(angles - targets[..., None])[:, :, None]
    return torch.cat([ink, blank, peaks, *compared, repeated, blank * lacking, blank * rays, hand * rays[:, 1:]], 1)


def _turned_back(arrow: Tensor, angle: Tensor) -> Tensor:
    """Arrows (n, 2, rings, angles) are the sine and cosine of a bearing, times a length."""
    sine, cosine = arrow.unbind(1)
    return torch.stack([sine * angle.cos() - cosine * angle.sin(), cosine * angle.cos() + sine * angle.sin()], 1)


def _ray(offset: Tensor) -> Tensor:
    """1 at no offset, in radians, and about a tenth at one numeral's."""
    return torch.exp(16 * (offset.cos() - 1))
