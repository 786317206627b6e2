"""Cascading randomisation: does a saliency map change when the network's weights are destroyed?"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace

import numpy as np
import torch
from scipy.ndimage import generic_gradient_magnitude, sobel
from torch import nn

from cdt_core.drawing.drawing import Floats
from cdt_core.explain.catalogue import EDGE_DETECTOR, MEASURES, METHODS, SaliencySettings
from cdt_core.explain.correlation import correlations
from cdt_core.explain.curves import LAYERS, Curve, SanityResult, layer_labels
from cdt_core.explain.methods import Explainer
from cdt_core.explain.plan import SanityPlan
from cdt_core.temporal.classes import class_index
from cdt_core.temporal.classify import SketchClassifier
from cdt_core.temporal.sketch import StagedSketch

Maps = dict[str, Floats]


def randomise(network: nn.Module, layer: str, seed: int) -> None:
    """Give one layer fresh weights, as PyTorch would before training. They depend on the seed and layer alone."""
    generator = torch.Generator().manual_seed(seed * len(LAYERS) + LAYERS.index(layer))
    module = network.get_submodule(layer)
    bound = module.get_parameter("weight")[0].numel() ** -0.5
    for parameter in module.parameters():
        parameter.data.uniform_(-bound, bound, generator=generator)


def run_sanity(
    classifier: SketchClassifier,
    sketches: Sequence[StagedSketch],
    plan: SanityPlan,
    progress: Callable[[float], object] = lambda _: None,
) -> SanityResult:
    """The target is each sketch's predicted class, and is held fixed as the layers are randomised."""
    found: dict[tuple[str, int, str], list[list[dict[str, float]]]] = defaultdict(list)
    ceilings: dict[tuple[str, int], list[dict[str, float]]] = defaultdict(list)
    seeds_used: dict[int, list[int]] = defaultdict(list)
    example: Maps = {}
    trials = [(i % len(sketches), i % plan.seeds) for i in range(max(len(sketches), plan.seeds))]
    for done, (index, turn) in enumerate(trials):
        sketch, seed = sketches[index], plan.saliency.seed + turn
        target = class_index(classifier.classify(sketch).label)
        stages = zip(sketch.percents, classifier.stage_networks(sketch), sketch.images, sketch.features, strict=True)
        wanted = [stage for stage in stages if stage[0] in plan.stages]
        for step, (percent, network, image, features) in enumerate(wanted):
            again, cascades = _cascade(network, image, features, target, plan, seed)
            seeds_used[percent].append(seed)
            example.setdefault(f"input_{percent}", image)
            for order, by_layer in cascades.items():
                for method, original in by_layer[0].items():
                    found[method, percent, order].append(
                        [correlations(original, maps[method], image) for maps in by_layer]
                    )
                    example.setdefault(f"{order}_{percent}_{method}", np.stack([maps[method] for maps in by_layer]))
            for method, second in again.items():
                ceilings[method, percent].append(correlations(cascades[plan.orders[0]][0][method], second, image))
            progress((done + (step + 1) / len(wanted)) / len(trials))
    curves = [
        curve
        for key, rows in found.items()
        for curve in _curves(key, rows, ceilings[key[:2]], np.array(seeds_used[key[1]]), len(sketches))
    ]
    settings = asdict(plan.saliency) | {"seeds": plan.seeds, "weights": classifier.weights}
    return SanityResult(curves, settings, example)


def _cascade(
    network: nn.Module, image: Floats, features: Floats, target: int, plan: SanityPlan, seed: int
) -> tuple[Maps, dict[str, list[Maps]]]:
    """The smoothed maps under a second noise seed, and for each order the maps after each layer."""
    # The original's noise is not used again, or shared noise alone would make maps agree.
    own_noise, other_noise = (replace(plan.saliency, seed=2 * seed + offset) for offset in (0, 1))

    def explain(explainer: Explainer, settings: SaliencySettings) -> Maps:
        edges = generic_gradient_magnitude(image, sobel)
        return explainer.maps(list(plan.methods), image, features, target, settings) | {EDGE_DETECTOR: edges}

    trained = Explainer(network)
    by_randomised = {frozenset[str](): explain(trained, own_noise)}
    cascades = {}
    for order in plan.orders:
        explainer, layers = Explainer(network), layer_labels(order)[1:]
        for count, layer in enumerate(layers, 1):
            randomise(explainer.network, layer, seed)
            if frozenset(layers[:count]) not in by_randomised:
                by_randomised[frozenset(layers[:count])] = explain(explainer, other_noise)
        cascades[order] = [by_randomised[frozenset(layers[:count])] for count in range(len(layers) + 1)]
    smoothed = [method for method in plan.methods if METHODS[method].smoothed]
    return trained.maps(smoothed, image, features, target, other_noise), cascades


def _curves(
    key: tuple[str, int, str],
    rows: list[list[dict[str, float]]],
    ceilings: list[dict[str, float]],
    seeds: np.ndarray,
    sketches: int,
) -> Iterator[Curve]:
    for measure in MEASURES:
        values = np.ma.masked_invalid([[layer[measure] for layer in row] for row in rows])
        by_seed = np.ma.stack([values[seeds == seed].mean(axis=0) for seed in np.unique(seeds)])
        mean, spread, seed_spread = (
            a.round(4).tolist() for a in (values.mean(axis=0), values.std(axis=0), by_seed.std(axis=0))
        )
        defined = [one[measure] for one in ceilings if not np.isnan(one[measure])]
        ceiling = round(float(np.mean(defined)), 4) if defined else None
        undefined = np.ma.count_masked(values, axis=0).tolist()
        yield Curve(
            *key,
            measure,
            list(layer_labels(key[2])),
            mean,
            spread,
            seed_spread,
            undefined,
            ceiling,
            min(sketches, len(rows)),
        )
