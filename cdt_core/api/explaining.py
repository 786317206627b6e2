"""Saliency and its checks, on our sketch networks or on the caller's own."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cdt_core.api.inputs import File, PathLike, named_source, optional_path
from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.catalogue import CAM_METHODS, DEFAULT_METHOD, METHODS, SaliencySettings, check_methods

if TYPE_CHECKING:
    from torch import nn

    from cdt_core.api.results import DeletionCheck, Saliency, SanityCheck
    from cdt_core.explain.any_model import Baseline, Layer, PreparedModel
    from cdt_core.sketch.classes import Classification
    from cdt_core.sketch.classify import SketchClassifier
    from cdt_core.sketch.staged import StagedSketch

_FINISHED = 100


def classify(drawing: File, *, fusion: str = "weighted", models: PathLike | None = None) -> Classification:
    """Which of the 18 classes the one sketch in a file is."""
    classifier = _classifier(models)
    return classifier.classify(_one_sketch(drawing, classifier), fusion)


def saliency(
    drawing: Any,
    *,
    method: str = DEFAULT_METHOD,
    target: str | int | None = None,
    model: nn.Module | None = None,
    baseline: Baseline | None = None,
    cam_layer: Layer | None = None,
    fusion: str | None = None,
    seed: int = 0,
    models: PathLike | None = None,
) -> Saliency:
    """The attribution of a class's logit, by default the predicted one's.

    Without `model`, `drawing` is a file, `target` a class's name, and the maps are (stages, 28, 28): of `fusion`, or
    else of each stage's own network. With it, `drawing` is a (channels, height, width) tensor, as the maps are.
    `baseline` is that picture with nothing drawn on it: a number, one for each channel, or a tensor like it. By default
    it is the picture's own ground.
    """
    from cdt_core.api.results import Saliency
    from cdt_core.explain.methods import saliency_maps
    from cdt_core.explain.stages import stage_maps

    settings = SaliencySettings(seed=seed)
    if model is None:
        _refuse_unused("without a model", cam_layer=cam_layer, baseline=baseline)
        classifier = _classifier(models)
        sketch = _one_sketch(drawing, classifier)
        name = classifier.classify(sketch, fusion or "weighted").label if target is None else str(target)
        maps = stage_maps(classifier, sketch, [method], name, settings, fusion)[method]
        return Saliency(maps, method, name, sketch.images, 0 * sketch.images, sketch)
    _refuse_unused("with a model", fusion=fusion, models=models)
    if getattr(drawing, "ndim", None) != 3:
        raise InputError("With a model, give one tensor of shape (channels, height, width).")
    check_methods([method])
    prepared = _prepared(model, drawing[None], target, baseline, cam_layer)
    [subject] = prepared.subjects
    maps = saliency_maps(subject, _methods(method, prepared), settings)[method]
    return Saliency(maps, method, subject.target, subject.image, subject.blank)


def sanity_check(
    drawings: Any,
    *,
    method: str | Sequence[str] = "all",
    target: int | Sequence[int] | None = None,
    model: nn.Module | None = None,
    baseline: Baseline | None = None,
    layers: Sequence[Layer] | None = None,
    cam_layer: Layer | None = None,
    order: str = "first",
    stage: int = _FINISHED,
    seeds: int = 1,
    seed: int = 0,
    models: PathLike | None = None,
) -> SanityCheck:
    """Randomise the layers one by one, from the first or the last, and see how much of each map is left.

    Without `model`, `drawings` is a file or a list of them. With it, it is a batch (n, channels, height, width),
    and `baseline` is as for `saliency`, or a batch of them.
    """
    from cdt_core.api.results import SanityCheck
    from cdt_core.explain.plan import CheckPlan
    from cdt_core.explain.sanity import run_sanity
    from cdt_core.explain.stages import check_sanity

    settings = SaliencySettings(seed=seed)
    if model is None:
        _refuse_unused("without a model", target=target, layers=layers, cam_layer=cam_layer, baseline=baseline)
        classifier, plan = _classifier(models), CheckPlan(_methods(method), (stage,), (order,), seeds, settings)
        return SanityCheck(check_sanity(classifier, _sketches(drawings, classifier), plan).curves)
    _refuse_unused("with a model", models=models, stage=None if stage == _FINISHED else stage)
    prepared = _prepared(model, drawings, target, baseline, cam_layer, layers)
    if not prepared.layers:
        raise InputError("The model has no layer with a weight matrix to randomise.")
    plan = CheckPlan(_methods(method, prepared), (stage,), (order,), seeds, settings)
    return SanityCheck(run_sanity([{stage: one} for one in prepared.subjects], plan, prepared.layers).curves)


def deletion_check(
    drawings: Any,
    *,
    method: str | Sequence[str] = "all",
    target: int | Sequence[int] | None = None,
    model: nn.Module | None = None,
    baseline: Baseline | None = None,
    cam_layer: Layer | None = None,
    stage: int = _FINISHED,
    seed: int = 0,
    models: PathLike | None = None,
) -> DeletionCheck:
    """Erase ink in the order that each map ranks it, and at random. The arguments are as for `sanity_check`."""
    from cdt_core.api.results import DeletionCheck
    from cdt_core.explain.deletion import run_deletion
    from cdt_core.explain.plan import CheckPlan
    from cdt_core.explain.stages import check_deletion

    settings = SaliencySettings(seed=seed)
    if model is None:
        _refuse_unused("without a model", target=target, cam_layer=cam_layer, baseline=baseline)
        classifier, plan = _classifier(models), CheckPlan(_methods(method), (stage,), saliency=settings)
        return DeletionCheck(check_deletion(classifier, _sketches(drawings, classifier), plan).curves)
    _refuse_unused("with a model", models=models, stage=None if stage == _FINISHED else stage)
    prepared = _prepared(model, drawings, target, baseline, cam_layer)
    plan = CheckPlan(_methods(method, prepared), (stage,), saliency=settings)
    return DeletionCheck(run_deletion([{stage: one} for one in prepared.subjects], plan).curves)


def _refuse_unused(when: str, **arguments: object) -> None:
    for name, value in arguments.items():
        if value is not None:
            raise InputError(f"`{name}` has no meaning {when}.")


def _prepared(
    model: nn.Module,
    batch: Any,
    target: Any,
    baseline: Baseline | None,
    cam_layer: Layer | None,
    layers: Sequence[Layer] | None = None,
) -> PreparedModel:
    from cdt_core.explain.any_model import prepare

    if getattr(batch, "ndim", None) != 4 or not len(batch):
        raise InputError("With a model, give a batch of shape (n, channels, height, width).")
    return prepare(model, batch, target, cam_layer, layers, baseline)


def _methods(method: str | Sequence[str], prepared: PreparedModel | None = None) -> tuple[str, ...]:
    """Grad-CAM needs a convolution. With none, "all" warns and leaves it out."""
    has_a_convolution = prepared is None or bool(prepared.subjects[0].cam_layers)
    no_layer = "The model has no 2D convolution for Grad-CAM. Name a layer with `cam_layer`."
    if method == "all":
        if not has_a_convolution:
            warnings.warn(f"{no_layer} It is left out.", stacklevel=3)
        return tuple(one for one in METHODS if has_a_convolution or one not in CAM_METHODS)
    methods = (method,) if isinstance(method, str) else tuple(method)
    if not has_a_convolution and set(methods) & set(CAM_METHODS):
        raise InputError(no_layer)
    return methods


def _classifier(models: PathLike | None) -> SketchClassifier:
    from cdt_core.sketch.classify import SketchClassifier

    return SketchClassifier.load(optional_path(models))


def _sketches(drawings: File | Sequence[File], classifier: SketchClassifier) -> list[StagedSketch]:
    """Every record of every file."""
    from cdt_core.batch.jobs import Job
    from cdt_core.batch.sketches import staged_sketches
    from cdt_core.case.case import Unreadable

    sketches = []
    files: Sequence[Any] = drawings if isinstance(drawings, list | tuple) else [drawings]
    for file in files:
        for origin, sketch in staged_sketches(Job(*named_source(file)), classifier.stage):
            if isinstance(sketch, Unreadable):
                raise UnreadableError(f"{origin.source}, record {origin.page}: {sketch.error}")
            sketches.append(sketch)
    if not sketches:
        raise InputError("There is no sketch to check.")
    return sketches


def _one_sketch(drawing: File, classifier: SketchClassifier) -> StagedSketch:
    from cdt_core.batch.sketches import open_sketches

    document = open_sketches(named_source(drawing)[1]())
    if document.pages != 1:
        raise InputError(f"The file holds {document.pages} sketches or pages. Give one.")
    return classifier.stage(document.load(0))
