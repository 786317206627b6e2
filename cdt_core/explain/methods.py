"""The eight saliency methods, through captum, for one image and one network.

captum's own samplers draw from global generators, which two users would share. So the noise is
drawn here from a private generator, and captum takes the gradients of the noisy batch.
"""

import copy
import warnings
from collections.abc import Callable
from functools import cached_property

import torch
from captum.attr import GuidedBackprop, IntegratedGradients, LayerAttribution, LayerGradCam, Saliency
from torch import Tensor, nn

from cdt_core.drawing.drawing import Floats
from cdt_core.errors import InputError
from cdt_core.explain.catalogue import METHODS, SaliencySettings

warnings.filterwarnings("ignore", message="Setting backward hooks on ReLU")
_BATCH = 50


class Explainer:
    """Holds its own copy of the network, because captum hangs hooks on it. Use one for each thread."""

    def __init__(self, network: nn.Module, last_convolution: str = "relu4") -> None:
        self.network = copy.deepcopy(network).eval().requires_grad_(False)
        self._last_convolution = last_convolution

    def maps(
        self, methods: list[str], image: Floats, features: Floats, target: int, settings: SaliencySettings
    ) -> dict[str, Floats]:
        """Attributions of the target's logit to an image (height, width), with the features held fixed."""
        if unknown := [method for method in methods if method not in METHODS]:
            raise InputError(f'There is no method "{unknown[0]}". Choose from {", ".join(METHODS)}.')
        passes = _Passes(self.network, self._last_convolution, image, features, target, settings)
        return {method: getattr(passes, method).detach()[0, 0].contiguous().numpy() for method in methods}

    def feature_share(self, image: Floats, features: Floats, target: int, settings: SaliencySettings) -> float:
        """The stroke features' share of all attribution, by Integrated Gradients over both inputs from zero."""
        inputs = torch.tensor(image)[None, None], torch.tensor(features)[None]
        parts = IntegratedGradients(self.network).attribute(
            inputs, target=target, n_steps=settings.steps, internal_batch_size=_BATCH
        )
        pixels, strokes = (float(part.abs().sum()) for part in parts)
        return strokes / (pixels + strokes) if strokes else 0.0


class _Passes:
    """Each method is a cached property, so methods that build on another share its passes."""

    def __init__(
        self, network: nn.Module, layer: str, image: Floats, features: Floats, target: int, settings: SaliencySettings
    ) -> None:
        self._network, self._layer, self._target, self._settings = network, layer, target, settings
        self._image = torch.tensor(image)[None, None].requires_grad_()
        self._features = torch.tensor(features)[None]
        self._logits: Callable[[Tensor], Tensor] = lambda images: network(
            images, self._features.expand(len(images), -1)
        )

    def _gradients(self, images: Tensor) -> Tensor:
        saliency = Saliency(self._logits)
        batches = (batch.detach().requires_grad_() for batch in images.split(_BATCH))
        return torch.cat([saliency.attribute(batch, target=self._target, abs=False) for batch in batches])

    def _noise(self, count: int) -> Tensor:
        generator = torch.Generator().manual_seed(self._settings.seed)
        return self._settings.noise * torch.randn(count, *self._image.shape[1:], generator=generator)

    @cached_property
    def gradient(self) -> Tensor:
        return self._gradients(self._image)

    @cached_property
    def smoothgrad(self) -> Tensor:
        return self._gradients(self._image + self._noise(self._settings.samples)).mean(dim=0, keepdim=True)

    @cached_property
    def gradient_input(self) -> Tensor:
        return self.gradient * self._image

    @cached_property
    def integrated_gradients(self) -> Tensor:
        integrate = IntegratedGradients(self._logits).attribute
        return integrate(
            self._image, target=self._target, n_steps=self._settings.steps, internal_batch_size=_BATCH
        ).float()

    @cached_property
    def ig_smoothgrad(self) -> Tensor:
        """GradientShap's estimator, with path points evenly spread and noise in opposite pairs for less variance."""
        pairs = self._settings.path_samples // 2
        noise = self._noise(pairs)
        noisy = self._image.detach() + torch.cat([noise, -noise])
        along = ((torch.arange(pairs) + 0.5) / pairs).repeat(2)[:, None, None, None]
        return (noisy * self._gradients(along * noisy)).mean(dim=0, keepdim=True)

    @cached_property
    def guided_backprop(self) -> Tensor:
        return GuidedBackprop(self._network).attribute(self._image, self._target, (self._features,))

    @cached_property
    def gradcam(self) -> Tensor:
        cam = LayerGradCam(self._logits, self._network.get_submodule(self._layer))
        coarse = cam.attribute(self._image, self._target, relu_attributions=True)
        return LayerAttribution.interpolate(coarse, tuple(self._image.shape[2:]), "bilinear")

    @cached_property
    def guided_gradcam(self) -> Tensor:
        return self.guided_backprop * self.gradcam
