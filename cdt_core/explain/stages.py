"""Saliency and its checks for our own stage networks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from captum.attr import IntegratedGradients

from cdt_core.drawing.drawing import Floats
from cdt_core.errors import InputError
from cdt_core.explain.anatomy import Anatomy
from cdt_core.explain.catalogue import SaliencySettings, check_methods
from cdt_core.explain.curves import LAYERS, DeletionResult, SanityResult
from cdt_core.explain.deletion import run_deletion
from cdt_core.explain.methods import batch_size, saliency_maps
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.progress import Progress, unwatched
from cdt_core.explain.sanity import run_sanity
from cdt_core.explain.subject import Subject
from cdt_core.sketch.classes import check_fusion, class_index
from cdt_core.sketch.classify import SketchClassifier
from cdt_core.sketch.networks import LAST_CONVOLUTION, FusedNetwork
from cdt_core.sketch.staged import StagedSketch

STAGE_ANATOMY = Anatomy((LAST_CONVOLUTION,), {layer: (layer,) for layer in LAYERS})


def stage_subjects(classifier: SketchClassifier, sketch: StagedSketch, target: str) -> dict[int, Subject]:
    """By percent, each stage's image under its own network, with the stroke features held fixed."""
    stages = zip(sketch.percents, classifier.stage_networks(sketch), sketch.images, sketch.features, strict=True)
    return {
        percent: Subject(network, image[None], class_index(target), STAGE_ANATOMY, (features,))
        for percent, network, image, features in stages
    }


def _subjects(classifier: SketchClassifier, sketch: StagedSketch, target: str, fusion: str | None) -> list[Subject]:
    """Their channels, one after another, are the stages."""
    if fusion is None or sketch.basis == "scan":
        return list(stage_subjects(classifier, sketch, target).values())
    check_fusion(fusion)
    fused = FusedNetwork(classifier.networks, fusion)
    return [Subject(fused, sketch.images, class_index(target), Anatomy(fused.last_convolutions), (sketch.features,))]


def stage_maps(
    classifier: SketchClassifier,
    sketch: StagedSketch,
    methods: Sequence[str],
    target: str,
    settings: SaliencySettings,
    fusion: str | None = None,
) -> dict[str, Floats]:
    """One (stages, 28, 28) array for each method: of the fused logit, or with no `fusion` of each stage's own."""
    check_methods(methods)
    found = [saliency_maps(subject, methods, settings) for subject in _subjects(classifier, sketch, target, fusion)]
    return {method: np.concatenate([maps[method] for maps in found]) for method in methods}


def feature_attributions(
    classifier: SketchClassifier,
    sketch: StagedSketch,
    target: str,
    settings: SaliencySettings,
    fusion: str | None = None,
) -> tuple[Floats, Floats]:
    """By Integrated Gradients over both inputs from zero: of the images, and of the features (stages, 19)."""
    of_images, of_features = [], []
    for subject in _subjects(classifier, sketch, target, fusion):
        inputs = tuple(torch.tensor(one)[None] for one in (subject.image, *subject.fixed))
        pixels, features = IntegratedGradients(subject.network).attribute(
            inputs, target=subject.target, n_steps=settings.steps, internal_batch_size=batch_size(subject)
        )
        of_images.append(pixels[0].numpy())
        of_features.append(features.reshape(-1, features.shape[-1]).numpy())
    return np.concatenate(of_images), np.concatenate(of_features)


def check_sanity(
    classifier: SketchClassifier, sketches: Sequence[StagedSketch], plan: CheckPlan, progress: Progress = unwatched
) -> SanityResult:
    result = run_sanity(_inputs(classifier, sketches, plan), plan, progress)
    return replace(result, settings=result.settings | {"weights": classifier.weights})


def check_deletion(
    classifier: SketchClassifier, sketches: Sequence[StagedSketch], plan: CheckPlan, progress: Progress = unwatched
) -> DeletionResult:
    result = run_deletion(_inputs(classifier, sketches, plan), plan, progress)
    return replace(result, settings=result.settings | {"weights": classifier.weights})


def _inputs(
    classifier: SketchClassifier, sketches: Sequence[StagedSketch], plan: CheckPlan
) -> list[dict[int, Subject]]:
    """The target is each sketch's predicted class."""
    check_methods(plan.methods)
    inputs = []
    for sketch in sketches:
        subjects = stage_subjects(classifier, sketch, classifier.classify(sketch).label)
        inputs.append({percent: subject for percent, subject in subjects.items() if percent in plan.stages})
        if not inputs[-1]:
            raise InputError(f"A scan has only the 100% stage, so it cannot be checked at {plan.stages[0]}%.")
    return inputs
