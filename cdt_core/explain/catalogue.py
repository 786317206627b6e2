"""The saliency methods and correlation measures by name. Free of torch, so that pages open at once."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from cdt_core.errors import InputError


@dataclass(frozen=True)
class Method:
    """In the formulas, S is the logit that is explained, x the image and ε Gaussian noise.

    A `smoothed` method draws noise. One that is `times_input` is multiplied by the image less its baseline, or by
    a noisy copy of that.
    """

    title: str
    formula: str
    description: str
    smoothed: bool = False
    times_input: bool = False


METHODS = {
    "gradient": Method(
        "Gradient",
        r"\frac{\partial S}{\partial x}",
        "How fast the logit changes as each pixel darkens. It marks blank paper too, where ink would matter.",
    ),
    "smoothgrad": Method(
        "SmoothGrad",
        r"\frac{1}{n}\sum_{i=1}^{n}\frac{\partial S}{\partial x}(x+\varepsilon_i)",
        "The gradient averaged over noisy copies of the image. What survives the noise is less an accident of "
        "one input.",
        smoothed=True,
    ),
    "gradient_input": Method(
        "Gradient × Input",
        r"x\odot\frac{\partial S}{\partial x}",
        "The gradient times the image. Blank paper is zero, so the map looks like the sketch whatever the "
        "network does.",
        times_input=True,
    ),
    "integrated_gradients": Method(
        "Integrated Gradients",
        r"(x-x')\odot\int_0^1\frac{\partial S}{\partial x}\big(x'+\alpha(x-x')\big)\,d\alpha",
        "Gradients summed as the sketch fades in from a blank baseline. The map adds up to the logit's rise over "
        "blank paper.",
        times_input=True,
    ),
    "ig_smoothgrad": Method(
        "IG with SmoothGrad",
        r"\mathbb{E}_{\varepsilon,\alpha}\Big[(x+\varepsilon)\odot"
        r"\frac{\partial S}{\partial x}\big(\alpha(x+\varepsilon)\big)\Big]",
        "Integrated Gradients averaged over noisy copies of the image. Each sample draws its own noise and point "
        "on the path.",
        smoothed=True,
        times_input=True,
    ),
    "guided_backprop": Method(
        "Guided Backpropagation",
        r"R^{l}=[f^{l}>0]\,[R^{l+1}>0]\,R^{l+1}",
        "Backpropagation in which each ReLU passes only positive signals. Its maps are crisp, and can owe more "
        "to the image than to the network.",
    ),
    "gradcam": Method(
        "Grad-CAM",
        r"\mathrm{ReLU}\Big(\sum_k \overline{\frac{\partial S}{\partial A^k}}\,A^k\Big)",
        "The last block's feature maps, weighted by their mean gradient. It is as coarse as they are, and never "
        "negative.",
    ),
    "guided_gradcam": Method(
        "Guided Grad-CAM",
        r"\text{Guided Backpropagation}\odot\text{Grad-CAM}",
        "Guided Backpropagation masked by Grad-CAM. It has the fine detail of the first, and its weaknesses too.",
    ),
}
# A network that scores clocks has one more, which needs maps to look at.
SCORE_METHODS = METHODS | {
    "gradient_activation": Method(
        "Gradient × Activation",
        r"\sum_k A^k\odot\frac{\partial S}{\partial A^k}",
        "Each of a layer's maps times its own gradient, place by place. It is not tied to the ink, so it can mark "
        "the place where something is missing.",
    ),
}
DEFAULT_METHOD = "ig_smoothgrad"
CAM_METHODS = ("gradcam", "guided_gradcam")
# The five stage networks, where a scorer's name could stand. It is also the name of their weights.
SKETCH_NETWORKS = "sketch"
ONLY_PASSING_CLOCKS = "The deletion check needs clocks that the network passes: erasing ink cannot mend a fail."
# What the methods are held against: a map that ignores the network, and an order that ignores the map.
EDGE_DETECTOR, RANDOM = "edges", "random"

MEASURES = {
    "signed": "Signed, ties corrected",
    "ink_magnitude": "Magnitudes, on ink only",
    "paper": "The paper's Eq. 1, on magnitudes",
    "paper_signed": "The paper's Eq. 1, signed",
}
ORDERS = {"first": "From the first layer (Mayne et al.)", "last": "From the last layer (Adebayo et al.)"}


@dataclass(frozen=True)
class SaliencySettings:
    """`noise` is the deviation as a share of the pixel range. `path_samples` is for IG with SmoothGrad."""

    noise: float = 0.15
    samples: int = 25
    steps: int = 50
    path_samples: int = 100
    seed: int = 0

    def __post_init__(self) -> None:
        if self.noise < 0 or self.seed < 0 or self.samples < 1 or min(self.steps, self.path_samples) < 2:
            raise InputError("Noise and seed must not be negative, and there must be a sample and two steps.")


def title_of(method: str) -> str:
    return {EDGE_DETECTOR: "Edge detector", RANDOM: "Random order"}.get(method) or SCORE_METHODS[method].title


def check_methods(methods: Iterable[str], known: Collection[str] = METHODS) -> None:
    for method in methods:
        if method not in known:
            whose = " for these networks" if method in SCORE_METHODS else ""
            raise InputError(f'There is no method "{method}"{whose}. Choose from {", ".join(known)}.')
