"""The deletion check: does erasing the ink that a map ranks highest cost the class more than erasing at random?"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

import numpy as np
import torch

from cdt_core.drawing.drawing import Floats, Ints
from cdt_core.explain.catalogue import RANDOM
from cdt_core.explain.curves import DeletionCurve, DeletionResult
from cdt_core.explain.methods import batch_size, saliency_maps
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import FORWARD_SHARE, Progress, counting, passes_for, unwatched
from cdt_core.explain.subject import Subject
from cdt_core.explain.verdicts import margin_of

ERASED = np.linspace(0, 1, 21)
_RANDOM_ORDERS = 8


def run_deletion(
    inputs: Sequence[Mapping[int, Subject]], plan: CheckPlan, progress: Progress = unwatched
) -> DeletionResult:
    """Each of `inputs` has a subject for each of its stages."""
    on_passes = counting(sum(map(len, inputs)) * passes_to_erase(plan), progress)
    found: dict[tuple[str, int], list[Floats]] = defaultdict(list)
    for number, by_stage in enumerate(inputs):
        for percent, given in by_stage.items():
            subject = replace(given, on_passes=on_passes)
            rng = np.random.default_rng([plan.saliency.seed, number, percent])
            ink = np.flatnonzero(subject.ink.any(axis=0))
            for method, saliency in saliency_maps(subject, plan.methods, plan.saliency).items():
                found[method, percent].append(probabilities_while_erasing(subject, ranked(ink, saliency, rng)))
            by_chance = [probabilities_while_erasing(subject, rng.permutation(ink)) for _ in range(_RANDOM_ORDERS)]
            found[RANDOM, percent].append(np.mean(by_chance, axis=0))
    curves = [_curve(*key, np.array(rows), np.array(found[RANDOM, key[1]])) for key, rows in found.items()]
    return DeletionResult(curves, asdict(plan.saliency))


def passes_to_erase(plan: CheckPlan) -> float:
    """For one subject."""
    erasing = (len(plan.methods) + _RANDOM_ORDERS) * len(ERASED) * FORWARD_SHARE
    return passes_for(plan.methods, plan.saliency) + erasing


def ranked(ink: Ints, saliency: Floats, rng: np.random.Generator) -> Ints:
    """The flat pixel indices `ink`, from most for the class to most against. Ties, as in an empty map, fall by lot."""
    shuffled = rng.permutation(ink)
    return shuffled[np.argsort(-saliency.sum(axis=0).ravel()[shuffled], kind="stable")]


def probabilities_while_erasing(subject: Subject, order: Ints, erased: Floats = ERASED) -> Floats:
    """The target's probability once each share `erased` of the pixels in `order` is blank, in every channel."""
    channels, height, width = subject.image.shape
    images = np.repeat(subject.image.reshape(1, channels, -1), len(erased), axis=0)
    blank = subject.blank.reshape(channels, -1)
    for image, share in zip(images, erased, strict=True):
        gone = order[: round(share * len(order))]
        image[:, gone] = blank[:, gone]
    batches = torch.from_numpy(images).reshape(-1, channels, height, width).split(batch_size(subject))
    with torch.no_grad():
        return torch.cat([subject.logits(batch) for batch in batches]).softmax(dim=1)[:, subject.target].numpy()


def _curve(method: str, stage: int, probabilities: Floats, by_chance: Floats) -> DeletionCurve:
    """Both arrays are (inputs, steps). The difference is paired, since inputs differ far more than methods do."""
    areas, chance_areas = (np.asarray(np.trapezoid(one, ERASED)) for one in (probabilities, by_chance))
    return DeletionCurve(
        method,
        stage,
        erased=ERASED.round(4).tolist(),
        probability=probabilities.mean(axis=0, dtype=float).round(4).tolist(),
        area=round(float(areas.mean()), 4),
        area_margin=margin_of(areas),
        area_minus_random=round(float((areas - chance_areas).mean()), 4),
        difference_margin=margin_of(areas - chance_areas),
        sketches=len(areas),
    )
