"""Small untrained networks with the structure of real ones, and a scorer whose answer is known."""

from types import SimpleNamespace

import torch
from torch import nn
from torch.nn import functional

# It fails a clock by the ink in its lower right quarter, where a good clock for 11:10 has no hand.
QUARTER_FILE = """
import torch
import cdt_core

print("loading my model")


class Quarter(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.blur = torch.nn.Conv2d(1, 1, 1, bias=False)
        self.blur.weight.data.fill_(1)

    def forward(self, paper):
        ink = torch.relu(self.blur(1 - paper))[:, 0, 36:46, 36:46].sum((1, 2))
        return torch.stack([torch.ones_like(ink), 2 * ink], 1)


scorer = cdt_core.Scorer(Quarter(), name="quarter", size=64, scores=["pass", "fail"])
"""


class Bottleneck(nn.Module):
    """The shortcut's convolution runs last, and one ReLU serves throughout, as in torchvision."""

    def __init__(self, width, stride):
        super().__init__()
        self.conv1, self.conv2 = nn.Conv2d(width, 4, 1), nn.Conv2d(4, width, 3, stride, 1)
        self.bn, self.relu = nn.BatchNorm2d(width), nn.ReLU(inplace=True)
        self.downsample = nn.Conv2d(width, width, 1, stride)

    def forward(self, x):
        out = self.bn(self.conv2(self.relu(self.conv1(x))))
        out += self.downsample(x)
        return self.relu(out)


class ResNet(nn.Module):
    def __init__(self, blocks=2, outputs=6):
        super().__init__()
        torch.manual_seed(0)
        self.stem = nn.Conv2d(3, 8, 3, 2, 1)
        self.layer1 = nn.Sequential(*(Bottleneck(8, 1) for _ in range(blocks)))
        self.layer2 = nn.Sequential(Bottleneck(8, 2), Bottleneck(8, 2))
        self.pool, self.fc = nn.AdaptiveAvgPool2d(1), nn.Linear(8, outputs)

    def forward(self, x):
        return self.fc(self.pool(self.layer2(self.layer1(self.stem(x)))).flatten(1))


def mobile_net(activation=nn.ReLU6):
    torch.manual_seed(0)
    layers = nn.Conv2d(3, 8, 3, 2), activation(), nn.Conv2d(8, 8, 3, 2, groups=8), activation()
    return nn.Sequential(nn.Sequential(*layers), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 6))


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.norm, self.attention = nn.LayerNorm(8), nn.MultiheadAttention(8, 2, batch_first=True)
        self.mlp = nn.Sequential(nn.Linear(8, 16), nn.GELU(), nn.Linear(16, 8))

    def forward(self, tokens):
        normed = self.norm(tokens)
        tokens = tokens + self.attention(normed, normed, normed)[0]
        return tokens + self.mlp(tokens)


class ViT(nn.Module):
    """For 32 px. It returns an object with `logits`, as Hugging Face's do."""

    def __init__(self, pooled=False):
        super().__init__()
        torch.manual_seed(0)
        self.patches, self.pooled = nn.Conv2d(3, 8, 8, 8), pooled
        self.positions = nn.Parameter(torch.randn(1, 17, 8))
        self.blocks, self.head = nn.Sequential(Block(), Block(), Block()), nn.Linear(8, 6)

    def forward(self, x):
        tokens = functional.pad(self.patches(x).flatten(2).transpose(1, 2), (0, 0, 1, 0))
        tokens = self.blocks(tokens + self.positions)
        return SimpleNamespace(logits=self.head(tokens[:, 1:].mean(1) if self.pooled else tokens[:, 0]))


class Giving(nn.Module):
    """It gives these outputs for any picture."""

    def __init__(self, *outputs):
        super().__init__()
        self.outputs = torch.tensor(outputs)

    def forward(self, pictures):
        return self.outputs + 0 * pictures.mean((1, 2, 3))[:, None]
