"""What is explained: one input to one network."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from cdt_core.drawing.drawing import Floats
from cdt_core.explain.anatomy import Anatomy
from cdt_core.explain.progress import FORWARD_SHARE, unwatched


@dataclass(frozen=True, eq=False)
class Subject:
    """The logit of `target`, for an `image` (channels, height, width).

    `baseline` is the image with nothing drawn on it, as a number or an array that broadcasts to it. A pixel within
    `grain` of it, in every channel, is blank too.

    `fixed` are the network's further inputs, without a batch axis, which are held as they are. `value_range`
    scales any noise. `on_passes` is told of each batch that has gone through the network.
    """

    network: nn.Module
    image: Floats
    target: int
    anatomy: Anatomy
    fixed: tuple[Floats, ...] = ()
    value_range: float = 1.0
    baseline: Floats | float = 0.0
    grain: float = 0.0
    on_passes: Callable[[float], object] = unwatched

    @property
    def blank(self) -> Floats:
        """The baseline, in the shape of the image."""
        return np.full_like(self.image, self.baseline)

    @property
    def ink(self) -> Floats:
        """The image less its baseline, and exactly 0 on blank paper."""
        difference = self.image - self.blank
        return np.where((np.abs(difference) > self.grain).any(axis=0), difference, 0)

    def logits(self, images: Tensor) -> Tensor:
        """(n, classes) for a batch of images in the place of this one."""
        fixed = (torch.tensor(one).expand(len(images), *one.shape) for one in self.fixed)
        logits = self.network(images, *fixed)
        self.on_passes(len(images) * (1 if logits.requires_grad else FORWARD_SHARE))
        return logits
