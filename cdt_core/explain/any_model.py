"""Making a caller's own network ready to be explained."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from cdt_core.drawing.drawing import Floats
from cdt_core.errors import InputError
from cdt_core.explain.ground import grain_of, ground_of
from cdt_core.explain.subject import Subject

Layer = str | nn.Module
Baseline = float | Sequence[float] | Tensor | np.ndarray


@dataclass(frozen=True, eq=False)
class PreparedModel:
    """`layers` are those to randomise, first to last."""

    subjects: list[Subject]
    layers: tuple[str, ...]


def prepare(
    model: nn.Module,
    batch: Tensor | np.ndarray,
    target: int | Sequence[int] | Tensor | None = None,
    cam_layer: Layer | None = None,
    layers: Sequence[Layer] | None = None,
    baseline: Baseline | None = None,
) -> PreparedModel:
    """On a copy, on the CPU and in evaluation mode, so that the caller's model is left as it was.

    `batch` is (n, channels, height, width). Unless they are named, the layers are those with a weight matrix in the
    order in which they run, and Grad-CAM's is the last 2D convolution among them. Unless a `baseline` is given, each
    image's is its own ground.
    """
    if not isinstance(model, nn.Module):
        raise InputError(f"The model must be a torch.nn.Module, and not {type(model).__name__}.")
    network = copy.deepcopy(model).cpu().float().eval().requires_grad_(False)
    for module in network.modules():
        # An operation in place would overwrite the layer output that Grad-CAM reads.
        if hasattr(module, "inplace"):
            module.inplace = False  # type: ignore[assignment]
    images: Floats = torch.as_tensor(batch).detach().cpu().float().numpy().copy()
    logits, in_running_order = _trial_run(network, images)

    convolutions = [name for name in in_running_order if isinstance(network.get_submodule(name), nn.Conv2d)]
    cam_layers = tuple(convolutions[-1:]) if cam_layer is None else (_name_of(cam_layer, model),)
    subjects = []
    for image, one, (blank, grain) in zip(images, _targets(target, logits), _blanks(baseline, images), strict=True):
        value_range = float(np.ptp(image)) or 1.0
        subjects.append(Subject(network, image, one, cam_layers, value_range=value_range, baseline=blank, grain=grain))
    named = in_running_order if layers is None else [_name_of(layer, model) for layer in layers]
    for name in named:
        if not any(parameter.ndim > 1 for parameter in network.get_submodule(name).parameters()):
            raise InputError(f'The layer "{name}" has no weight matrix to randomise.')
    return PreparedModel(subjects, tuple(dict.fromkeys(named)))


def _blanks(baseline: Baseline | None, images: Floats) -> list[tuple[Floats, float]]:
    """Each image's baseline and grain. A baseline that is given is exact: whatever differs from it is ink."""
    if baseline is None:
        grounds = map(ground_of, images)
        return [(ground, grain_of(image, ground)) for image, ground in zip(images, grounds, strict=True)]
    try:
        given = torch.as_tensor(baseline).detach().cpu().float().numpy()
        if given.ndim == 1:  # by channel, where NumPy would take it by column
            given = given[:, None, None]
        return [(blank, 0.0) for blank in np.broadcast_to(np.asarray_chkfinite(given), images.shape)]
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(
            f"The baseline is a finite number, one for each channel, or a picture of shape {images.shape[1:]}."
        ) from error


def _trial_run(network: nn.Module, images: Floats) -> tuple[Tensor, list[str]]:
    """The logits, and the names of the modules with a weight matrix as they ran."""
    names = {module: name for name, module in network.named_modules()}
    weighted = [module for module in names if any(one.ndim > 1 for one in module.parameters(recurse=False))]
    ran: dict[str, None] = {}
    hooks = [module.register_forward_pre_hook(lambda one, _: ran.setdefault(names[one])) for module in weighted]
    try:
        with torch.no_grad():
            outputs = [network(torch.tensor(image)[None]) for image in images]
    except RuntimeError as error:
        raise InputError(f"The model cannot take an input of shape {images.shape[1:]}: {error}") from error
    for hook in hooks:
        hook.remove()
    if not isinstance(outputs[0], Tensor) or outputs[0].ndim != 2 or outputs[0].shape[1] < 2:
        raise InputError("The model must return one tensor of logits, (batch, classes), for two classes or more.")
    # Some modules, such as attention, use a child's weights without running it.
    unrun = [names[module] for module in weighted if names[module] not in ran and _parent(names[module]) in ran]
    return torch.cat(outputs), [name for one in ran for name in (one, *(u for u in unrun if _parent(u) == one))]


def _parent(name: str) -> str:
    return name.rpartition(".")[0]


def _name_of(layer: Layer, model: nn.Module) -> str:
    for name, module in model.named_modules():
        if module is layer or name == layer:
            return name
    names = ", ".join(name for name, _ in model.named_modules() if name)
    raise InputError(f'The model has no layer "{layer}". It has {names}.')


def _targets(target: int | Sequence[int] | Tensor | None, logits: Tensor) -> list[int]:
    count, classes = logits.shape
    if target is None:
        return logits.argmax(dim=1).tolist()
    given = np.asarray(target.cpu() if isinstance(target, Tensor) else target).ravel()
    if given.dtype.kind not in "iu" or len(given) not in (1, count) or given.min() < 0 or given.max() >= classes:
        raise InputError(f"The target is a class from 0 to {classes - 1}, or one for each input, and not {target!r}.")
    return np.broadcast_to(given, count).tolist()
