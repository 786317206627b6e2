"""Our sanity and deletion curves against Quantus's MPRT and PixelFlipping, on the same network and random weights.

Quantus is LGPL and brings desktop OpenCV, so it has an environment of its own: see docs/saliency.md.
"""

import copy
import sys
import time
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import quantus
import torch
from captum import attr
from torch import nn

from cdt_core.explain.catalogue import METHODS, SaliencySettings
from cdt_core.explain.curves import LAYERS
from cdt_core.explain.deletion import probabilities_while_erasing, ranked
from cdt_core.explain.methods import saliency_maps
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.sanity import randomise
from cdt_core.explain.stages import STAGE_ANATOMY, check_sanity, stage_subjects
from cdt_core.sketch.classes import CLASSES
from cdt_core.sketch.classify import SketchClassifier
from cdt_core.sketch.staged import stage
from cdt_core.training.quickdraw_sets import window

CLASSIFIER = SketchClassifier.load()
USUAL = SaliencySettings()
NOISE = {"nt_type": "smoothgrad", "nt_samples": USUAL.samples, "stdevs": USUAL.noise}
PATH = {"n_steps": USUAL.steps, "internal_batch_size": 50}
REFERENCE_SAMPLES = 10_000


class ImageOnly(nn.Module):
    """The finished-stage network for one sketch, which Quantus resets to the weights that our check draws."""

    def __init__(self, sketch):
        super().__init__()
        self.network, self.features = (
            copy.deepcopy(CLASSIFIER.stage_networks(sketch)[-1]),
            torch.tensor(sketch.features[-1:]),
        )
        for layer in LAYERS:
            self.network.get_submodule(layer).reset_parameters = partial(
                randomise, self.network, STAGE_ANATOMY.layers, layer, 0
            )
        self.network.norm.reset_parameters = int  # our check leaves the input norm alone

    def forward(self, images):
        return self.network(images, self.features.expand(len(images), -1))


def plain_captum(model, inputs, targets, method, **_):
    x, target = torch.tensor(inputs, dtype=torch.float32, requires_grad=True), int(targets[0])
    layer = model.network.relu4
    calls = {
        "gradient": lambda: attr.Saliency(model).attribute(x, target, abs=False),
        "smoothgrad": lambda: attr.NoiseTunnel(attr.Saliency(model)).attribute(x, target=target, abs=False, **NOISE),
        "gradient_input": lambda: attr.InputXGradient(model).attribute(x, target),
        "integrated_gradients": lambda: attr.IntegratedGradients(model).attribute(x, target=target, **PATH),
        "ig_smoothgrad": lambda: attr.NoiseTunnel(attr.IntegratedGradients(model)).attribute(
            x, target=target, **NOISE, **PATH
        ),
        "guided_backprop": lambda: attr.GuidedBackprop(model).attribute(x, target),
        "gradcam": lambda: attr.LayerAttribution.interpolate(
            attr.LayerGradCam(model, layer).attribute(x, target, relu_attributions=True), (28, 28), "bilinear"
        ),
        "guided_gradcam": lambda: attr.GuidedGradCam(model, layer).attribute(x, target, interpolate_mode="bilinear"),
    }
    found = calls[method]().detach().numpy()
    # Quantus refuses a constant map. Ours is undefined there, so that point is not compared.
    return found if np.ptp(found) else np.arange(found.size, dtype=np.float32).reshape(found.shape) + 2


def quantus_curve(sketch, target, method):
    metric = quantus.MPRT(layer_order="bottom_up", abs=False, normalise=False, disable_warnings=True)
    scores = metric(
        ImageOnly(sketch).eval(),
        sketch.images[-1:, None],
        np.array([target]),
        explain_func=plain_captum,
        explain_func_kwargs={"method": method},
        channel_first=True,
        device="cpu",
    )
    return [scores[f"network.{layer}"][0] for layer in LAYERS]


def errors_against_reference(sketch, target):
    """The relative error of our map and of NoiseTunnel's, against many samples of captum's GradientShap."""
    model, image = ImageOnly(sketch).eval(), sketch.images[-1]
    x = torch.tensor(image)[None, None]
    batches = [
        attr.GradientShap(model).attribute(x, 0 * x, 100, USUAL.noise, target) for _ in range(REFERENCE_SAMPLES // 100)
    ]
    reference = torch.cat(batches).mean(dim=0)[0].detach().numpy()

    def ours(samples):
        subject = stage_subjects(CLASSIFIER, sketch, CLASSES[target])[100]
        return saliency_maps(subject, ["ig_smoothgrad"], SaliencySettings(path_samples=samples))["ig_smoothgrad"][0]

    maps = [plain_captum(model, x.numpy(), [target], "ig_smoothgrad")[0, 0], *map(ours, (100, 200, 2000))]
    return [np.linalg.norm(one - reference) / np.linalg.norm(reference) for one in maps]


def deletion_difference(sketch, target, method):
    """The largest, a pixel at a time. Quantus ranks blank paper too, so its map has that below all the ink."""
    subject = stage_subjects(CLASSIFIER, sketch, CLASSES[target])[100]
    saliency, ink = saliency_maps(subject, [method], USUAL)[method], np.flatnonzero(subject.image)
    if len(np.unique(saliency.ravel()[ink])) < len(ink):
        return np.nan  # ties fall by lot
    order = ranked(ink, saliency, np.random.default_rng(0))
    ours = probabilities_while_erasing(subject, order, np.arange(1, len(ink) + 1) / len(ink))
    [theirs] = quantus.PixelFlipping(perturb_baseline=0.0, normalise=False, abs=False, disable_warnings=True)(
        ImageOnly(sketch).eval(),
        subject.image[None],
        np.array([target]),
        np.where(subject.image > 0, saliency, saliency.min() - 1)[None],
        channel_first=True,
        softmax=True,
        device="cpu",
    )
    return np.abs(ours - np.array(theirs)[: len(ink)]).max()


def main(data):
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.manual_seed(0)
    np.random.seed(0)
    sketches = [stage(window(data / "quickdraw" / "test" / f"{name}.ndjson", 0, 0, 1)[0]) for name in CLASSES[3::5]]
    targets = [CLASSES.index(CLASSIFIER.classify(sketch).label) for sketch in sketches]
    began = time.process_time()
    ours = [check_sanity(CLASSIFIER, [sketch], CheckPlan(stages=(100,))).curves for sketch in sketches]
    middle = time.process_time()
    theirs = {
        method: [quantus_curve(*pair, method) for pair in zip(sketches, targets, strict=True)] for method in METHODS
    }
    print(
        f"{len(sketches)} sketches: ours {middle - began:.1f} s, Quantus {time.process_time() - middle:.1f} s of "
        "processor time"
    )
    for method in METHODS:
        own = [c.correlation[1:] for curves in ours for c in curves if (c.method, c.measure) == (method, "signed")]
        gaps = np.abs(np.array(own, float) - np.array(theirs[method], float))
        print(
            f"{method}: mean difference {np.nanmean(gaps):.4f}, largest {np.nanmax(gaps):.4f}, over "
            f"{np.isfinite(gaps).sum()} points"
        )
    gaps = [deletion_difference(*pair, method) for pair in zip(sketches, targets, strict=True) for method in METHODS]
    print(f"Deletion: largest difference {np.nanmax(gaps):.6f}, over {np.isfinite(gaps).sum()} maps without ties")
    errors = np.mean([errors_against_reference(*pair) for pair in zip(sketches, targets, strict=True)], axis=0)
    print(
        "IG with SmoothGrad, relative error of NoiseTunnel, then of ours at 100, 200 and 2,000 samples:",
        errors.round(2),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
