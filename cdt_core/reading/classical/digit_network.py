"""The paper's digit CNN, and the MNIST framing that its input needs."""

import cv2
import numpy as np
from scipy.ndimage import center_of_mass
from torch import nn

from cdt_core.drawing.drawing import Pixels

NOT_A_DIGIT = 10


def digit_network() -> nn.Sequential:
    """Three convolution-pooling blocks. Output 10 is "not a digit"; the paper's own model never gives it."""
    layers: list[nn.Module] = []
    for before, after in ((1, 32), (32, 64), (64, 96)):
        layers += [nn.Conv2d(before, after, 3, padding=1), nn.BatchNorm2d(after), nn.MaxPool2d(2), nn.ReLU()]
    head = [nn.Linear(96 * 3 * 3, 128), nn.ReLU(), nn.Dropout(0.2), nn.Linear(128, NOT_A_DIGIT + 1)]
    return nn.Sequential(*layers, nn.Flatten(), *head)


def frame_like_mnist(ink: Pixels) -> Pixels:
    """Bright ink fitted into 20 px and centred by its mass in a 28 px square."""
    x, y, width, height = cv2.boundingRect((ink > ink.max() // 4).astype(np.uint8))
    if width == 0:
        return np.zeros((28, 28), np.uint8)
    scale = 20 / max(width, height)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    small = cv2.resize(ink[y : y + height, x : x + width], size, interpolation=cv2.INTER_AREA).astype(np.float32)
    small *= 255 / small.max()
    # Not cv2.moments, which takes an image two pixels wide for a list of points.
    row, column = center_of_mass(small)
    shift = np.array([[1, 0, 13.5 - column], [0, 1, 13.5 - row]])
    return cv2.warpAffine(small, shift.round(), (28, 28)).astype(np.uint8)
