"""Saliency and its checks, on our sketch networks or on the caller's own."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cdt_core.api.inputs import File, PathLike, named_source, optional_path
from cdt_core.clock.time import ClockTime
from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.catalogue import DEFAULT_METHOD, METHODS, SaliencySettings, title_of
from cdt_core.wording.opinions import map_note

if TYPE_CHECKING:
    from torch import nn

    from cdt_core.api.results import DeletionCheck, Saliency, SanityCheck
    from cdt_core.explain.anatomy import Anatomy
    from cdt_core.explain.any_model import Baseline, Layer
    from cdt_core.explain.subject import Subject
    from cdt_core.scorers.scorer import Scorer
    from cdt_core.sketch.classes import Classification
    from cdt_core.sketch.classify import SketchClassifier
    from cdt_core.sketch.staged import StagedSketch

_FINISHED = 100


def classify(drawing: File, *, fusion: str = "weighted", models: PathLike | None = None) -> Classification:
    """Which of the 18 classes the one sketch in a file is."""
    classifier = _classifier(models)
    return classifier.classify(_one_sketch(named_source(drawing)[1](), classifier), fusion)


def saliency(
    drawing: Any,
    *,
    method: str | None = None,
    target: str | int | None = None,
    model: nn.Module | None = None,
    baseline: Baseline | None = None,
    cam_layer: Layer | None = None,
    fusion: str | None = None,
    scorer: str | Scorer | None = None,
    time: str | None = None,
    seed: int = 0,
    models: PathLike | None = None,
) -> Saliency:
    """The attribution of a class's logit, by default the predicted one's.

    Without `model`, `drawing` is a file, `target` a class's name, and the maps are (stages, 28, 28): of `fusion`, or
    else of each stage's own network. With it, `drawing` is a (channels, height, width) tensor, as the maps are.
    `baseline` is that picture with nothing drawn on it: a number, one for each channel, or a tensor like it. By default
    it is the picture's own ground.

    With `scorer`, `drawing` is a file with one clock, and the one map (size, size) is positive towards a fail.
    """
    settings = SaliencySettings(seed=seed)
    if scorer is not None:
        _refuse_unused(
            "with a scorer", model=model, target=target, baseline=baseline, cam_layer=cam_layer, fusion=fusion
        )
        return _of_a_score(drawing, method, scorer, time, settings, models)
    _refuse_unused("without a scorer", time=time)
    if model is None:
        _refuse_unused("without a model", cam_layer=cam_layer, baseline=baseline)
        return _of_a_sketch(drawing, method or DEFAULT_METHOD, target, fusion, settings, models)
    _refuse_unused("with a model", fusion=fusion, models=models)
    if getattr(drawing, "ndim", None) != 3:
        raise InputError("With a model, give one tensor of shape (channels, height, width).")
    [subject] = _prepared(model, drawing[None], target, baseline, cam_layer)
    return _of_a_subject(subject, method or DEFAULT_METHOD, type(model).__name__, settings)


def _of_a_sketch(
    drawing: File,
    method: str,
    target: str | int | None,
    fusion: str | None,
    settings: SaliencySettings,
    models: PathLike | None,
) -> Saliency:
    from cdt_core.api.results import Saliency
    from cdt_core.explain.stages import stage_maps
    from cdt_core.figures.saliency_figures import stages_figure

    classifier, (source, read) = _classifier(models), named_source(drawing)
    sketch = _one_sketch(read(), classifier)
    name = classifier.classify(sketch, fusion or "weighted").label if target is None else str(target)
    maps = stage_maps(classifier, sketch, [method], name, settings, fusion)
    draw = partial(stages_figure, sketch, maps, name, Path(source).name)
    return Saliency(maps[method], method, name, sketch.images, 0 * sketch.images, None, f'The logit of "{name}".', draw)


def _of_a_subject(subject: Subject, method: str, model_name: str, settings: SaliencySettings) -> Saliency:
    from cdt_core.api.results import Saliency
    from cdt_core.explain.methods import saliency_maps
    from cdt_core.explain.progress import counting, passes_for, progress_bar
    from cdt_core.figures.saliency_figures import input_and_map

    with progress_bar() as progress:
        watched = replace(subject, on_passes=counting(passes_for([method], settings), progress))
        maps = saliency_maps(watched, [method], settings)[method]
    layer = subject.anatomy.layer_of(method)
    caption = f"Output {subject.target} of {model_name}{f', at the layer {layer}' if layer else ''}."
    draw = partial(input_and_map, subject.image, subject.blank, maps, method, caption)
    return Saliency(maps, method, subject.target, subject.image, subject.blank, layer, caption, draw)


def _of_a_score(
    drawing: File,
    method: str | None,
    scorer: str | Scorer,
    time: str | None,
    settings: SaliencySettings,
    models: PathLike | None,
) -> Saliency:
    from cdt_core.api.results import Saliency
    from cdt_core.batch.clocks import clocks_in, the_one
    from cdt_core.batch.jobs import Job
    from cdt_core.explain.progress import progress_bar
    from cdt_core.explain.scores import explainer_of
    from cdt_core.figures.score_maps import method_tiles, score_figure
    from cdt_core.load_models import load_reader, load_scorer

    folder, job = optional_path(models), Job(*named_source(drawing))
    explainer = explainer_of(load_scorer(scorer, folder))
    clocks = clocks_in(job, ClockTime.parse(time) if time else None, load_reader(models=folder))
    case = the_one(clocks, job.name, None, "a picture of it alone, or `cdt explain --page --clock`")
    method, picture, asked = method or explainer.default_method, case.picture, case.settings.time
    with progress_bar() as progress:
        maps = explainer.maps(picture, asked, [method], settings, progress)
    ink, layer = explainer.scorer.ink(picture), explainer.anatomy.layer_of(method)
    caption = map_note(explainer.scorer.name, explainer.scorer.consult(picture)(asked), Path(job.name).name, asked)
    draw = partial(score_figure, method_tiles(picture, maps), caption)
    return Saliency(maps[method], method, "fail", ink, 0 * ink, layer, caption, draw)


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
    from cdt_core.explain.progress import progress_bar
    from cdt_core.explain.sanity import run_sanity
    from cdt_core.explain.stages import check_sanity

    settings = SaliencySettings(seed=seed)
    if model is None:
        _refuse_unused("without a model", target=target, layers=layers, cam_layer=cam_layer, baseline=baseline)
        classifier, plan = _classifier(models), CheckPlan(_methods(method), (stage,), (order,), seeds, settings)
        with progress_bar() as progress:
            return SanityCheck(check_sanity(classifier, _sketches(drawings, classifier), plan, progress).curves)
    _refuse_unused("with a model", models=models, stage=None if stage == _FINISHED else stage)
    subjects = _prepared(model, drawings, target, baseline, cam_layer, layers)
    anatomy = subjects[0].anatomy
    plan = CheckPlan(_methods(method, anatomy), (stage,), (order,), seeds, settings)
    with progress_bar() as progress:
        result = run_sanity([{stage: one} for one in subjects], plan, progress)
    return SanityCheck(result.curves, anatomy.layer_of("gradcam"))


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
    from cdt_core.explain.progress import progress_bar
    from cdt_core.explain.stages import check_deletion

    settings = SaliencySettings(seed=seed)
    if model is None:
        _refuse_unused("without a model", target=target, cam_layer=cam_layer, baseline=baseline)
        classifier, plan = _classifier(models), CheckPlan(_methods(method), (stage,), saliency=settings)
        with progress_bar() as progress:
            return DeletionCheck(check_deletion(classifier, _sketches(drawings, classifier), plan, progress).curves)
    _refuse_unused("with a model", models=models, stage=None if stage == _FINISHED else stage)
    subjects = _prepared(model, drawings, target, baseline, cam_layer)
    anatomy = subjects[0].anatomy
    plan = CheckPlan(_methods(method, anatomy), (stage,), saliency=settings)
    with progress_bar() as progress:
        result = run_deletion([{stage: one} for one in subjects], plan, progress)
    return DeletionCheck(result.curves, anatomy.layer_of("gradcam"))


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
) -> list[Subject]:
    from cdt_core.explain.any_model import prepare

    if getattr(batch, "ndim", None) != 4 or not len(batch):
        raise InputError("With a model, give a batch of shape (n, channels, height, width).")
    return prepare(model, batch, target, cam_layer, layers, baseline)


def _methods(method: str | Sequence[str], anatomy: Anatomy | None = None) -> tuple[str, ...]:
    """Of "all", each that does not apply to the caller's model is left out, with a warning."""
    if method != "all":
        return (method,) if isinstance(method, str) else tuple(method)
    reasons = {one: anatomy.why_not(one) if anatomy else "" for one in METHODS}
    for one, why in reasons.items():
        if why:
            warnings.warn(f"{title_of(one)} is left out: {why}.", stacklevel=3)
    return tuple(one for one, why in reasons.items() if not why)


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
            sketches.append(_with_its_note_told(sketch))
    if not sketches:
        raise InputError("There is no sketch to check.")
    return sketches


def _one_sketch(data: bytes, classifier: SketchClassifier) -> StagedSketch:
    from cdt_core.batch.sketches import open_sketches

    document = open_sketches(data)
    if document.pages != 1:
        raise InputError(f"The file holds {document.pages} sketches or pages. Give one.")
    return _with_its_note_told(classifier.stage(document.load(0)))


def _with_its_note_told(sketch: StagedSketch) -> StagedSketch:
    if sketch.note:
        warnings.warn(sketch.note, stacklevel=4)
    return sketch
