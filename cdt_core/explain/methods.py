"""The saliency methods, for one image and any network.

captum's own samplers draw from global generators, which two users would share. So the noise is
drawn here from a private generator, and captum takes the gradients of the noisy batch.
"""

from collections.abc import Sequence

import torch
from captum.attr import IntegratedGradients, Saliency
from torch import Tensor
from torch.nn import functional

from cdt_core.drawing.drawing import Floats
from cdt_core.errors import InputError
from cdt_core.explain.anatomy import as_maps, module_named, outputs_of
from cdt_core.explain.catalogue import SCORE_METHODS, SaliencySettings, check_methods, title_of
from cdt_core.explain.guided import GuidedActivations
from cdt_core.explain.subject import Subject

_MAX_BATCH = 50
# A larger batch than about this many pixels is no quicker on a processor, and each holds its memory to the end.
_MAX_BATCH_PIXELS = 250_000
_MAX_BATCH_PIXELS_ON_A_GPU = 1_600_000


def saliency_maps(subject: Subject, methods: Sequence[str], settings: SaliencySettings) -> dict[str, Floats]:
    """Each has the shape of the image. The network is left as it is, and may be shared between threads."""
    check_methods(methods, SCORE_METHODS)
    for method in methods:
        if why := subject.anatomy.why_not(method):
            raise InputError(f"{title_of(method)} does not apply to this network: {why}.")
    with torch.inference_mode(False), torch.enable_grad():
        passes = _Passes(subject, settings)
        try:
            return {method: passes.map_by(method).detach()[0].contiguous().numpy() for method in methods}
        except RuntimeError as error:
            raise InputError(f"The network gives no gradient for its input: {str(error).splitlines()[0]}") from error


def batch_size(subject: Subject) -> int:
    on_a_gpu = any(parameter.device.type != "cpu" for parameter in subject.network.parameters())
    max_pixels = _MAX_BATCH_PIXELS_ON_A_GPU if on_a_gpu else _MAX_BATCH_PIXELS
    return max(1, min(_MAX_BATCH, max_pixels // subject.image[0].size))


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
        with GuidedActivations():
            logits = self._subject.logits(self._image)
        return torch.autograd.grad(logits[0, self._subject.target], self._image)[0]

    def _maps_and_slopes(self, names: Sequence[str]) -> list[tuple[Tensor, Tensor]]:
        """For each of these layers, its output and the logit's gradient there, as (1, channels, height, width)."""
        subject, aspect = self._subject, self._image.shape[2] / self._image.shape[3]
        with outputs_of({name: module_named(subject.network, name) for name in names}) as seen:
            logit = subject.logits(self._image)[0, subject.target]
        outputs, found = dict(seen), []
        for name in names:
            if name not in outputs or (maps := as_maps(outputs[name], aspect)) is None:
                raise InputError(
                    f'The layer "{name.removeprefix(subject.anatomy.prefix)}" gives no maps of the picture.'
                )
            [slopes] = torch.autograd.grad(logit, outputs[name], retain_graph=True, materialize_grads=True)
            laid_out = as_maps(slopes, aspect)
            assert laid_out is not None
            found.append((maps.detach().cpu(), laid_out.cpu()))
        return found

    def _enlarged(self, coarse: Tensor) -> Tensor:
        return functional.interpolate(coarse, self._image.shape[2:], mode="bilinear")

    def gradcam(self) -> Tensor:
        cams = []
        for maps, slopes in self._maps_and_slopes(self._subject.anatomy.cam_layers):
            cams.append(self._enlarged((slopes.mean(dim=(2, 3), keepdim=True) * maps).sum(dim=1, keepdim=True).relu()))
        return torch.cat(cams, dim=1).expand_as(self._image)

    def gradient_activation(self) -> Tensor:
        """A cell's attribution is shared among its pixels, so that the map adds up as the cells do."""
        [(maps, slopes)] = self._maps_and_slopes([str(self._subject.anatomy.maps_layer)])
        by_cell = (slopes * maps).sum(dim=1, keepdim=True)
        return self._enlarged(by_cell).expand_as(self._image) * by_cell.numel() / self._image.numel()

    def guided_gradcam(self) -> Tensor:
        return self.map_by("guided_backprop") * self.map_by("gradcam")
