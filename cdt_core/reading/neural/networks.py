"""The detector and the crop reader."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from cdt_core.clock.parts import Part
from cdt_core.reading.layers import conv_block

DETECTOR_SIZE = 192
STRIDE = 4
CELLS = DETECTOR_SIZE // STRIDE
CROP_SIZE = 32
# Crop classes 1 to 60 are the values themselves: patients write minutes too.
NOT_A_NUMERAL, HIGHEST_VALUE, ILLEGIBLE = 0, 60, 61
CROP_CLASSES = 62
QUARTER_TURNS = 4
_FIRST_RELEASE_HIGHEST_VALUE, _NEVER_LOGIT = 24, -40.0
# The detector tells 1 to 12 apart and keeps one more class for anything else.
DETECTOR_VALUES = 13
_CHANNELS_A_PART = 4  # parts have twice the cells' resolution

# The detector's outputs and their channels. Lengths are in cells of STRIDE pixels.
HEADS = {
    "parts": len(Part) * _CHANNELS_A_PART,
    "peaks": 3,  # numeral centres, hand tips, hand bases
    "box": 4,  # offset to the numeral's centre, log width, log height
    "value": DETECTOR_VALUES,
    "tip": 5,  # offset to the tip, unit vector towards the base, log length
    "base": 2,  # offset to the base
}


class Detector(nn.Module):
    """A small U-Net from ink (n, 1, 192, 192) to the maps in `HEADS`."""

    METADATA: ClassVar = {"input_size": str(DETECTOR_SIZE), "classes": " ".join(part.name.lower() for part in Part)}

    def __init__(self) -> None:
        super().__init__()
        self.down2 = nn.Sequential(nn.PixelUnshuffle(2), conv_block(4, 16))
        self.down4 = nn.Sequential(conv_block(16, 32, 2), conv_block(32, 32))
        self.down8 = nn.Sequential(conv_block(32, 64, 2), conv_block(64, 64))
        self.down16 = nn.Sequential(conv_block(64, 80, 2), conv_block(80, 80))
        self.context = nn.Sequential(conv_block(80, 80, dilation=2), conv_block(80, 80, dilation=3))
        self.narrow16, self.narrow8 = nn.Conv2d(80, 64, 1), nn.Conv2d(64, 32, 1)
        self.up8 = conv_block(64, 64)
        self.up4 = nn.Sequential(conv_block(32, 32), conv_block(32, 48))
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

    @staticmethod
    def upgrade(state: dict[str, Tensor]) -> dict[str, Tensor]:
        """Weights that know no crossing-out get it as a class that never wins. Others are kept."""
        weight, bias = state["heads.weight"], state["heads.bias"]
        if len(bias) != sum(HEADS.values()) - _CHANNELS_A_PART:
            return state
        end = Part.CROSSED_OUT * _CHANNELS_A_PART
        like_other = slice(Part.OTHER * _CHANNELS_A_PART, end)
        return state | {
            "heads.weight": torch.cat([weight[:end], weight[like_other], weight[end:]]),
            "heads.bias": torch.cat([bias[:end], bias[like_other] + _NEVER_LOGIT, bias[end:]]),
        }


class CropReader(nn.Module):
    """From crops (n, 1, 32, 32) to logits: the crop's class, then its quarter turns clockwise."""

    METADATA: ClassVar = {"input_size": str(CROP_SIZE), "classes": f"none 1-{HIGHEST_VALUE} illegible"}

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(1, 32, 5, 2, 2, bias=False),
            nn.BatchNorm2d(32),
            nn.ReLU(),
            conv_block(32, 40),
            conv_block(40, 64, 2),
            conv_block(64, 64),
            conv_block(64, 128, 2),
            conv_block(128, 128),
            nn.Flatten(),
            nn.Linear(128 * 4 * 4, 192),
            nn.BatchNorm1d(192),
            nn.ReLU(),
            nn.Linear(192, CROP_CLASSES + QUARTER_TURNS),
        )

    def forward(self, crops: Tensor) -> Tensor:
        return self.layers(crops)

    @staticmethod
    def upgrade(state: dict[str, Tensor]) -> dict[str, Tensor]:
        """Weights that know only the values to 24 get the higher ones as classes that never win. Others are kept."""
        known = _FIRST_RELEASE_HIGHEST_VALUE + 1
        added = HIGHEST_VALUE - _FIRST_RELEASE_HIGHEST_VALUE
        weight, bias = state["layers.12.weight"], state["layers.12.bias"]
        if len(bias) != CROP_CLASSES + QUARTER_TURNS - added:
            return state
        return state | {
            "layers.12.weight": torch.cat([weight[:known], weight.new_zeros(added, weight.shape[1]), weight[known:]]),
            "layers.12.bias": torch.cat([bias[:known], bias.new_full((added,), _NEVER_LOGIT), bias[known:]]),
        }
