"""The stage network of Mayne et al. (section 3.2) and the five ways to use it."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from cdt_core.drawing.features import FEATURE_NAMES
from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.sketch.classes import CLASSES

STAGES = len(STAGE_PERCENTS)
LAST_CONVOLUTION = "relu4"


class StageNetwork(nn.Module):
    """Batch norm, four convolutions, four dense layers and three dropouts."""

    def __init__(self, frames: int = 1, features: int = len(FEATURE_NAMES), classes: int = len(CLASSES)) -> None:
        super().__init__()
        self.norm = nn.BatchNorm2d(frames)
        self.conv1: nn.Module = nn.Conv2d(frames, 24, 5, padding=2)
        self.conv2: nn.Module = nn.Conv2d(24, 48, 3, padding=1)
        self.conv3: nn.Module = nn.Conv2d(48, 64, 3, padding=1)
        self.conv4: nn.Module = nn.Conv2d(64, 128, 3, padding=1)
        self.dense1: nn.Module = nn.Linear(128 * 3 * 3 + features, 384)
        self.dense2: nn.Module = nn.Linear(384, 256)
        self.dense3: nn.Module = nn.Linear(256, 256)
        self.dense4 = nn.Linear(256, classes)
        self.relu1, self.relu2, self.relu3, self.relu4 = nn.ReLU(), nn.ReLU(), nn.ReLU(), nn.ReLU()
        self.relu5, self.relu6, self.relu7 = nn.ReLU(), nn.ReLU(), nn.ReLU()
        self.drop1, self.drop2, self.drop3 = nn.Dropout(0.1), nn.Dropout(0.1), nn.Dropout(0.1)
        self.pool = nn.MaxPool2d(2)
        self.last_pool = nn.MaxPool2d(3, stride=2)
        self.features = features

    def forward(self, images: Tensor, features: Tensor) -> Tensor:
        """Logits from images (n, frames, 28, 28) and features (n, 19), which the scan network ignores."""
        # Channels last is much quicker. `contiguous` would not do, since it leaves a single frame as it is.
        x = self.norm(images).to(memory_format=torch.channels_last)
        x = self.relu1(self.pool(self.conv1(x)))
        x = self.relu2(self.conv2(x))
        x = self.relu3(self.pool(self.conv3(x)))
        x = self.last_pool(self.relu4(self.conv4(x))).flatten(1)
        x = torch.cat([self.drop1(x), torch.log1p(features[:, : self.features])], dim=1)
        x = self.drop2(self.relu5(self.dense1(x)))
        x = self.drop3(self.relu6(self.dense2(x)))
        return self.dense4(self.relu7(self.dense3(x)))


class SketchModels(nn.Module):
    """All variants in one file. The three late fusions share the five stage networks."""

    def __init__(self) -> None:
        super().__init__()
        self.stages = nn.ModuleList(StageNetwork() for _ in range(STAGES))
        self.early = StageNetwork(frames=STAGES)
        self.scan = StageNetwork(features=0)
        self.dense_fusion = nn.Linear(STAGES * len(CLASSES), len(CLASSES))
        self.lstm = nn.LSTM(len(CLASSES), 64, batch_first=True)
        self.lstm_output = nn.Linear(64, len(CLASSES))

    def stage_logits(self, images: Tensor, features: Tensor) -> Tensor:
        """(n, 5, 18) from images (n, 5, 28, 28) and features (n, 5, 19)."""
        return torch.stack([net(images[:, i : i + 1], features[:, i]) for i, net in enumerate(self.stages)], dim=1)

    def fuse(self, fusion: str, stage_logits: Tensor, images: Tensor, features: Tensor) -> Tensor:
        """Logits (n, 18) of one variant."""
        weights = torch.arange(1, STAGES + 1, device=images.device)
        variants: dict[str, Callable[[], Tensor]] = {
            "weighted": lambda: (stage_logits * weights[:, None]).sum(dim=1) / weights.sum(),
            "dense": lambda: self.dense_fusion(stage_logits.flatten(1)),
            "lstm": lambda: self.lstm_output(self.lstm(stage_logits)[0][:, -1]),
            "early": lambda: self.early(images, features[:, -1]),
            "none": lambda: stage_logits[:, -1],
        }
        return variants[fusion]()


class FusedNetwork(nn.Module):
    """One fusion as a single network, whose input channels are the five stages."""

    def __init__(self, models: SketchModels, fusion: str) -> None:
        super().__init__()
        self.models, self.fusion = models, fusion
        # Early fusion has one network, and so one Grad-CAM, for all five stages.
        networks = ["early"] if fusion == "early" else [f"stages.{index}" for index in range(STAGES)]
        self.last_convolutions = tuple(f"models.{name}.{LAST_CONVOLUTION}" for name in networks)

    def forward(self, images: Tensor, features: Tensor) -> Tensor:
        """Logits (n, 18) from images (n, 5, 28, 28) and features (n, 5, 19)."""
        if self.fusion == "early":
            return self.models.early(images, features[:, -1])
        return self.models.fuse(self.fusion, self.models.stage_logits(images, features), images, features)
