"""Pre-training one stage network on other Quick, Draw! classes, and starting the others from it."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval, fuse_linear_bn_eval

from cdt_core.drawing.features import stroke_features
from cdt_core.drawing.stages import render
from cdt_core.drawing.traces import join, trace
from cdt_core.sketch.networks import StageNetwork
from cdt_core.training import quickdraw_sets
from cdt_core.training.loop import Run, fit
from cdt_core.training.pen_model import PenModel
from cdt_core.training.sketch_augment import distort

_MAX_SKETCHES = 150_000
_STEPS, _BATCH = 11_000, 128
_NORMALISED_LAYERS = ("conv1", "conv2", "conv3", "conv4", "dense1", "dense2", "dense3")


def add_norms(network: StageNetwork) -> StageNetwork:
    """Follow each hidden layer with a batch norm, which speeds training. `fold_norms` removes them."""
    for name in _NORMALISED_LAYERS:
        layer = getattr(network, name)
        norm = nn.BatchNorm2d if isinstance(layer, nn.Conv2d) else nn.BatchNorm1d
        setattr(network, name, nn.Sequential(layer, norm(len(layer.weight))))
    return network


def fold_norms(network: StageNetwork) -> None:
    for name in _NORMALISED_LAYERS:
        layer, norm = getattr(network.eval(), name)
        fuse = fuse_conv_bn_eval if isinstance(layer, nn.Conv2d) else fuse_linear_bn_eval
        setattr(network, name, fuse(layer, norm))


def pretrain(path: Path, pen: PenModel, run: Run) -> StageNetwork:
    sketches, words = [], []
    for drawing in quickdraw_sets.sample(path, _MAX_SKETCHES, run.seed):
        sketches.append(trace(drawing))
        words.append(str(drawing.label))
    names, labels = np.unique(words, return_inverse=True)
    torch.manual_seed(run.seed)
    network = add_norms(StageNetwork(classes=len(names)))

    def loss_at(_step: int, rng: np.random.Generator) -> Tensor:
        chosen = rng.integers(len(sketches), size=_BATCH)
        batch = pen.retime(distort(join([sketches[i] for i in chosen]), rng, strength=0.6), rng)
        batch = batch.until(np.minimum(rng.uniform(0.4, 3.0, _BATCH), 1.0))
        images, features, truth = (
            torch.from_numpy(a).to(run.device) for a in (render(batch)[:, None], stroke_features(batch), labels[chosen])
        )
        return nn.functional.cross_entropy(network(images, features), truth, label_smoothing=0.1)

    fit("sketch-pretraining", network, loss_at, run.steps(_STEPS), 4e-3, run, weight_decay=0.05)
    return network


def inherit(network: StageNetwork, pretrained: StageNetwork) -> None:
    """Copy all but the last layer, fitted to the network's own frames and features."""
    own = network.state_dict()
    state = {key: value for key, value in pretrained.state_dict().items() if not key.startswith(("dense4", "norm"))}
    frames = network.norm.num_features
    frame_share = torch.arange(1.0, frames + 1) ** 3
    state["conv1.0.weight"] = state["conv1.0.weight"].cpu() * (frame_share / frame_share.sum())[:, None, None]
    state["dense1.0.weight"] = state["dense1.0.weight"][:, : own["dense1.0.weight"].shape[1]]
    network.load_state_dict(own | state)
