"""The detector and the crop reader."""

import torch
from torch import Tensor, nn

from cdt_core.clock.parts import Part

DETECTOR_SIZE = 192
STRIDE = 4
CROP_SIZE = 32
# Crop classes 1 to 24 are the values themselves.
NOT_A_NUMERAL, HIGHEST_VALUE, ILLEGIBLE = 0, 24, 25
CROP_CLASSES = 26
QUARTER_TURNS = 4
# The detector tells 1 to 12 apart and keeps one more class for anything else.
DETECTOR_VALUES = 13

# The detector's outputs and their channels. Lengths are in cells of STRIDE pixels.
HEADS = {
    "parts": len(Part) * 4,  # at twice the cells' resolution
    "peaks": 3,  # numeral centres, hand tips, hand bases
    "box": 4,  # offset to the numeral's centre, log width, log height
    "value": DETECTOR_VALUES,
    "tip": 5,  # offset to the tip, unit vector towards the base, log length
    "base": 2,  # offset to the base
}


def _block(before: int, after: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, 3, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Detector(nn.Module):
    """A small U-Net from ink (n, 1, 192, 192) to the maps in `HEADS`."""

    def __init__(self) -> None:
        super().__init__()
        self.down2 = nn.Sequential(nn.PixelUnshuffle(2), _block(4, 16))
        self.down4 = nn.Sequential(_block(16, 32, 2), _block(32, 32))
        self.down8 = nn.Sequential(_block(32, 64, 2), _block(64, 64))
        self.down16 = nn.Sequential(_block(64, 80, 2), _block(80, 80))
        self.context = nn.Sequential(_block(80, 80, dilation=2), _block(80, 80, dilation=3))
        self.narrow16, self.narrow8 = nn.Conv2d(80, 64, 1), nn.Conv2d(64, 32, 1)
        self.up8 = _block(64, 64)
        self.up4 = nn.Sequential(_block(32, 32), _block(32, 48))
        self.heads = nn.Conv2d(48, sum(HEADS.values()), 1)
        # Peaks are rare: starting them near zero keeps the first steps stable.
        self.get_parameter("heads.bias").data[HEADS["parts"] :][: HEADS["peaks"]] = -4.0

    def forward(self, ink: Tensor) -> dict[str, Tensor]:
        at4 = self.down4(self.down2(ink).contiguous(memory_format=torch.channels_last))
        at8 = self.down8(at4)
        at16 = self.down16(at8)
        at16 = at16 + self.context(at16)
        at8 = self.up8(at8 + nn.functional.interpolate(self.narrow16(at16), scale_factor=2))
        at4 = self.up4(at4 + nn.functional.interpolate(self.narrow8(at8), scale_factor=2))
        maps = dict(zip(HEADS, self.heads(at4).split(list(HEADS.values()), dim=1), strict=True))
        maps["parts"] = nn.functional.pixel_shuffle(maps["parts"], 2)
        return maps


class CropReader(nn.Module):
    """From crops (n, 1, 32, 32) to logits: the crop's class, then its quarter turns clockwise."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(1, 32, 5, 2, 2, bias=False),
            nn.BatchNorm2d(32),
            nn.ReLU(),
            _block(32, 40),
            _block(40, 64, 2),
            _block(64, 64),
            _block(64, 128, 2),
            _block(128, 128),
            nn.Flatten(),
            nn.Linear(128 * 4 * 4, 192),
            nn.BatchNorm1d(192),
            nn.ReLU(),
            nn.Linear(192, CROP_CLASSES + QUARTER_TURNS),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)
