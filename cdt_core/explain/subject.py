"""What is explained: one input to one network."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from cdt_core.drawing.drawing import Floats


@dataclass(frozen=True, eq=False)
class Subject:
    """The logit of `target`, for an `image` (channels, height, width) whose blank value is 0.

    `fixed` are the network's further inputs, without a batch axis, which are held as they are. Grad-CAM looks at
    `cam_layers`: one for the whole image, or one for each channel. `value_range` scales any noise.
    """

    network: nn.Module
    image: Floats
    target: int
    cam_layers: tuple[str, ...]
    fixed: tuple[Floats, ...] = ()
    value_range: float = 1.0

    def logits(self, images: Tensor) -> Tensor:
        """(n, classes) for a batch of images in the place of this one."""
        fixed = (torch.tensor(one).expand(len(images), *one.shape) for one in self.fixed)
        return self.network(images, *fixed)
