"""The loss that the detector and the finder share."""

import torch
from torch import Tensor
from torch.nn import functional

_MIN_PEAKS = 4


def peak_loss(logits: Tensor, heat: Tensor) -> Tensor:
    """CenterNet's focal loss (Zhou et al. 2019) for each channel of maps (n, channels, h, w), per true peak."""
    likely, is_peak = logits.contiguous().sigmoid(), heat >= 0.999
    focal = torch.where(
        is_peak,
        -functional.logsigmoid(logits) * (1 - likely) ** 2,
        -functional.logsigmoid(-logits) * likely**2 * (1 - heat) ** 4,
    )
    return focal.sum(dim=(0, 2, 3)) / is_peak.sum(dim=(0, 2, 3)).clamp(min=_MIN_PEAKS)
