"""Cascading randomisation: does a saliency map change when the network's weights are destroyed?"""

import copy
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

import numpy as np
import torch
from scipy.ndimage import generic_gradient_magnitude, sobel
from torch import nn

from cdt_core.drawing.drawing import Floats
from cdt_core.errors import InputError
from cdt_core.explain.anatomy import Layers, module_named, weight_matrices
from cdt_core.explain.catalogue import EDGE_DETECTOR, MEASURES, SCORE_METHODS, SaliencySettings
from cdt_core.explain.correlation import chance_correlations, correlations
from cdt_core.explain.curves import Curve, SanityResult, layer_labels
from cdt_core.explain.methods import saliency_maps
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import Progress, counting, passes_for, unwatched
from cdt_core.explain.subject import Subject
from cdt_core.explain.verdicts import margin_of

Maps = dict[str, Floats]
ByMeasure = dict[str, float]
# Below this distance between floor and ceiling, as when every blank pixel ties, a measure can tell nothing.
_MIN_SPAN = 0.05


@dataclass(frozen=True)
class _Trial:
    """One input under one randomisation, for one method and order. Only a smoothed method has a `ceiling`."""

    input_number: int
    seed: int
    by_layer: list[ByMeasure]
    floor: ByMeasure | None
    ceiling: ByMeasure | None


def randomise(network: nn.Module, layers: Layers, label: str, seed: int) -> None:
    """Give one of `layers` fresh weights, as PyTorch would before training. They depend on the seed and layer alone."""
    generator = torch.Generator().manual_seed(seed * len(layers) + list(layers).index(label))
    modules = (module for name in layers[label] for module in module_named(network, name).modules())
    for module in dict.fromkeys(modules):
        matrices = weight_matrices(module, recurse=False)
        for parameter in module.parameters(recurse=False) if matrices else ():
            bound = matrices[0][0].numel() ** -0.5
            # Drawn on the CPU, so that they are the same on any device.
            parameter.data.copy_(torch.empty(parameter.shape).uniform_(-bound, bound, generator=generator))


def run_sanity(
    inputs: Sequence[Mapping[int, Subject]], plan: CheckPlan, progress: Progress = unwatched
) -> SanityResult:
    """Each of `inputs` has a subject for each of its stages. Its target is held fixed as its layers are randomised."""
    trials: dict[tuple[str, int, str], list[_Trial]] = defaultdict(list)
    example: Maps = {}
    count = max(len(inputs), plan.seeds)
    layers = tuple(next(iter(inputs[0].values())).anatomy.layers)
    if not layers:
        raise InputError("The model has no layer with a weight matrix to randomise.")
    subject_count = sum(len(inputs[turn % len(inputs)]) for turn in range(count))
    on_passes = counting(subject_count * passes_to_randomise(plan, len(layers)), progress)
    for turn in range(count):
        number, seed = turn % len(inputs), plan.saliency.seed + turn % plan.seeds
        for percent, subject in inputs[number].items():
            ink = subject.ink
            again, cascades = _cascade(replace(subject, on_passes=on_passes), plan, seed)
            example.setdefault(f"input_{percent}", ink.mean(axis=0))
            for method, original in cascades[plan.orders[0]][0].items():
                floor = None
                if method in SCORE_METHODS:
                    factor = subject.image - subject.blank if SCORE_METHODS[method].times_input else 1.0
                    floor = chance_correlations(original, ink, factor, plan.saliency.seed + turn)
                ceiling = correlations(original, again[method], ink) if method in again else None
                for order, cascade in cascades.items():
                    by_layer = [correlations(original, maps[method], ink) for maps in cascade]
                    trials[method, percent, order].append(_Trial(number, seed, by_layer, floor, ceiling))
                    example.setdefault(f"{order}_{percent}_{method}", np.stack([m[method].sum(0) for m in cascade]))
    curves = [curve for key, found in trials.items() for curve in _curves(key, found, layers)]
    return SanityResult(curves, asdict(plan.saliency) | {"seeds": plan.seeds}, example)


def passes_to_randomise(plan: CheckPlan, layer_count: int) -> int:
    """For one subject. Both orders start and end on the same networks."""
    network_count = 2 + len(plan.orders) * (layer_count - 1)
    return network_count * passes_for(plan.methods, plan.saliency) + passes_for(_smoothed(plan), plan.saliency)


def _smoothed(plan: CheckPlan) -> list[str]:
    return [method for method in plan.methods if SCORE_METHODS[method].smoothed]


def _cascade(subject: Subject, plan: CheckPlan, seed: int) -> tuple[Maps, dict[str, list[Maps]]]:
    """The smoothed maps under a second noise seed, and for each order the maps after each layer."""
    # The original's noise is not used again, or shared noise alone would make maps agree.
    own_noise, other_noise = (replace(plan.saliency, seed=2 * seed + offset) for offset in (0, 1))
    edges = np.stack([generic_gradient_magnitude(channel, sobel) for channel in subject.image])

    def explain(one: Subject, settings: SaliencySettings) -> Maps:
        return saliency_maps(one, plan.methods, settings) | {EDGE_DETECTOR: edges}

    by_randomised = {frozenset[str](): explain(subject, own_noise)}
    layers, cascades = subject.anatomy.layers, {}
    for order in plan.orders:
        with torch.inference_mode(False), torch.no_grad():
            broken = replace(subject, network=copy.deepcopy(subject.network))
        in_order = layer_labels(order, tuple(layers))[1:]
        for count, layer in enumerate(in_order, 1):
            randomise(broken.network, layers, layer, seed)
            if frozenset(in_order[:count]) not in by_randomised:
                by_randomised[frozenset(in_order[:count])] = explain(broken, other_noise)
        cascades[order] = [by_randomised[frozenset(in_order[:count])] for count in range(len(layers) + 1)]
    return saliency_maps(subject, _smoothed(plan), other_noise), cascades


def _curves(key: tuple[str, int, str], trials: list[_Trial], layers: tuple[str, ...]) -> Iterator[Curve]:
    seeds, numbers = np.array([one.seed for one in trials]), np.array([one.input_number for one in trials])

    def by_input(values: Sequence[float] | Floats) -> Floats:
        """An input that was repeated under several seeds counts once. Undefined values are left out."""
        defined = np.isfinite(values)
        return np.array([np.mean(values, where=defined & (numbers == one)) for one in np.unique(numbers[defined])])

    for measure in MEASURES:
        values = np.ma.masked_invalid([[layer[measure] for layer in one.by_layer] for one in trials])
        by_seed = np.ma.stack([values[seeds == seed].mean(axis=0) for seed in np.unique(seeds)])
        floors = np.array([one.floor[measure] if one.floor else np.nan for one in trials])
        ceilings = by_input([one.ceiling[measure] if one.ceiling else np.nan for one in trials])
        floor, ceiling = _mean(by_input(floors)), _mean(ceilings)
        span = (1 if ceiling is None else ceiling) - (floor or 0)
        remaining = by_input(values[:, -1].filled(np.nan) - floors) / span if span >= _MIN_SPAN else np.empty(0)
        yield Curve(
            *key,
            measure,
            layers=list(layer_labels(key[2], layers)),
            correlation=values.mean(axis=0).round(4).tolist(),
            spread=values.std(axis=0).round(4).tolist(),
            seed_spread=by_seed.std(axis=0).round(4).tolist(),
            undefined=np.ma.count_masked(values, axis=0).tolist(),
            ceiling=ceiling,
            sketches=len(np.unique(numbers)),
            floor=floor,
            remaining=_mean(remaining),
            remaining_margin=margin_of(remaining),
            ceiling_margin=margin_of(ceilings),
        )


def _mean(values: Floats) -> float | None:
    return round(float(np.mean(values)), 4) if len(values) else None
