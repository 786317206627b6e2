"""The eight saliency methods, for one image and any network.

captum's own samplers draw from global generators, which two users would share. So the noise is
drawn here from a private generator, and captum takes the gradients of the noisy batch.
"""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import torch
from captum.attr import IntegratedGradients, LayerAttribution, LayerGradCam, Saliency
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

from cdt_core.drawing.drawing import Floats
from cdt_core.explain.catalogue import SaliencySettings, check_methods
from cdt_core.explain.subject import Subject

# A batch holds at most this many images, and about this many input values.
_MAX_BATCH, _MAX_BATCH_VALUES = 50, 1_000_000
_RELUS = (functional.relu, functional.relu_, torch.relu, torch.relu_, Tensor.relu, Tensor.relu_)


def saliency_maps(subject: Subject, methods: Sequence[str], settings: SaliencySettings) -> dict[str, Floats]:
    """Each has the shape of the image. The network is left as it is, and may be shared between threads."""
    check_methods(methods)
    passes = _Passes(subject, settings)
    with torch.enable_grad():
        return {method: passes.map_by(method).detach()[0].contiguous().numpy() for method in methods}


def batch_size(subject: Subject) -> int:
    return max(1, min(_MAX_BATCH, _MAX_BATCH_VALUES // subject.image.size))


class _GuidedRelus(TorchFunctionMode):
    """Within it, this thread's ReLUs pass back only positive gradients.

    captum's own hooks reach `nn.ReLU` modules alone, and would give a plain gradient for a network that calls the
    function.
    """

    def __torch_function__(self, function: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None) -> Any:
        output = function(*args, **(kwargs or {}))
        if function in _RELUS and output.requires_grad:
            output.register_hook(lambda gradient: gradient.clamp(min=0))
        return output


class _Passes:
    """Each method's map is kept, so methods that build on another share its passes."""

    def __init__(self, subject: Subject, settings: SaliencySettings) -> None:
        self._subject, self._settings, self._batch = subject, settings, batch_size(subject)
        self._image = torch.tensor(subject.image)[None].requires_grad_()
        self._blank = torch.tensor(subject.blank)[None]
        # Not `cached_property`, whose lock in Python 3.11 would make all users' maps wait for each other.
        self._maps: dict[str, Tensor] = {}

    def map_by(self, method: str) -> Tensor:
        if method not in self._maps:
            self._maps[method] = getattr(self, method)()
        return self._maps[method]

    def _gradients(self, images: Tensor) -> Tensor:
        saliency = Saliency(self._subject.logits)
        batches = (batch.detach().requires_grad_() for batch in images.split(self._batch))
        return torch.cat([saliency.attribute(batch, target=self._subject.target, abs=False) for batch in batches])

    def _noise(self, count: int) -> Tensor:
        generator = torch.Generator().manual_seed(self._settings.seed)
        deviation = self._settings.noise * self._subject.value_range
        return deviation * torch.randn(count, *self._image.shape[1:], generator=generator)

    def gradient(self) -> Tensor:
        return self._gradients(self._image)

    def smoothgrad(self) -> Tensor:
        return self._gradients(self._image + self._noise(self._settings.samples)).mean(dim=0, keepdim=True)

    def gradient_input(self) -> Tensor:
        return self.map_by("gradient") * (self._image - self._blank)

    def integrated_gradients(self) -> Tensor:
        integrate = IntegratedGradients(self._subject.logits).attribute
        return integrate(
            self._image,
            baselines=self._blank,
            target=self._subject.target,
            n_steps=self._settings.steps,
            internal_batch_size=self._batch,
        ).float()

    def ig_smoothgrad(self) -> Tensor:
        """GradientShap's estimator, with path points evenly spread and noise in opposite pairs for less variance."""
        pairs = self._settings.path_samples // 2
        noise = self._noise(pairs)
        noisy_ink = self._image.detach() - self._blank + torch.cat([noise, -noise])
        along = ((torch.arange(pairs) + 0.5) / pairs).repeat(2)[:, None, None, None]
        return (noisy_ink * self._gradients(self._blank + along * noisy_ink)).mean(dim=0, keepdim=True)

    def guided_backprop(self) -> Tensor:
        with _GuidedRelus():
            logits = self._subject.logits(self._image)
        return torch.autograd.grad(logits[0, self._subject.target], self._image)[0]

    def gradcam(self) -> Tensor:
        # captum hangs hooks on the layer, so it gets a network of its own.
        own = replace(self._subject, network=copy.deepcopy(self._subject.network))
        cams = []
        for name in own.cam_layers:
            cam = LayerGradCam(own.logits, own.network.get_submodule(name))
            coarse = cam.attribute(self._image, own.target, relu_attributions=True)
            cams.append(LayerAttribution.interpolate(coarse, tuple(self._image.shape[2:]), "bilinear"))
        return torch.cat(cams, dim=1).expand_as(self._image)

    def guided_gradcam(self) -> Tensor:
        return self.map_by("guided_backprop") * self.map_by("gradcam")
