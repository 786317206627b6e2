"""`cdt classify`, `cdt explain`, `cdt sanity` and `cdt deletion`."""

import io
import json
import sys
import zipfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from tqdm import tqdm

from cdt_core.batch.jobs import jobs_from_paths
from cdt_core.batch.sketches import open_sketches, staged_sketches
from cdt_core.case.case import Origin, Unreadable
from cdt_core.cli.outputs import check_output
from cdt_core.drawing.stages import STAGE_PERCENTS
from cdt_core.errors import InputError, UnreadableError
from cdt_core.explain.catalogue import EDGE_DETECTOR, METHODS, ORDERS, SaliencySettings
from cdt_core.explain.curves import layer_labels
from cdt_core.explain.plan import CheckPlan
from cdt_core.explain.stages import check_deletion, check_sanity, stage_maps
from cdt_core.explain.verdicts import depends_on_weights
from cdt_core.figures.saliency_figures import stages_figure
from cdt_core.files import write_atomically
from cdt_core.io.limits import read_file
from cdt_core.sketch.classify import SketchClassifier
from cdt_core.sketch.staged import StagedSketch, stage
from cdt_core.synth.samples import sample

_MAPS_MARK = "cdt explain"


def classify_files(arguments: Namespace) -> int:
    classifier, unreadable = SketchClassifier.load(arguments.models), False
    for origin, sketch in _sketches(arguments.files, classifier):
        line: dict[str, object] = {"source": origin.source, "page": origin.page}
        if isinstance(sketch, Unreadable):
            unreadable, words = True, sketch.summary()
            line |= {"status": "unreadable", "error": sketch.error, "label": None, "probabilities": None}
        else:
            found = classifier.classify(sketch, arguments.fusion)
            words = found.summary()
            line |= {"status": "classified", "label": found.label, "probabilities": found.probabilities}
            line |= {"fusion": found.fusion, "staged_by": sketch.basis}
        print(json.dumps(line) if arguments.json else f"{origin.source}, record {origin.page}: {words}")
    return unreadable


def explain(arguments: Namespace) -> int:
    suffix = arguments.out.suffix.lower()
    if suffix not in (".png", ".npz"):
        raise InputError("--out must end in .png or .npz.")
    if arguments.out.resolve() == arguments.file.resolve():
        raise InputError("--out names the input file, which would be lost. Choose another name.")
    check_output(arguments.out, arguments.force, _holds_our_maps)
    document = open_sketches(read_file(arguments.file))
    if arguments.page > document.pages:
        raise InputError(f"There is no page {arguments.page}: the file has {document.pages}.")
    classifier = SketchClassifier.load(arguments.models)
    sketch = classifier.stage(document.load(arguments.page - 1))
    target = arguments.target or classifier.classify(sketch, arguments.fusion or "weighted").label
    settings = SaliencySettings(seed=arguments.seed)
    maps = stage_maps(classifier, sketch, _methods(arguments), target, settings, arguments.fusion)
    file = io.BytesIO()
    if suffix == ".png":
        about = PngInfo()
        about.add_text("Software", _MAPS_MARK)
        Image.fromarray(stages_figure(sketch, maps, target)).save(file, "PNG", pnginfo=about)
    else:
        np.savez(file, allow_pickle=False, **maps)
    write_atomically(arguments.out, file.getvalue())
    print(f'Explained "{target}" for record {arguments.page} of {document.pages}.', file=sys.stderr)
    return 0


def _holds_our_maps(data: bytes) -> bool:
    """A PNG has our mark, and each array of an .npz is named for a method."""
    try:
        names = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except zipfile.BadZipFile:
        return _MAPS_MARK.encode() in data
    return all(name.removesuffix(".npy") in METHODS for name in names)


def sanity(arguments: Namespace) -> int:
    classifier = SketchClassifier.load(arguments.models)
    stages = (arguments.stage,) if arguments.stage else STAGE_PERCENTS
    sketches, left_out = _sketches_to_check(arguments, classifier, stages)
    orders = tuple(ORDERS) if arguments.store else (arguments.order,)
    plan = CheckPlan(_methods(arguments), stages, orders, arguments.seeds, SaliencySettings(seed=arguments.seed))
    with _progress_bar() as progress:
        result = check_sanity(classifier, sketches, plan, progress)
    if arguments.store:
        # The stored picture is of a generated clock, so that no one's drawing ships with it.
        example = check_sanity(classifier, [stage(sample(1))], replace(plan, seeds=1)).example
        replace(result, example=example).save(arguments.store)
    if not arguments.json:
        print(f"{'method':21} stage", *(f"{one:>8}" for one in (*layer_labels(arguments.order), "floor", "passes")))
    for curve in result.curves:
        if (curve.order, curve.measure) != (arguments.order, arguments.measure) or curve.method == EDGE_DETECTOR:
            continue
        judged = depends_on_weights(
            [one for one in result.curves if (one.method, one.stage) == (curve.method, curve.stage)]
        )
        if arguments.json:
            passes = judged.answer.passes if judged else None
            print(json.dumps(asdict(curve) | {"passes": passes} | result.settings))
        else:
            cells = [*map(_cell, [*curve.correlation, curve.floor]), judged.answer if judged else "-"]
            print(f"{curve.method:21} {curve.stage:4}%", *(f"{cell:>8}" for cell in cells))
    return left_out


def deletion(arguments: Namespace) -> int:
    classifier = SketchClassifier.load(arguments.models)
    shown_stage = arguments.stage or STAGE_PERCENTS[-1]
    stages = STAGE_PERCENTS if arguments.store and not arguments.stage else (shown_stage,)
    sketches, left_out = _sketches_to_check(arguments, classifier, stages)
    plan = CheckPlan(_methods(arguments), stages, saliency=SaliencySettings(seed=arguments.seed))
    with _progress_bar() as progress:
        result = check_deletion(classifier, sketches, plan, progress)
    if arguments.store:
        result.save(arguments.store)
    if not arguments.json:
        print(f"{'method':21} {'area':>8} {'- random':>8} {'± 95%':>8}   at {shown_stage}%; a lower area is better")
    for curve in (one for one in result.curves if one.stage == shown_stage):
        if arguments.json:
            print(json.dumps(asdict(curve) | result.settings))
        else:
            figures = curve.area, curve.area_minus_random, curve.difference_margin
            print(f"{curve.method:21}", *(f"{_cell(figure):>8}" for figure in figures))
    return left_out


def _sketches_to_check(
    arguments: Namespace, classifier: SketchClassifier, stages: tuple[int, ...]
) -> tuple[list[StagedSketch], bool]:
    """The sketches, and whether any record was left out. Each of those is named."""
    sketches, left_out = [], False
    for origin, sketch in _sketches(arguments.files, classifier):
        if isinstance(sketch, StagedSketch) and set(stages) & set(sketch.percents):
            sketches.append(sketch)
            continue
        why = sketch.summary() if isinstance(sketch, Unreadable) else "Left out. A scan has only the 100% stage."
        print(f"{origin.source}, record {origin.page}: {why}", file=sys.stderr)
        left_out = True
    if not sketches:
        raise UnreadableError("None of the files holds a sketch to check.")
    if arguments.sample:
        chosen = np.random.default_rng(arguments.seed).permutation(len(sketches))[: arguments.sample]
        sketches = [sketches[index] for index in chosen]
    return sketches, left_out


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], object]]:
    with tqdm(total=100, bar_format="{l_bar}{bar}| {elapsed}<{remaining}", leave=False) as bar:
        yield lambda done: bar.update(int(100 * done) - bar.n)


def _cell(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"


def _methods(arguments: Namespace) -> tuple[str, ...]:
    return tuple(METHODS) if arguments.method == "all" else (arguments.method,)


def _sketches(paths: list[Path], classifier: SketchClassifier) -> Iterator[tuple[Origin, StagedSketch | Unreadable]]:
    for job in jobs_from_paths(paths):
        yield from staged_sketches(job, classifier.stage)
