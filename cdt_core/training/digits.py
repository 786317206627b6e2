"""Training the classical reader's digit CNN."""

import numpy as np
import torch
from torch import Tensor, nn

from cdt_core.reading.classical.digit_network import NOT_A_DIGIT, digit_network, frame_like_mnist
from cdt_core.training import digit_sets
from cdt_core.training.digit_sets import DigitImages
from cdt_core.training.loop import Run, fit
from cdt_core.weights import save_network

_STEPS, _BATCH = 3600, 96


def train_digits(run: Run, paper: bool = False) -> dict[str, float]:
    """Write digits.safetensors and return accuracies. `paper` trains on MNIST's ten classes alone."""
    sets = [digit_sets.mnist(run.data, "train")]
    tests = {"mnist_test": digit_sets.mnist(run.data, "t10k")}
    for name, load in (("swiss", digit_sets.swiss), ("bhmsds", digit_sets.bhmsds)) if not paper else ():
        found = load(run.data)
        framed = DigitImages(np.stack(list(map(frame_like_mnist, found.images))), np.minimum(found.labels, NOT_A_DIGIT))
        held_out = np.arange(len(framed.labels)) % 10 == 0
        sets.append(framed.where(~held_out))
        tests[f"{name}_held_out"] = framed.where(held_out)
    images = np.concatenate([one.images for one in sets])
    labels = np.concatenate([one.labels for one in sets])

    torch.manual_seed(run.seed)
    network = digit_network()
    if paper:
        network.get_parameter(f"{len(network) - 1}.bias").data[NOT_A_DIGIT] = -1e4

    def loss_at(_step: int, rng: np.random.Generator) -> Tensor:
        chosen = rng.integers(len(labels), size=_BATCH)
        logits = network(_jitter(_tensor(images[chosen])).to(run.device))
        return nn.functional.cross_entropy(logits, torch.from_numpy(labels[chosen]).to(run.device))

    fit("digits-paper" if paper else "digits", network, loss_at, run.steps(_STEPS), 3e-3, run)
    save_network(network, run.out / "digits.safetensors")
    return {name: _accuracy(network.cpu(), test) for name, test in tests.items()}


def _tensor(images: np.ndarray) -> Tensor:
    return torch.tensor(images[:, None] / 255, dtype=torch.float32)


def _jitter(images: Tensor) -> Tensor:
    affine = torch.eye(2, 3) + 0.07 * torch.randn(len(images), 2, 3)
    grid = nn.functional.affine_grid(affine, list(images.shape), align_corners=False)
    return nn.functional.grid_sample(images, grid, align_corners=False)


@torch.no_grad()
def _accuracy(network: nn.Module, test: DigitImages) -> float:
    read = torch.cat([network(batch).argmax(dim=1) for batch in _tensor(test.images).split(250)])
    return float(np.mean(read.numpy() == test.labels))
