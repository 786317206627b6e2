"""Making a caller's own network ready to be explained."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from cdt_core.drawing.drawing import Floats
from cdt_core.errors import InputError
from cdt_core.explain.anatomy import Anatomy, examine, module_named, weight_matrices
from cdt_core.explain.ground import grain_of, ground_of
from cdt_core.explain.subject import Subject
from cdt_core.scorers.borrowed import BorrowedModel

Layer = str | nn.Module
Baseline = float | Sequence[float] | Tensor | np.ndarray
_MAX_NAMES_LISTED = 40


class _Classifier(BorrowedModel):
    """A single output, whether a logit or a regression, is class 0 against a class whose logit is 0."""

    def forward(self, images: Tensor) -> Tensor:
        outputs = super().forward(images)
        return outputs if outputs.shape[1] > 1 else torch.cat([outputs, torch.zeros_like(outputs)], 1)


@torch.inference_mode(False)
def prepare(
    model: nn.Module,
    batch: Tensor | np.ndarray,
    target: int | Sequence[int] | Tensor | None = None,
    cam_layer: Layer | None = None,
    layers: Sequence[Layer] | None = None,
    baseline: Baseline | None = None,
) -> list[Subject]:
    """A subject for each image of `batch` (n, channels, height, width), on a copy of the model.

    Layers that are not named are found by a trial run. Unless a `baseline` is given, each image's is its own ground.
    """
    network = _Classifier(model)
    images: Floats = torch.as_tensor(batch).detach().cpu().float().numpy().copy()
    with torch.no_grad():
        outputs = torch.cat([BorrowedModel.forward(network, torch.tensor(image)[None]) for image in images])
    anatomy = _as_named(examine(network, torch.tensor(images[:1]), "model"), model, cam_layer, layers)
    subjects = []
    for image, one, (blank, grain) in zip(images, _targets(target, outputs), _blanks(baseline, images), strict=True):
        value_range = float(np.ptp(image)) or 1.0
        subjects.append(Subject(network, image, one, anatomy, value_range=value_range, baseline=blank, grain=grain))
    return subjects


def _as_named(found: Anatomy, model: nn.Module, cam_layer: Layer | None, layers: Sequence[Layer] | None) -> Anatomy:
    if cam_layer is not None:
        name = _name_of(cam_layer, model)
        if isinstance(module_named(model, name), torch.jit.ScriptModule):
            raise InputError("TorchScript does not show what its layers give. Pass the model that it was made from.")
        found = replace(found, cam_layers=(found.prefix + name,), maps_layer=found.prefix + name)
    if layers is not None:
        names = [_name_of(layer, model) for layer in layers]
        for name in names:
            if not weight_matrices(module_named(model, name)):
                raise InputError(f'The layer "{name}" has no weight matrix to randomise.')
        found = replace(found, layers={name: ((found.prefix + name).rstrip("."),) for name in names})
    return found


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


def _name_of(layer: Layer, model: nn.Module) -> str:
    for name, module in model.named_modules():
        if module is layer or name == layer:
            return name
    names = [name for name, _ in model.named_modules() if name]
    nearest_the_top = sorted(names, key=lambda name: name.count("."))[:_MAX_NAMES_LISTED]
    more = ", and more inside those" if len(names) > _MAX_NAMES_LISTED else ""
    raise InputError(f'The model has no layer "{layer}". It has {", ".join(nearest_the_top)}{more}.')


def _targets(target: int | Sequence[int] | Tensor | None, outputs: Tensor) -> list[int]:
    count, classes = outputs.shape
    if target is None:
        return outputs.argmax(dim=1).tolist()
    given = np.asarray(target.cpu() if isinstance(target, Tensor) else target).ravel()
    if given.dtype.kind not in "iu" or len(given) not in (1, count) or given.min() < 0 or given.max() >= classes:
        raise InputError(f"The target is a class from 0 to {classes - 1}, or one for each input, and not {target!r}.")
    return np.broadcast_to(given, count).tolist()
