"""Saliency for a whole sketch, at every stage."""

import numpy as np

from cdt_core.drawing.drawing import Floats
from cdt_core.explain.catalogue import SaliencySettings
from cdt_core.explain.methods import Explainer
from cdt_core.temporal.classes import class_index
from cdt_core.temporal.classify import SketchClassifier
from cdt_core.temporal.sketch import StagedSketch


def stage_maps(
    classifier: SketchClassifier, sketch: StagedSketch, methods: list[str], target: str, settings: SaliencySettings
) -> dict[str, Floats]:
    """One (stages, 28, 28) array for each method."""
    stages = zip(classifier.stage_networks(sketch), sketch.images, sketch.features, strict=True)
    found = [
        Explainer(net).maps(methods, image, features, class_index(target), settings) for net, image, features in stages
    ]
    return {method: np.stack([maps[method] for maps in found]) for method in methods}


def feature_shares(
    classifier: SketchClassifier, sketch: StagedSketch, target: str, settings: SaliencySettings
) -> list[float]:
    """For each stage, the share of the attribution that falls on the stroke features and not on the pixels."""
    stages = zip(classifier.stage_networks(sketch), sketch.images, sketch.features, strict=True)
    return [
        Explainer(net).feature_share(image, features, class_index(target), settings) for net, image, features in stages
    ]
