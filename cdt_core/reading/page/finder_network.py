"""The network that finds clocks on a page, and its input. Training and reading both come through here."""

from pathlib import Path
from typing import ClassVar

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from cdt_core.drawing.drawing import Floats, Pixels
from cdt_core.reading.layers import conv_block
from cdt_core.reading.page.places import ClockFinder, FinderMaps
from cdt_core.weights import load_network

# A page of any shape is scaled to this many pixels.
INPUT_AREA = 384 * 288
PEAK_STRIDE, MASK_STRIDE = 16, 8
_COARSEST_STRIDE = 32
# The outputs at PEAK_STRIDE, and their channels. Lengths are in cells.
HEADS = {
    "peak": 1,  # a clock's centre
    "box": 4,  # offset to the centre, log width, log height
    "typeset": 1,  # whether it is a printed model
}


def finder_input(darkness: Pixels) -> Floats:
    """Ink from 0 to 1, with both sides a multiple of 32. The square root keeps pencil visible beside print."""
    scale = np.sqrt(INPUT_AREA / darkness.size)
    height, width = (_COARSEST_STRIDE * max(round(side * scale / _COARSEST_STRIDE), 1) for side in darkness.shape)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    small = cv2.resize(darkness, (width, height), interpolation=method).astype(np.float32)
    inked = small[small > 0.1 * small.max()]
    return np.sqrt(np.minimum(small / np.percentile(inked, 85), 1)).astype(np.float32) if inked.size else small


class Finder(nn.Module):
    """From ink (n, 1, h, w) to the maps in `HEADS`, and `mask`, the logit of lying in a clock's region."""

    METADATA: ClassVar = {"input_size": f"{INPUT_AREA} pixels", "classes": "drawn typeset"}

    def __init__(self) -> None:
        super().__init__()
        self.down4 = nn.Sequential(nn.Conv2d(1, 16, 6, 4, 1, bias=False), nn.BatchNorm2d(16), nn.ReLU(inplace=True))
        self.down8 = nn.Sequential(conv_block(16, 32, 2), conv_block(32, 32))
        self.down16 = nn.Sequential(conv_block(32, 48, 2), conv_block(48, 48))
        self.down32 = nn.Sequential(conv_block(48, 72, 2), conv_block(72, 72))
        self.context = nn.Sequential(conv_block(72, 72, dilation=2), conv_block(72, 72, dilation=3))
        self.merge32 = conv_block(72, 72)
        self.narrow32, self.narrow16 = nn.Conv2d(72, 48, 1), nn.Conv2d(48, 16, 1)
        self.up16 = nn.Sequential(conv_block(48, 48), conv_block(48, 48))
        self.skip8 = nn.Conv2d(32, 16, 1)
        self.mask = nn.Sequential(conv_block(16, 16), nn.Conv2d(16, 1, 1))
        self.heads = nn.Conv2d(48, sum(HEADS.values()), 1)
        # Peaks are rare: starting them near zero keeps the first steps stable.
        self.get_parameter("heads.bias").data[0] = -4.0

    def forward(self, ink: Tensor) -> dict[str, Tensor]:
        at8 = self.down8(self.down4(ink).contiguous(memory_format=torch.channels_last))
        at16 = self.down16(at8)
        at32 = self.down32(at16)
        at32 = self.merge32(at32 + self.context(at32))
        at16 = self.up16(at16 + nn.functional.interpolate(self.narrow32(at32), scale_factor=2))
        at8 = self.skip8(at8) + nn.functional.interpolate(self.narrow16(at16), scale_factor=2)
        maps = dict(zip(HEADS, self.heads(at16).split(list(HEADS.values()), dim=1), strict=True))
        return maps | {"mask": self.mask(at8)}

    @torch.inference_mode()
    def find(self, darkness: Pixels) -> FinderMaps:
        """The network as a `ClockFinder`, on one page."""
        maps = {name: values[0] for name, values in self(torch.from_numpy(finder_input(darkness))[None, None]).items()}
        box = maps["box"].movedim(0, -1).numpy()
        cells = np.array(box.shape[1::-1])
        cell_centres = np.stack(np.meshgrid(np.arange(cells[0]), np.arange(cells[1])), axis=-1) + 0.5
        peak, typeset, mask = (maps[name][0].sigmoid().numpy() for name in ("peak", "typeset", "mask"))
        return FinderMaps(
            peak, typeset, (cell_centres + box[..., :2]) / cells, np.exp(box[..., 2:].clip(-1, 5)) / cells, mask
        )


def load_finder(models: Path | None = None) -> ClockFinder:
    return load_network(Finder, "finder", models).find
